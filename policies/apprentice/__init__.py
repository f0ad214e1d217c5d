"""A Cogs vs Clips player that learns from the champion's games. `train.py` makes its weights."""

from .policy import Apprentice

__all__ = ["Apprentice"]
