"""The plan of a whole village. Every seat works it out for itself, from what all six know: the lantern count."""

from dataclasses import dataclass

from cogas._core.tribal_village_queries import Beacon, Chart, Scenario, Villager
from cogas.tribal_village.actions import Verb
from cogas.tribal_village.rules import TEAM_SIZE

from .atlas import Atlas, Cell
from .roles import WEAVE_TICKS, Carrier, Hunter, Keeper, verb_of
from .settings import Settings, SomeRole

KEEPERS_PER_LOOM = 2


@dataclass(eq=False)
class Guess:
    """One guess about the rivals, and the world that follows from it."""

    name: str
    scenario: Scenario
    peers: bool = False  # The rivals are champions too.
    tests: int = 0  # The plantings that have been tried to tell it from the lead.


class Council:
    """Hands out the roles, and plays them with full sight of the leading guess's world."""

    def __init__(self, settings: Settings, atlas: Atlas, team: int, guesses: list[Guess]) -> None:
        self.settings = settings
        self.atlas = atlas
        self.team = team
        self.slots = range(team * TEAM_SIZE, (team + 1) * TEAM_SIZE)
        self.guesses = guesses  # Those that have foretold every lantern count, the likeliest first.
        self.lead = guesses[0]  # It stays when none is left.
        self.doubted = 0  # The ticks for which it has been wrong and another right.
        self.chart = Chart(self.lead.scenario)
        self.roles: dict[int, Keeper | Hunter | Carrier] = {}
        self._cast()

    def decide(self) -> list[int]:
        scenario = self.lead.scenario
        self.chart.look(scenario)
        quarry = self._direct_hunters() if self.hunting else {}
        team = {slot: scenario.villager(slot) for slot in self.slots}
        actions = []
        for slot, me in team.items():
            role = self.roles[slot]
            if isinstance(role, Keeper):
                step = self._test(slot, role, me) or role.act(self.chart, me, self._wait(slot, role, team))
            elif isinstance(role, Hunter):
                step = role.act(self.chart, me, scenario, slot, quarry[role.nest])
            else:
                step = role.act(self.chart, me)
                if role.has_delivered(me):
                    self._take_turns(slot)
            self.chart.foresee(me.cell, step)
            actions.append(step)
        return actions

    def weigh(self, lanterns: int) -> None:
        """Drops the guesses that foretold another count, and starts afresh once a different one has earned the lead.

        A late action also leaves the count short, so a guess that only explains a shortfall must first last a while.
        """
        self.guesses = [guess for guess in self.guesses if guess.scenario.lanterns(self.team) == lanterns]
        if self.guesses and self.guesses[0] is not self.lead:
            self.doubted += 1
            if lanterns > self.lead.scenario.lanterns(self.team) or self.doubted > self.settings.probation:
                self.lead, self.doubted = self.guesses[0], 0
                self._cast()

    def standing(self) -> list[Guess]:
        return self.guesses if self.lead in self.guesses else [*self.guesses, self.lead]

    def _cast(self) -> None:
        """Each loom keeps one of its keepers. Hunters come next, and the rest are employed.

        Among champions a raid only takes turns from the owner, so then every village keeps to its own loom.
        """
        home = self.atlas.looms[self.team]
        nearest_first = sorted(self.atlas.looms, key=lambda loom: loom.steps(home.cell))
        self.looms = [home] if self.lead.peers else nearest_first[: self.settings.looms]
        kept = {slot: each for slot, each in self._all(Keeper).items() if each.loom in self.looms and not each.second}
        self.roles = {}
        for slot, keeper in kept.items():
            self._post(slot, keeper)
        free = [slot for slot in reversed(self.slots) if slot not in kept]
        nests = sorted(self._quarry(), key=lambda nest: nest.steps(home.cell))
        for nest in nests[: min(self.settings.hunters, len(free))]:
            slot = min(free, key=lambda each: nest.steps(self._cell(each)))
            free.remove(slot)
            self.roles[slot] = self.settings.role(Hunter, self.atlas, nest)
        for slot in reversed(free):
            self._employ(slot)
        self.hunting = bool(self._all(Hunter))

    def _employ(self, slot: int) -> None:
        """The nearest loom of those with the fewest keepers. Once each has two, batteries are all that is left."""
        kept = [keeper.loom for keeper in self._all(Keeper).values()]
        loom = min(self.looms, key=lambda each: (kept.count(each), each.steps(self._cell(slot))))
        if kept.count(loom) < KEEPERS_PER_LOOM:
            sideline = self.settings.role(Carrier, self.atlas, self.atlas.looms.index(loom))
            self._post(slot, self.settings.role(Keeper, loom, second=loom in kept, sideline=sideline))
        else:
            self.roles[slot] = self.settings.role(Carrier, self.atlas, self.team)

    def _post(self, slot: int, keeper: Keeper) -> None:
        keeper.mate = None
        for other, each in self._all(Keeper).items():
            if each.loom is keeper.loom and other != slot:
                keeper.mate, each.mate = other, slot
        self.roles[slot] = keeper

    def _take_turns(self, slot: int) -> None:
        """Batteries pay only their carrier, so it relieves a poorer keeper at home who has no lantern in hand."""
        scenario = self.lead.scenario
        for other, keeper in self._all(Keeper).items():
            poorer = scenario.score(other) + self.settings.fair_gap < scenario.score(slot)
            if poorer and keeper.loom is self.looms[0] and not scenario.villager(other).lantern:
                self.roles[other] = self.roles[slot]
                self._post(slot, keeper)
                return

    def _quarry(self) -> dict[Beacon, list[Cell]]:
        """The spawners and active tumors, by the nest that they are nearest to."""
        quarry: dict[Beacon, list[Cell]] = {}
        for cell in self.lead.scenario.spawners() + self.lead.scenario.active_tumors():
            quarry.setdefault(self.atlas.nest_of(cell), []).append(cell)
        return quarry

    def _direct_hunters(self) -> dict[Beacon, list[Cell]]:
        """A hunter whose nest is dead takes one that has no hunter, helps at one nearby, or goes to work."""
        quarry = self._quarry()
        hunters = self._all(Hunter)
        for slot, hunter in hunters.items():
            if hunter.nest not in quarry:
                cell = self._cell(slot)
                taken = [each.nest for each in hunters.values()]
                choices = [nest for nest in quarry if nest not in taken or nest.steps(cell) <= self.settings.help_range]
                if choices:
                    hunter.nest = min(choices, key=lambda nest: (nest in taken, nest.steps(cell)))
                else:
                    self._employ(slot)
        self.hunting = bool(hunters)
        return quarry

    def _wait(self, slot: int, keeper: Keeper, team: dict[int, Villager]) -> int:
        """The ticks before a keeper's turn. The one with the smaller load goes first, so the other keeps a full one."""
        cooldown = self.lead.scenario.cooldown(keeper.loom.cell)
        if keeper.mate is None:
            return cooldown
        me, mate, role = team[slot], team[keeper.mate], self.roles[keeper.mate]
        load = mate.wheat + mate.water
        on_duty = mate.wheat and isinstance(role, Keeper) and not role.fetching
        in_time = keeper.loom.steps(mate.cell) + mate.lantern <= cooldown + 1
        first = (load, keeper.mate) < (me.wheat + me.water, slot)
        return cooldown + WEAVE_TICKS * load if on_duty and in_time and first else cooldown

    def _test(self, slot: int, keeper: Keeper, me: Villager) -> int | None:
        """Tries to plant on a cell that is free by one guess and taken by another. The count then tells all six."""
        for guess in self.guesses:
            if guess is self.lead or guess.tests >= self.settings.tests or not me.lantern:
                continue
            twin = guess.scenario.villager(slot)
            if twin.lantern and twin.cell == me.cell:
                cell = self.lead.scenario.telling_cell(guess.scenario, keeper.loom.cell, self.settings.test_range)
                if cell and (step := keeper.walker.reach(self.chart, me.cell, cell, Verb.PLANT)):
                    guess.tests += verb_of(step) == Verb.PLANT
                    return step
        return None

    def _all(self, kind: type[SomeRole]) -> dict[int, SomeRole]:
        return {slot: role for slot, role in self.roles.items() if isinstance(role, kind)}

    def _cell(self, slot: int) -> Cell:
        return self.lead.scenario.villager(slot).cell
