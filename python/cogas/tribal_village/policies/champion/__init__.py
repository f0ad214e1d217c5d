"""The champion: works every loom, ends tumor growth early, and carries on blind when its forecast fails."""

from .blind import BlindCarrier, BlindKeeper
from .policy import Champion
from .roles import Carrier, Hunter, Keeper

__all__ = ["BlindCarrier", "BlindKeeper", "Carrier", "Champion", "Hunter", "Keeper"]
