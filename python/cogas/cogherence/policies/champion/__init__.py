"""The champion: a triangle that bids by the table's budgets, and eliminates rivals who make hearts too dear."""

from .policy import Champion

__all__ = ["Champion"]
