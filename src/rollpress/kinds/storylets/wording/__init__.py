"""Conditions, dice and steps, put into sentences that a player can follow."""
