"""Dice rolled in many games at once."""
