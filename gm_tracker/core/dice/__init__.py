"""Dice: where their faces come from, reading them, and their chances."""
