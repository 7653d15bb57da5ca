"""Excel and OpenDocument workbooks, as their sheets show them."""
