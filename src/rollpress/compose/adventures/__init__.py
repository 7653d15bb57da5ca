"""Pools as tables; adventures as pages, handouts and odds."""
