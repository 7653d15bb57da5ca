"""The accessible edition: the same pages, tagged to PDF/UA-1 (ISO 14289-1)."""
