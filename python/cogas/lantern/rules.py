"""The game's scores and rounded figures, from the state of a world."""

from cogas._core.lantern import World
from cogas.lantern.settings import Settings
from cogas.lantern.vault import SEATS, SIDES, TICKS_PER_SECOND

_MILLION = 1_000_000


def seconds(ticks: int) -> float:
    """To one decimal, halves upward."""
    return (10 * ticks + TICKS_PER_SECOND // 2) // TICKS_PER_SECOND / 10


class Standing:
    """The match so far. Lists are per team, Moth first, except `scores`."""

    def __init__(self, world: World, settings: Settings) -> None:
        self.hidden_ticks = [sum(world.tally(slot).hidden_ticks for slot in side) for side in SIDES]
        self.hunt_ticks = [
            min(max(world.tick - half * settings.half_ticks - settings.prep_ticks, 0), settings.hunt_ticks)
            for half in range(2)
        ]
        moth, owl = millionths = [
            _MILLION * hidden // (len(side) * played) if played else 0
            for side, hidden, played in zip(SIDES, self.hidden_ticks, self.hunt_ticks, strict=True)
        ]
        self.hidden_fractions = [(share + 500) // 1000 / 1000 for share in millionths]
        thousandths = ((_MILLION + moth - owl) // 2 + 500) // 1000 if all(self.hunt_ticks) else 500
        self.scores = [(1000 - thousandths if slot % 2 else thousandths) / 1000 for slot in range(SEATS)]
        self.winner = None if thousandths == 500 else int(thousandths < 500)
