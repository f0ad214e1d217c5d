"""Rivals that the champion is tried against. `fields.py` seats them."""
