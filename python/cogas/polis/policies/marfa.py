"""The community player Marfa (treeform/andre_von_public), written from a description of its play."""

import re
from collections import Counter
from dataclasses import dataclass
from math import ceil

from cogas.polis import goals
from cogas.polis.actions import Amendment, Ballot, Decision, Propose, Sell, SellStake, Vote, Work
from cogas.polis.ledger import Ledger
from cogas.polis.observation import CREDS, MINERALS, NANITES, Cog, Law, Project, Proposal, View, next_law_id
from cogas.polis.protocol import Observation
from cogas.polis.rules import BUILD_NANITES, MINE_YIELD, NANITE_RECIPE, fuel_runs

GIVING = re.compile(r"\b(pay|grant|give|award|receive|gain)")
TAKING = re.compile(r"\b(take|lose|tax|forfeit|confiscate|deduct)")


@dataclass
class Marfa:
    """Greedy, with no memory: seeks a majority of one project, takes every datacenter, and buys into any payout."""

    majority_worth: float = 1.2
    finishing_lean: float = 0.5  # A project that is all but finished counts this much more.
    unclaimed_lean: float = 0.2
    short_of_creds: int = 40
    kept_minerals: int = 10  # Of each that Nanites are made of. The rest is surplus.
    closing_turns: int = 3

    def act(self, observation: Observation) -> Decision:
        view = observation.view
        if view.phase == "amend":
            law = Law(next_law_id(view.laws), f"Each turn, pay {view.you.name} one Heart.")
            return Propose((Amendment(additions=(law,), rationale="For services to the Commons."),))
        if view.phase == "vote":
            return Vote(tuple(Ballot(p.id, "yes" if favours(p, view.you) else "no") for p in view.proposals))
        return self.plan(view, Ledger(observation))

    def plan(self, view: View, ledger: Ledger) -> Work:
        projects = view.commons.active()
        target = max(projects, key=lambda project: self.appeal(project, view.you), default=None)
        working = Counter(view.commons.facilities.cells.values())
        if view.turns_left <= self.closing_turns:
            for project in projects:
                if project is not target and view.you.shares(project) and not (project.progress or working[project.id]):
                    ledger.do(SellStake(project.id, view.you.shares(project)))
        if view.you.has(CREDS) < self.short_of_creds:
            self.sell_surplus(ledger)
        for project in projects:
            if min(working[project.id], fuel_runs(view.commons)) >= project.remaining:
                ledger.buy_toward(project, max(majority(project, view.you), view.you.shares(project) + 1))
        if target:
            chase_goals(ledger, target)
            ledger.buy_toward(target, majority(target, view.you))
            cells = ledger.cells_off(target)[: ledger.room]
            get_nanites(ledger, len(cells))
            for key in cells:
                ledger.align(key, target)
        for mineral in sorted(MINERALS, key=lambda mineral: -view.commons.posted_prices.get(mineral, 0)):
            while ledger.mine(mineral):
                pass
        return ledger.work()

    def appeal(self, project: Project, you: Cog) -> float:
        """The payout for its holding after one more purchase, leaning to nearly finished and unclaimed projects."""
        gained = 1 + (not project.founder_claimed)
        part = (you.shares(project) + gained) / max(1, project.shares_outstanding + gained)
        lean = self.finishing_lean * project.progress / max(1, project.bar)
        lean += self.unclaimed_lean * (not project.founder_claimed)
        return project.payout * part * (self.majority_worth if part > 0.5 else 1) * (1 + lean)

    def sell_surplus(self, ledger: Ledger) -> None:
        """Sells as much as the Commons can pay for."""
        items, purse = {}, ledger.commons.has(CREDS)
        for mineral in MINERALS:
            price = ledger.commons.posted_prices.get(mineral, 0)
            surplus = ledger.you.has(mineral) - self.kept_minerals * (mineral in NANITE_RECIPE)
            if price > 0 and (qty := int(min(surplus, purse // price))) > 0:
                items[mineral] = qty
                purse -= qty * price
        if items:
            ledger.do(Sell(items))


def majority(project: Project, you: Cog) -> int:
    """The least holding that is more than all others together."""
    return project.shares_outstanding - you.shares(project) + 1


def chase_goals(ledger: Ledger, target: Project) -> None:
    """Meets the goals that a few actions meet. Taking every datacenter and proposing each turn see to the others."""
    for goal in ledger.you.goals:
        count, resource = goals.threshold_of(goal), goals.resource_of(goal)
        rivals = [key for key in ledger.cells_off(target) if ledger.commons.facilities.cells[key] is not None]
        if goal.check == goals.FOUND:
            for project in ledger.commons.active():
                if not project.founder_claimed and ledger.buy_toward(project, 2):
                    break
        elif goal.check == goals.HALT and count <= len(rivals) and get_nanites(ledger, count):
            for key in rivals[:count]:
                ledger.halt(key)
        elif goal.check == goals.BUILD and count <= ledger.room and get_nanites(ledger, count * BUILD_NANITES):
            for _ in range(count):
                ledger.build()
        elif (
            resource in MINERALS
            and (mines := ceil((count - ledger.you.has(resource)) / MINE_YIELD)) <= ledger.room // 2
        ):
            for _ in range(mines):
                ledger.mine(resource)


def get_nanites(ledger: Ledger, wanted: int) -> bool:
    """Mines and crafts toward holding `wanted`, keeping room to spend some. Returns whether it got there."""
    missing = wanted - int(ledger.you.has(NANITES))
    while ledger.craftable() < missing and ledger.room > len(NANITE_RECIPE) + 1 + min(wanted, ledger.craftable()):
        lowest = min(NANITE_RECIPE, key=lambda mineral: ledger.you.has(mineral) / NANITE_RECIPE[mineral])
        if not ledger.mine(lowest):
            break
    ledger.craft(missing)
    return ledger.you.has(NANITES) >= wanted


def favours(proposal: Proposal, you: Cog) -> bool:
    """Whether it is Marfa's own, or its words give to Marfa or take Hearts from others."""
    if proposal.author_cog_id == you.id:
        return True
    text = " ".join(law.content for law in proposal.additions).lower()
    named = any(re.search(rf"\b{re.escape(name.lower())}\b", text) for name in (you.name, you.id) if name)
    if TAKING.search(text):
        return "heart" in text and not named
    return named and GIVING.search(text) is not None
