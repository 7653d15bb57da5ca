"""Writing files, and replacing only those that rollpress wrote."""
