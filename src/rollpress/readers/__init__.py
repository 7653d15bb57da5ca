"""Files to model: one module a format, and one step from a grid of cells to a table."""
