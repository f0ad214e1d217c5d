"""The champion: works every loom, ends tumor growth early, and carries on blind when its forecast fails."""

from cogas.tribal_village.policies.champion.roles import Carrier, Hunter, Keeper
from cogas.tribal_village.policies.champion.seat import Champion

__all__ = ["Carrier", "Champion", "Hunter", "Keeper"]
