"""The only code that writes or deletes files."""
