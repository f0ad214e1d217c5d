"""Tribal Village: villages of six plant lanterns among spreading tumors."""

from cogas._core.tribal_village import Mirror
from cogas.tribal_village.codes import Direction, Item, Terrain, Thing, Verb, action

__all__ = ["Direction", "Item", "Mirror", "Terrain", "Thing", "Verb", "action"]
