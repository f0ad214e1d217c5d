"""The model of Polis: three phases of decisions, then execution, governance, research and goals."""

from collections.abc import Sequence
from copy import copy
from itertools import zip_longest
from math import floor
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from cogas.polis import goals
from cogas.polis.actions import Action, Amendment, BuyStake, Decision, Propose, Vote, Work, objection
from cogas.polis.deal import Dealer
from cogas.polis.goals import Tally
from cogas.polis.observation import (
    CREDS,
    HEARTS,
    MINERALS,
    SEATS,
    Law,
    Phase,
    Project,
    Proposal,
    Standing,
    View,
    cell_of,
)
from cogas.polis.rules import FUEL, WorkError, add, fuel_runs
from cogas.polis.settings import Settings

MOST_LAWS = 50  # In force. Beyond that the oldest lapse.


class Event(Struct, frozen=True):
    """Something that happened. `kind` is one of the hosted game's; what `data` holds is the model's own."""

    turn: int
    seat: int | None
    kind: str
    text: str
    data: dict[str, Any]


class World:
    """One episode's state. It asks for a decision of `phase` from every seat, and `advance` takes all three."""

    def __init__(self, seed: int, settings: Settings) -> None:
        self.settings = settings
        self._dealer = Dealer(seed, settings)
        self.cogs, self.commons = self._dealer.start()
        self.turn = 0
        self.phase: Phase = "plan"
        self.laws: dict[str, Law] = {}
        self.events: list[Event] = []
        self._batches: list[Sequence[Action]] = []
        self._floor: list[tuple[int, Amendment]] = []  # Each with its author's seat. The index is the proposal's id.
        self._deal_goals()

    @property
    def over(self) -> bool:
        return self.turn >= self.settings.horizon_turns

    def hearts(self) -> list[float]:
        return [cog.has(HEARTS) for cog in self.cogs]

    def view(self, seat: int) -> View:
        """A copy: nothing that a policy does to it reaches the world."""
        you, commons = self.cogs[seat].copy(), self.commons.copy()
        you.goals = [replace(goal, params=copy(goal.params)) for goal in you.goals]
        if self.settings.deadline_counts_down:
            for project in commons.projects:
                project.deadline = cast(int, project.deadline) - self.turn
        return View(
            phase=self.phase,
            you=you,
            commons=commons,
            turn=self.turn,
            horizon_turns=self.settings.horizon_turns,
            standings=[Standing(cog.id, cog.name, cog.has(HEARTS)) for cog in self.cogs],
            laws=list(self.laws.values()),
            proposals=[
                Proposal(number, self.cogs[author].id, draft.additions, draft.removals, draft.rationale)
                for number, (author, draft) in enumerate(self._floor)
            ],
        )

    def objection(self, decision: Decision) -> str | None:
        return objection(decision, self.phase, self.settings.actions_per_turn, range(len(self._floor)))

    def advance(self, decisions: Sequence[Decision]) -> None:
        """Takes each seat's decision, to which there must be no objection, and moves to the next phase or turn."""
        if self.phase == "plan":
            self._batches = [cast(Work, work).actions for work in decisions]
            self.phase = "amend"
        elif self.phase == "amend":
            self._table(cast(Sequence[Propose], decisions))
            self.phase = "vote"
            if not self._floor:
                self._resolve(())
        else:
            self._resolve(cast(Sequence[Vote], decisions))

    def _report(self, seat: int | None, kind: str, text: str, **data: Any) -> None:
        self.events.append(Event(self.turn, seat, kind, text, data))

    def _table(self, proposals: Sequence[Propose]) -> None:
        """Puts the drafts on the floor, higher bids first. One whose bid is too low or too high is dropped."""
        self._floor = [
            (seat, draft)
            for seat, proposal in enumerate(proposals)
            for draft in proposal.amendments
            if self.settings.min_bid <= draft.bid <= self.cogs[seat].has(CREDS)
        ]
        self._floor.sort(key=lambda entry: -entry[1].bid)
        for number, (seat, draft) in enumerate(self._floor):
            self._report(seat, "proposal", "proposed", id=number, bid=draft.bid)

    def _resolve(self, votes: Sequence[Vote]) -> None:
        tallies = [Tally() for _ in self.cogs]
        self.commons.projects = self.commons.active()  # A closed project is shown for one turn.
        self._execute(tallies)
        self._research()
        self._govern(votes, tallies)
        self._reward_goals(tallies)
        self._close_projects()
        self.turn += 1
        self.phase, self._floor = "plan", []
        self._replenish()
        if self.turn % self.settings.goal_turns == 0:
            self._deal_goals()

    def _execute(self, tallies: Sequence[Tally]) -> None:
        """Runs every seat's first action, poorest cog first, then every second one, and so on."""
        order = sorted(
            range(SEATS), key=lambda s: (self.cogs[s].has(self.settings.poorest_by), (s - self.turn) % SEATS)
        )
        founders: dict[str, int] = {}
        for actions in zip_longest(*(self._batches[seat] for seat in order)):
            for seat, action in zip(order, actions, strict=True):
                if action is not None:
                    self._perform(seat, action, tallies[seat], founders)
        for cog, batch in zip(self.cogs, self._batches, strict=True):
            if not batch:
                add(cog.account, CREDS, self.settings.party_creds)

    def _perform(self, seat: int, action: Action, tally: Tally, founders: dict[str, int]) -> None:
        """`founders` has the seat that took each founder share of this turn."""
        founds = goals.is_founding(action, self.commons)
        try:
            tally.perform(action, self.cogs[seat], self.commons)
            text, ok = "done", True
        except WorkError as error:
            text, ok = str(error), False
        race = {}
        if isinstance(action, BuyStake) and founds and ok:
            founders[action.project_id] = seat
            race = {"founder": True}
        elif isinstance(action, BuyStake) and founders.get(action.project_id, seat) != seat:
            race = {"founder": False}
        self._report(seat, "action", text, action=action, ok=ok, **race)

    def _research(self) -> None:
        commons = self.commons
        cells = commons.facilities.cells
        working = [
            project
            for key in sorted(cells, key=lambda key: cell_of(key) or ())
            if (project := commons.find(cells[key]))
        ]
        runs = fuel_runs(commons)
        running = self._dealer.fuel.sample(working, runs) if self.settings.fuel_order == "random" else working[:runs]
        for project in running:
            project.progress += 1
        for mineral, burn in FUEL.items():
            add(commons.account, mineral, -burn * len(running))
        self._report(None, "research", "datacenters ran", aligned=len(working), fuelled=len(running))

    def _govern(self, votes: Sequence[Vote], tallies: Sequence[Tally]) -> None:
        """Collects the bids and counts the votes. Laws are only kept: their text has no effect."""
        choices: list[list[str]] = [[] for _ in self._floor]
        for seat, vote in enumerate(votes):
            for ballot in vote.votes:
                choices[ballot.amendment_id].append(ballot.choice)
                self._report(seat, "vote", ballot.choice, id=ballot.amendment_id)
        for number, (seat, draft) in enumerate(self._floor):
            paid = min(draft.bid, self.cogs[seat].has(CREDS))
            add(self.cogs[seat].account, CREDS, -paid)
            add(self.commons.account, CREDS, paid)
            yes, no = choices[number].count("yes"), choices[number].count("no")
            passed = yes > no and yes >= self.settings.votes_to_pass
            self._report(seat, "ruling", "passed" if passed else "failed", id=number, passed=passed)
            if passed:
                tallies[seat].add(goals.AMEND)
                for law_id in draft.removals:
                    self.laws.pop(law_id, None)
                self.laws |= {law.id: law for law in draft.additions}
                self.laws = dict(list(self.laws.items())[-MOST_LAWS:])

    def _reward_goals(self, tallies: Sequence[Tally]) -> None:
        for seat, cog in enumerate(self.cogs):
            met = [goal for goal in cog.goals if tallies[seat].meet(goal, cog)]
            for goal in met:
                self._score(seat, goal.hearts, goal.check)
            if not self.settings.goals_repeat:
                cog.goals = [goal for goal in cog.goals if goal not in met]

    def _close_projects(self) -> None:
        last_turn = self.turn == self.settings.horizon_turns - 1
        for project in self.commons.active():
            done = project.progress / project.bar
            if done >= 1:
                self._close(project, "completed", 1)
            elif last_turn:
                self._close(project, "unfinished", done)
            elif project.deadline == self.turn:
                self._close(project, "expired", done * self.settings.late_payout)

    def _close(self, project: Project, status: str, part: float) -> None:
        """Pays `part` of the payout. The shares lapse and the datacenters go idle."""
        project.status = status
        self._report(None, "research", status, project=project.id)
        for seat, cog in enumerate(self.cogs):
            if shares := cog.stakes.pop(project.id, 0):
                hearts = project.payout * part * shares / project.shares_outstanding
                if 2 * shares > project.shares_outstanding:
                    hearts *= 1 + self.settings.majority_bonus
                self._score(seat, floor(hearts + 1e-9) if self.settings.whole_hearts else hearts, status)
        cells = self.commons.facilities.cells
        cells |= {key: None for key, project_id in cells.items() if project_id == project.id}
        if self.settings.replace_projects and self.turn + 1 < self.settings.horizon_turns:
            self.commons.projects.append(self._dealer.project(self.turn + 1))

    def _score(self, seat: int, hearts: float, source: str) -> None:
        if hearts:
            add(self.cogs[seat].account, HEARTS, hearts)
            self._report(seat, "score", source, hearts=hearts)

    def _replenish(self) -> None:
        settings, commons = self.settings, self.commons
        for mineral in MINERALS:
            commons.mines[mineral] = min(settings.mine_stock, commons.mines[mineral] + settings.mine_refill)
        for mineral in FUEL:
            add(commons.account, mineral, settings.commons_fuel_income)
        add(commons.account, CREDS, settings.commons_cred_income)
        for cog in self.cogs:
            add(cog.account, CREDS, settings.cred_income)
        if settings.price_drift:
            commons.posted_prices = self._dealer.prices(commons.posted_prices)

    def _deal_goals(self) -> None:
        for cog in self.cogs:
            cog.goals = self._dealer.goals()
