"""Dice that are thrown once and read many times, turned into columns of plain numbers."""
