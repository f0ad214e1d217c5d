"""Rivals that take or spoil what all the cogs share."""

from dataclasses import dataclass
from random import Random

from cogas.game import seat_seed
from cogas.polis.actions import IDLE, Ballot, Decision, Vote, Work
from cogas.polis.ledger import Ledger
from cogas.polis.observation import CARBON, GERMANIUM, MINERALS, View
from cogas.polis.policies.marfa import Marfa, get_nanites
from cogas.polis.policies.sparring.traders import mine_and_sell
from cogas.polis.protocol import Observation


@dataclass
class StripMiner(Marfa):
    """Empties the Germanium and Carbon mines first, and then plays like Marfa."""

    opening_turns: int = 4

    def plan(self, view: View, ledger: Ledger) -> Work:
        if view.turn < self.opening_turns:
            while ledger.mine(GERMANIUM) or ledger.mine(CARBON):
                pass
        return super().plan(view, ledger)


@dataclass
class Saboteur:
    """Votes everything down, and spends its last actions on moving datacenters off the project that is furthest on."""

    moves: int = 3
    halts: bool = False  # It halts them instead.

    def act(self, observation: Observation) -> Decision:
        view = observation.view
        if view.phase == "vote":
            return Vote(tuple(Ballot(proposal.id, "no") for proposal in view.proposals))
        if view.phase != "plan" or not view.commons.active():
            return IDLE[view.phase]
        ledger = Ledger(observation)
        own = max(view.commons.active(), key=lambda project: (view.you.shares(project), -project.shares_outstanding))
        ledger.buy_toward(own, 3)
        get_nanites(ledger, self.moves)
        with ledger.keeping_room(self.moves):
            while ledger.mine(GERMANIUM):
                pass
        progress = {project.id: project.progress for project in view.commons.active()}
        cells = view.commons.facilities.cells
        for key in sorted(ledger.cells_off(own), key=lambda key: -progress.get(cells[key] or "", -1))[: self.moves]:
            if self.halts:
                ledger.halt(key)
            else:
                ledger.align(key, own)
        return ledger.work()


class Erratic:
    """Tries actions at random, and votes at random."""

    def act(self, observation: Observation) -> Decision:
        view = observation.view
        draw = Random(f"{seat_seed()} {view.turn} {view.phase}").random
        if view.phase == "vote":
            return Vote(tuple(Ballot(proposal.id, "yes" if draw() < 0.5 else "no") for proposal in view.proposals))
        projects = view.commons.active()
        if view.phase != "plan" or not projects:
            return IDLE[view.phase]
        ledger = Ledger(observation)
        for _ in range(ledger.room):
            project, kind = projects[int(draw() * len(projects))], draw()
            cells = ledger.cells_off(project)
            if kind < 0.15:
                ledger.buy_toward(project, ledger.you.shares(project) + 1)
            elif kind < 0.4 and cells:
                ledger.align(cells[int(draw() * len(cells))], project)
            elif kind < 0.55:
                ledger.craft(2)
            elif kind < 0.98:
                ledger.mine(MINERALS[int(draw() * len(MINERALS))])
            else:
                mine_and_sell(ledger)
        return ledger.work()
