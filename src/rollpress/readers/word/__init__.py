"""Word files (.docx), as Word shows them with all changes accepted."""
