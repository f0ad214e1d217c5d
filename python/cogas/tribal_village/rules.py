"""The game's own numbers and codes, by name."""

from enum import IntEnum

from cogas._core.tribal_village import FULL_LOAD, HARVEST, HEIGHT, LOOM_COOLDOWN, MAX_TICKS, TEAM_SIZE, WIDTH

__all__ = [
    "FULL_LOAD",
    "HARVEST",
    "HEIGHT",
    "LOOM_COOLDOWN",
    "MAX_TICKS",
    "TEAM_SIZE",
    "WIDTH",
    "Item",
    "Terrain",
    "Thing",
]


class Item(IntEnum):
    ORE = 0
    BATTERY = 1
    WATER = 2
    WHEAT = 3
    WOOD = 4
    SPEAR = 5
    LANTERN = 6
    ARMOR = 7
    BREAD = 8


class Terrain(IntEnum):
    EMPTY = 0
    WATER = 1
    BRIDGE = 2
    WHEAT = 3
    TREE = 4
    FERTILE = 5


class Thing(IntEnum):
    VILLAGER = 0
    WALL = 1
    MINE = 2
    CONVERTER = 3
    ASSEMBLER = 4
    SPAWNER = 5
    TUMOR = 6
    ARMORY = 7
    FORGE = 8
    OVEN = 9
    LOOM = 10
    LANTERN = 11
    NOTHING = 255
