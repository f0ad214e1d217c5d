"""The words and numbers of Cogs vs Clips (Softmax). A cell is (row, col), row 0 to the north."""

from dataclasses import dataclass
from enum import IntEnum

from cogas._core import polyworld
from cogas.cogs_vs_clips.modes import Mode

Cell = tuple[int, int]


class Kind(IntEnum):
    UNKNOWN = 0
    FLOOR = 1
    WALL = 2
    HUB = 3
    JUNCTION = 4
    SHIP = 5
    EXTRACTOR = 6
    STATION = 7


class Ground(IntEnum):
    NEUTRAL = 0
    FRIENDLY = 1
    HOSTILE = 2


class Rig(IntEnum):
    NONE = 0
    ALIGNER = 1
    SCRAMBLER = 2
    MINER = 3
    SCOUT = 4


class Owner(IntEnum):
    """One bit for each team, so `owner & Owner.COGS` says whether a junction scores. A rival team is `CLIPS`."""

    NEUTRAL = 0
    COGS = 1
    CLIPS = 2
    SHARED = 3


COGS = 8
TICKS = 10_000

ELEMENTS = ("carbon", "oxygen", "germanium", "silicon")
RIG_COSTS = {
    Rig.ALIGNER: (3, 1, 1, 1),
    Rig.SCRAMBLER: (1, 3, 1, 1),
    Rig.MINER: (1, 1, 3, 1),
    Rig.SCOUT: (1, 1, 1, 3),
}
HEART_COST = 7  # Of each element.
MAX_HEARTS = 10
FIRST_STOCK = 24
FIRST_HEARTS = 5
HAND_LOAD = 4
BANK_CAP = 10_000  # Of the four elements together.

HUB_RANGE = 25  # A junction can be aligned this far from the hub,
JUNCTION_RANGE = 15  # or this far from another of the Cogs'. It is also the ships' reach.
WAVE_PERIOD = 200
HOSTILE_DRAIN = 2  # HP a tick on hostile ground.
COMPOUND = 12  # How far from a hub its compound and the way round it reach.


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    """What differs between the engines and modes, as far as a player must know it. `Memory.rules` is the game's own."""

    side: int  # Of the square map.
    border: int  # The depth of the solid wall round it.
    hubs: tuple[Cell, ...]  # By team.
    spawns: tuple[Cell, ...]  # By slot.
    ships: tuple[Cell, ...]
    sight_squared: int  # A cog sees the cells of its 13 by 13 square that are within this squared distance.
    extractor_stock: int
    first_wave: int  # The step on which it shows.
    captures_first: bool  # A ship captures before it scrambles, so its victim stays neutral until the next wave.
    may_share: bool  # An Aligner may be able to take a Clip junction. Only a try tells.
    echoes_action: bool  # `last_action` is the action sent, whether or not it worked.
    keeps_cargo: bool  # A change of rig leaves cargo above the new cap aboard.
    move_energy: int
    hp_caps: tuple[int, ...]  # These are by `Rig`.
    energy_caps: tuple[int, ...]
    cargo_caps: tuple[int, ...]
    rig_costs: tuple[tuple[int, ...], ...] = ((0, 0, 0, 0), *RIG_COSTS.values())
    solar: tuple[int, int] = (3, 1)  # Energy gained in a tick off friendly ground, by day and by night.
    day_length: int = 100
    ticks: int = TICKS
    team_size: int = COGS
    hub_range: int = HUB_RANGE
    junction_range: int = JUNCTION_RANGE
    wave_period: int = WAVE_PERIOD

    def next_wave(self, step: int) -> int:
        """The first later step on which a wave shows."""
        return step + self.wave_period - (step - self.first_wave) % self.wave_period


METTAGRID = Rules(
    side=98,
    border=5,
    hubs=((48, 48),),
    spawns=((45, 48), (46, 48), (48, 45), (48, 46), (48, 50), (48, 51), (50, 48), (51, 48)),
    ships=((6, 6), (6, 91), (91, 6), (91, 91)),
    sight_squared=37,
    extractor_stock=200,
    first_wave=100,
    captures_first=False,
    may_share=True,
    echoes_action=False,
    keeps_cargo=False,
    move_energy=0,
    hp_caps=(100, 100, 200, 100, 400),
    energy_caps=(20, 20, 20, 20, 20),
    cargo_caps=(HAND_LOAD, HAND_LOAD, HAND_LOAD, 40, HAND_LOAD),
)


def _polyworld(world: polyworld.Mirror, border: int) -> Rules:
    """Any new world of a mode will do: none of this depends on the seed."""
    stations = [(kind, (row, col), stock) for kind, row, col, *_, stock, _ in world.stations.tolist()]
    return Rules(
        side=len(world.walls),
        border=border,
        hubs=tuple(cell for kind, cell, _ in stations if kind == Kind.HUB),
        spawns=tuple(world.spawns),
        ships=tuple(cell for kind, cell, _ in stations if kind == Kind.SHIP),
        sight_squared=72,
        extractor_stock=max(stock for *_, stock in stations),
        first_wave=101,
        captures_first=True,
        may_share=False,
        echoes_action=True,
        keeps_cargo=True,
        move_energy=polyworld.MOVE_ENERGY,
        hp_caps=polyworld.hp_caps(),
        energy_caps=polyworld.energy_caps(),
        cargo_caps=polyworld.cargo_caps(),
    )


COOPERATIVE = _polyworld(polyworld.Mirror(), border=1)
FOUR_SCORE = _polyworld(polyworld.Mirror(four_score=True), border=0)
RULES = {Mode.METTAGRID: METTAGRID, Mode.COOPERATIVE: COOPERATIVE, Mode.FOUR_SCORE: FOUR_SCORE}


def steps_apart(a: Cell, b: Cell) -> int:
    """With no walls between."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
