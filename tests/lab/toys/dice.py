"""A game of one move, from a package other than cogas. A seat scores the number that it names, plus luck."""

import random

from msgspec import Struct

from cogas.game import Engine, Game, League, Missed


class Settings(Struct):
    sides: int = 2
    size: int = 1
    luck: float = 0.0


class Dice(Engine):
    def __init__(self, seed, settings, record):
        self.seed, self.settings, self.steps = seed, settings, 0
        self.fallbacks = [0] * (settings.sides * settings.size)

    @property
    def done(self):
        return self.steps == 1

    def awaited(self):
        return dict.fromkeys(range(len(self.fallbacks)), self.seed)

    def step(self, actions):
        self.steps, self.named = 1, [0.0 if isinstance(each, Missed) else each for each in actions.values()]

    def scores(self):
        """The luck depends on all that was named. A rival who names less than zero punishes any number above 5."""
        draw, harsh = random.Random(f"{self.seed} {self.named}"), min(self.named) < 0
        return [(-4 * n if harsh and n > 5 else n) + draw.gauss(0, self.settings.luck) for n in self.named]

    def replay(self, players):
        return b"{}"


class Fixed:
    def __init__(self, value: float = 1.0):
        self.value = value

    def act(self, seed):
        return self.value


GAME = Game(
    name="dice",
    title="Dice",
    settings=Settings,
    variants={"plain": {}, "teams": {"size": 3}, "together": {"sides": 1, "size": 4}},
    seeds=None,
    sides=lambda s: [list(range(side * s.size, (side + 1) * s.size)) for side in range(s.sides)],
    engine=Dice,
    policies={"champion": "dice:Fixed", "baseline": "dice:Fixed", "bowl": "dice_players:Bowl"},
    leagues={
        "solo": League(about="One seat a side."),
        "mixed": League(about="Mixed teams.", seats=1, variant="teams"),
        "together": League(about="One score.", seats=1, filler="baseline", variant="together"),
    },
    checked=float,
    protocol=None,
    host=None,
    deadline=lambda settings: 5.0,
    recognises=lambda replay: False,
    audit=None,
    timeline=None,
    script=None,
)
