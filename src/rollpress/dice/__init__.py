"""The expression language: parsing, exact odds and vectorised sampling."""
