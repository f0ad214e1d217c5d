"""The game's own codes, by name."""

from enum import IntEnum

WIDTH, HEIGHT = 196, 112
TEAM_SIZE = 6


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
