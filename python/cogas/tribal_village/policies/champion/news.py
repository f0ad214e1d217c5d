"""All that a reward tells a seat."""

from enum import IntEnum

from msgspec import Struct

from cogas.tribal_village.actions import Verb

# Rewards in pips. A pip is what one lantern pays one seat for one tick, and every reward is a whole number of them.
PIPS = 300
LIVING = -3
DEATH = -1500
PLANTED = 3
WOVE = 6
USES = (300, 240, 30, WOVE)  # An assembler, a converter, a mine, a loom.


class Outcome(IntEnum):
    """What came of the seat's own action, in the codes that `Belief.update` takes."""

    NOTHING = 0
    WOVE = 1
    PLANTED = 2
    UNKNOWN = 3


OUTCOMES = {WOVE: Outcome.WOVE, PLANTED: Outcome.PLANTED}


class News(Struct, frozen=True, gc=False):
    lanterns: int  # The team's.
    own: int = 0  # The pips for the seat's own action, and for its death.
    outcome: Outcome = Outcome.NOTHING

    @property
    def died(self) -> bool:
        return self.own < 0


def pips(reward: float) -> int:
    """A living seat's reward, less the cost of living."""
    return round(reward * PIPS) - LIVING


def split(reward: float, lanterns: int) -> News:
    own = pips(reward) - lanterns
    return News(lanterns, own, OUTCOMES.get(own, Outcome.NOTHING))


def read_news(reward: float, lanterns: int, actions: tuple[int, ...]) -> News:
    """Splits a living seat's reward, given the count a tick ago and the actions that the server may have applied."""
    total = pips(reward)
    own = DEATH if total - lanterns < DEATH / 2 else 0
    gain = total - lanterns - own
    if gain > PLANTED:  # A planting also adds its lantern's first pip.
        verbs = [each // 8 for each in actions]
        if Verb.USE in verbs and gain >= WOVE:
            own += next(worth for worth in USES if gain >= worth)
        elif Verb.PLANT in verbs:
            own += PLANTED
    return split(reward, total - own)
