"""A rules file of the kind `storylets`."""
