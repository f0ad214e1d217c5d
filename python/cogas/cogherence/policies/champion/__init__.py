"""The champion: a triangle that bids by the table's budgets, and eliminates rivals who make hearts too dear."""

from cogas.cogherence.policies.champion.player import Champion

__all__ = ["Champion"]
