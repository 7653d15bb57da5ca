"""Figures that prose quotes in braces."""
