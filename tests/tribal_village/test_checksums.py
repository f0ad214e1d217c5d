"""Holds the mirror exact without the recordings, by checksums that it gave while it matched them all.

`python tests/tribal_village/test_checksums.py` writes them again, which only a new version of the game calls for.
"""

import json
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest

from cogas.tribal_village import Mirror, Verb

pytestmark = pytest.mark.exact

STORED = Path(__file__).with_name("checksums.json")
VILLAGERS = ("positions", "facing", "hp", "inventory", "dead", "failed", "hearts")
MAPS = ("terrain", "things", "owners", "frozen", "colours")
TICKS = 1200
STEPS = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)]
HEADINGS = np.array([[STEPS.index((x, y)) if x or y else 0 for y in (-1, 0, 1)] for x in (-1, 0, 1)])


def digest(world, names, start=0):
    return crc32(b"".join(getattr(world, name).tobytes() for name in names), start)


def noise(world):
    """A number for each villager, alike on every platform and numpy."""
    return (np.arange(world.agents) * 7919 + world.tick * 104_729 + world.seed) ** 2 % 10_007


def stock(world):
    return world.stock_actions()


def chores(world):
    """Stock play with many uses, gifts and sowings, which reach every building and item."""
    draws = noise(world)
    verbs = np.array([Verb.USE, Verb.USE, Verb.USE, Verb.GIVE, Verb.SOW, Verb.PLANT])[draws // 3 % 6]
    return np.where(draws % 3 == 0, 8 * verbs + draws // 18 % 8, world.stock_actions())


def brawl(world):
    """All arm themselves and then crowd into one house, to swap, wound, loot and block each other's respawns."""
    if world.tick < 200:
        return chores(world)
    draws, offsets = noise(world), world.homes[0] - world.positions
    inwards = 8 * Verb.MOVE + HEADINGS[*(np.sign(offsets) + 1).T]
    wild = np.where(np.abs(offsets).max(axis=1) < 4, draws // 4 % 64, 8 * Verb.MOVE + draws // 4 % 8)
    return np.where(draws % 4 < 2, inwards, wild)


def episode(style, teams):
    world, running = Mirror(1000 * teams + len(style.__name__), teams, TICKS), 0
    while not world.done:
        running = digest(world, VILLAGERS, crc32(world.step(style(world)).tobytes(), running))
    return [running, digest(world, MAPS)]


def worlds():
    return [digest(Mirror(seed**5 % 2**31, 2 + seed % 7), (*VILLAGERS, *MAPS[:3])) for seed in range(1, 71)]


EPISODES = {f"{style.__name__}-{teams}": (style, teams) for style in (stock, chores, brawl) for teams in (2, 3, 6, 8)}


@pytest.mark.parametrize("name", EPISODES)
def test_every_tick_of_an_episode_keeps_its_checksum(name):
    assert episode(*EPISODES[name]) == json.loads(STORED.read_text())[name]


def test_new_worlds_keep_their_checksums():
    assert worlds() == json.loads(STORED.read_text())["worlds"]


if __name__ == "__main__":
    sums = {name: episode(*how) for name, how in EPISODES.items()} | {"worlds": worlds()}
    STORED.write_text(json.dumps(sums, indent=1) + "\n")
