"""A core mechanic: the chance of each outcome of one throw, tabled against one or two numbers."""
