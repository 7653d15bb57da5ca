"""Pools and adventures, from their files in rules/."""
