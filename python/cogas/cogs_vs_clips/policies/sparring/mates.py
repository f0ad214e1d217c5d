"""Teammates that each fail their team in one way, and one that may be anybody."""

import random

from cogas.cogs_vs_clips.actions import Action
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.policies.bundled import Bundled
from cogas.cogs_vs_clips.policies.idle import Idle
from cogas.cogs_vs_clips.policies.slanky import Slanky
from cogas.cogs_vs_clips.policies.starter import Starter
from cogas.cogs_vs_clips.rules import MAX_HEARTS, Cell, Owner, Rig, steps_apart
from cogas.game import Policy, seat_seed


class Wanderer:
    """Acts at random, and so spends the bank on whatever it bumps."""

    def __init__(self) -> None:
        self._random: random.Random | None = None

    def act(self, observation: Observation) -> int:
        self._random = self._random or random.Random(f"{seat_seed()} {observation.slot}")
        return int(self._random.random() * len(Action))


class Hoarder(Bundled):
    """Waits at the hub until it has all the hearts that it can hold, and keeps them."""

    def target(self, slot: int) -> Cell | None:
        memory = self.memory
        if memory.hearts < MAX_HEARTS:
            return memory.hub
        return memory.cell if steps_apart(memory.cell, memory.hub) > 4 else memory.nearest_unseen()


class Crowder(Bundled):
    """An Aligner that waits at the hub for five hearts, and never mines."""

    _loading = True

    def target(self, slot: int) -> Cell | None:
        memory = self.memory
        if memory.rig != Rig.ALIGNER:
            return memory.station(Rig.ALIGNER)
        self._loading = memory.hearts < (MAX_HEARTS // 2 if self._loading else 1)
        return memory.hub if self._loading else memory.nearest_junction(Owner.NEUTRAL, in_range=True)


class Spender(Bundled):
    """Plays as the bundled Aligners and Scrambler do in every slot, and so never mines."""

    def target(self, slot: int) -> Cell | None:
        return super().target(4 + slot % 3)


class Digger(Bundled):
    """Plays as the bundled Miners do in every slot, but leaves silicon alone. It fills the bank with the rest."""

    def target(self, slot: int) -> Cell | None:
        return super().target(slot % 3)


class Stranger:
    """Plays as one of the other built-in policies but the champion, drawn by its seat's seed."""

    KINDS = (Bundled, Slanky, Starter, Idle, Wanderer, Hoarder, Crowder, Spender, Digger)

    def __init__(self) -> None:
        self.player: Policy[Observation, int] | None = None

    def act(self, observation: Observation) -> int:
        self.player = self.player or random.Random(seat_seed()).choice(self.KINDS)()
        return self.player.act(observation)
