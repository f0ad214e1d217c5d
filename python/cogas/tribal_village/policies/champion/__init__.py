"""The champion: works every loom, ends tumor growth early, and carries on blind when its forecast fails."""

from .policy import Champion
from .roles import Carrier, Hunter, Keeper

__all__ = ["Carrier", "Champion", "Hunter", "Keeper"]
