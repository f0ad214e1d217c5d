from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, TypeVar

from cogas.game import InputError

SomeRole = TypeVar("SomeRole")

# A setting may be from 0 to 10,000, unless it is named here.
RANGES = {"looms": (1, 6), "hunters": (0, 6), "look_ahead": (1, 100), "rethink_every": (1, 100), "haste": (0, 1)}
RANGES_BY_ENDING = {"toll": (0, 100), "odds": (0, 0.5)}


@dataclass(kw_only=True)
class Settings:
    """The champion's numbers. All six seats need the same ones, because each works out what the others do."""

    replacements: ClassVar[Mapping[type, Any]] = {}  # For a role's class, a subclass to use in its place.

    # Who does what.
    looms: int = 6  # The most to work, the nearest first.
    hunters: int = 3
    help_range: int = 50  # A hunter whose nest is dead joins another who is this near.
    fair_gap: float = 10.0  # A carrier that has scored this much more than a keeper changes places with it.

    # Guesses about the rivals.
    mixed_guesses_up_to: int = 3  # Up to this many teams, there are guesses in which just one rival is idle.
    peers_up_to: int = 3  # Up to this many teams, one guess is that every village is a champion.
    probation: int = 40  # Ticks that a guess must last, if all it has explained is a missing lantern.
    test_range: int = 7  # How far from its loom a keeper goes to tell two guesses apart.
    tests: int = 3  # The plantings that are tried on any one guess.

    # Keepers.
    roadside: int = 4  # On an errand, it plants at least this far from the loom, to leave the near plots free.
    water_alone_from: int = 9  # It also draws water when the wheat is this far from the loom.
    water_paired_from: int = 22
    water_detour: int = 10
    weeding: int = 3  # Tumors this near a loom are struck before they freeze it.
    spare_margin: int = 4  # Ticks that it keeps in hand when it goes off for batteries.

    # Hunters. Worths and costs are in steps.
    forge_detour: int = 30  # The most that it goes out of its way for a spear.
    forge_haste: float = 0.4  # What each step to a forge counts on top, as a far one may freeze first.
    wary_from: int = 2  # With so few hit points it spends its spear on tumors beside its path.
    chase_range: int = 9  # Nearer than this to its quarry, it picks its actions by rollouts.
    look_ahead: int = 14  # The ticks of a rollout.
    rethink_every: int = 2  # In the ticks between, it only checks that its plan still works.
    ambushes: int = 16  # The rollouts that wait where a tumor will land.
    kill_worth: float = 40.0
    haste: float = 0.9  # The share of that worth which is left after each tick.
    wound_cost: float = 80.0  # Of all the wounds that it can still take.
    spear_cost: float = 5.0  # Of one of its five hits.

    # What a step onto such a cell costs, on top of its tick.
    tumor_toll: int = 4
    beside_tumor_toll: int = 3
    shore_toll: int = 1  # So that a villager who is one cell off still finds the bridge.
    villager_toll: int = 60
    doubt_toll: int = 100  # If it is surely taken, and in proportion if that is less sure.

    # A blind seat. The odds are for one action.
    late_odds: float = 0.002
    blocked_odds: float = 0.003
    reaped_odds: float = 0.01  # That somebody else has had the wheat.
    busy_odds: float = 0.2  # That a weave fails from the right cell, while the mate is at work.
    stolen_odds: float = 0.02  # The same at other times.
    give_up_after: int = 800  # Ticks without a weave, after which it only keeps itself alive.
    lives: int = 1  # It also gives up after this many deaths, as the village has only five hearts.

    def __post_init__(self) -> None:
        for field in fields(Settings):
            low, high = RANGES.get(field.name) or RANGES_BY_ENDING.get(field.name.rpartition("_")[2], (0, 10_000))
            if not low <= getattr(self, field.name) <= high:
                raise InputError(f"the champion's {field.name} must be from {low} to {high}")

    def role(self, kind: type[SomeRole], *arguments: Any, **options: Any) -> SomeRole:
        role: SomeRole = self.replacements.get(kind, kind)(self, *arguments, **options)
        return role
