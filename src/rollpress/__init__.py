"""Printable RPG tables and sheets, exactly fair on real dice."""
