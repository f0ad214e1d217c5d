"""All that a reward tells a seat. Rewards are counted in units: what one lantern pays one seat for one tick."""

from enum import IntEnum

from msgspec import Struct

from cogas.tribal_village.actions import Verb, verb_of

UNITS = 300  # In a point. Every reward is a whole number of them.
LIVING = -3
DEATH = -1500
PLANTED = 3
WOVE = 6
USES = (300, 240, 30, WOVE)  # An assembler, a converter, a mine, a loom.


class Outcome(IntEnum):
    """What came of the seat's own action, in the codes that `ParticleFilter.update` takes."""

    NOTHING = 0
    WOVE = 1
    PLANTED = 2
    UNKNOWN = 3
    USED = 4  # An assembler, a converter or a mine.


OUTCOMES = dict.fromkeys(USES, Outcome.USED) | {WOVE: Outcome.WOVE, PLANTED: Outcome.PLANTED}


class Reading(Struct, frozen=True, gc=False):
    lanterns: int  # The team's.
    own: int = 0  # The units for the seat's own action, and for its death.
    outcome: Outcome = Outcome.NOTHING


def units(reward: float) -> int:
    """A living seat's reward, less the cost of living."""
    return round(reward * UNITS) - LIVING


def split(reward: float, lanterns: int) -> Reading:
    own = units(reward) - lanterns
    return Reading(lanterns, own, OUTCOMES.get(own, Outcome.NOTHING)) if own else Reading(lanterns)


def read_reward(reward: float, lanterns: int, actions: tuple[int, ...]) -> Reading:
    """Splits a living seat's reward, given the count a tick ago and the actions that the server may have applied."""
    total = units(reward)
    if total == lanterns:
        return Reading(lanterns)
    own = DEATH if total - lanterns < DEATH / 2 else 0
    gain = total - lanterns - own
    if gain > PLANTED:  # A planting also adds its lantern's first unit.
        verbs = list(map(verb_of, actions))
        if Verb.USE in verbs and gain >= WOVE:
            own += next(worth for worth in USES if gain >= worth)
        elif Verb.PLANT in verbs:
            own += PLANTED
    return split(reward, total - own)
