"""Files and notes to lists of records."""
