"""The plan of a whole village. Every seat works it out for itself, from what all six know: the lantern count."""

from dataclasses import dataclass

from cogas._core.tribal_village_champion import Beacon, Chart, Scenario, Villager
from cogas.tribal_village.codes import TEAM_SIZE, WAIT, Verb
from cogas.tribal_village.policies.champion.atlas import Atlas, Cell
from cogas.tribal_village.policies.champion.roles import WEAVE_TICKS, Carrier, Hunter, Keeper, Role
from cogas.tribal_village.policies.champion.settings import Settings


@dataclass(eq=False)
class Guess:
    """One guess about the rivals, and the world that follows from it."""

    name: str
    scenario: Scenario
    peers: bool = False  # The rivals are champions too.
    tests: int = 0


def guesses_about_rivals(settings: Settings, atlas: Atlas, team: int) -> list[Guess]:
    rivals = [each for each in range(atlas.teams) if each != team]
    tapes = {"on tape": rivals, "idle": []}
    if len(rivals) > 1 and atlas.teams <= settings.mixed_guesses_up_to:
        tapes |= {f"on tape but for team {idle}": [each for each in rivals if each != idle] for idle in rivals}
    return [Guess(name, atlas.scenario(taped)) for name, taped in tapes.items()]


class Council:
    """Hands out the roles and plays them with full sight of the leading guess's world."""

    def __init__(self, settings: Settings, atlas: Atlas, team: int, guesses: list[Guess]) -> None:
        self.settings = settings
        self.atlas = atlas
        self.team = team
        self.slots = range(team * TEAM_SIZE, (team + 1) * TEAM_SIZE)
        self.guesses = guesses  # Those that have foretold every lantern count, the likeliest first.
        self.lead = guesses[0]  # It stays when none is left.
        self.chart = Chart(self.lead.scenario)
        self.roles: dict[int, Role] = {}
        self.hunting = False
        self._cast()

    def decide(self) -> list[int]:
        scenario = self.lead.scenario
        self.chart.look(scenario)
        quarry = self._direct_hunters() if self.hunting else {}
        team = {slot: scenario.villager(slot) for slot in self.slots}
        actions = []
        for slot, me in team.items():
            match self.roles[slot]:
                case Keeper() as keeper:
                    test = me.lantern and len(self.guesses) > 1 and self._test(slot, keeper, me)
                    actions.append(test or keeper.act(self.chart, me, self._wait(slot, keeper, team)))
                case Hunter() as hunter:
                    actions.append(hunter.act(self.chart, me, scenario, slot, quarry[hunter.nest]))
                case Carrier() as carrier:
                    actions.append(carrier.act(self.chart, me))
                case _:
                    actions.append(WAIT)
            self.chart.foresee(me.cell, actions[-1])
        return actions

    def weigh(self, lanterns: int) -> None:
        """Drops the guesses that foretold another count, and starts afresh if a different one now leads."""
        self.guesses = [guess for guess in self.guesses if guess.scenario.lanterns(self.team) == lanterns]
        if self.guesses and self.guesses[0] is not self.lead:
            self.lead = self.guesses[0]
            self._cast()

    def _cast(self) -> None:
        """Keepers stay at looms that are still ours to work. Hunters come next, and whoever is left takes a post."""
        home = self.atlas.looms[self.team]
        nearest_first = sorted(self.atlas.looms, key=lambda loom: loom.steps(home.cell))
        self.looms = [home] if self.lead.peers else nearest_first[: self.settings.looms]
        self.roles = {
            slot: role for slot, role in self.roles.items() if isinstance(role, Keeper) and role.loom in self.looms
        }
        self.hunting = True
        free = [slot for slot in reversed(self.slots) if slot not in self.roles]
        nests = sorted(self._quarry(), key=lambda nest: nest.steps(home.cell))
        for nest in nests[: min(self.settings.hunters, len(free))]:
            slot = min(free, key=lambda each: nest.steps(self._cell(each)))
            free.remove(slot)
            self.roles[slot] = Hunter(self.settings, self.atlas, nest)
        for slot in reversed(free):
            self._employ(slot)

    def _employ(self, slot: int) -> None:
        """The nearest loom with the fewest keepers. Once each has two, batteries are all that is left."""
        keepers = [role.loom for role in self.roles.values() if isinstance(role, Keeper)]
        loom = min(self.looms, key=lambda each: (keepers.count(each), each.steps(self._cell(slot))))
        if keepers.count(loom) < 2:
            self.roles[slot] = Keeper(self.settings, loom, second=loom in keepers)
        else:
            self.roles[slot] = Carrier(self.settings, self.atlas, self.team)

    def _quarry(self) -> dict[Beacon, list[Cell]]:
        """The spawners and active tumors, by the nest that they are nearest to."""
        quarry: dict[Beacon, list[Cell]] = {}
        for cell in self.lead.scenario.spawners() + self.lead.scenario.active_tumors():
            quarry.setdefault(self.atlas.nest_of(cell), []).append(cell)
        return quarry

    def _direct_hunters(self) -> dict[Beacon, list[Cell]]:
        """A hunter whose nest is dead takes one that has no hunter, helps at one nearby, or goes to work."""
        quarry = self._quarry()
        hunters = {slot: role for slot, role in self.roles.items() if isinstance(role, Hunter)}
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
        """The ticks before a keeper's turn. The one with less wheat goes first, so that the other keeps a full load."""
        loom = keeper.loom
        cooldown = self.lead.scenario.cooldown(loom.cell)
        for other, role in self.roles.items():
            if other != slot and isinstance(role, Keeper) and role.loom is loom and not role.fetching:
                mate = team[other]
                in_time = loom.steps(mate.cell) + mate.lantern <= cooldown + 1
                if in_time and (mate.wheat, other) < (team[slot].wheat, slot):
                    return cooldown + WEAVE_TICKS * mate.wheat
        return cooldown

    def _test(self, slot: int, keeper: Keeper, me: Villager) -> int | None:
        """Tries to plant on a cell that is free by one guess and taken by another. The count then tells all six."""
        for guess in self.guesses[1:]:
            twin = guess.scenario.villager(slot)
            if guess.tests < self.settings.tests and twin.lantern and twin.cell == me.cell:
                cell = self.lead.scenario.telling_cell(guess.scenario, keeper.loom.cell, self.settings.test_range)
                if cell and (step := keeper.walker.reach(self.chart, me.cell, cell, Verb.PLANT)):
                    guess.tests += step // 8 == Verb.PLANT
                    return step
        return None

    def _cell(self, slot: int) -> Cell:
        return self.lead.scenario.villager(slot).cell


class Forecast:
    """Plays every guess forward. For the guess that the rivals are champions too, it holds their councils as well."""

    def __init__(self, settings: Settings, atlas: Atlas, team: int) -> None:
        self.peers = atlas.scenario(taped=[]) if atlas.teams <= settings.peers_up_to else None
        self.councils = []
        for each in range(atlas.teams) if self.peers else [team]:
            guesses = guesses_about_rivals(settings, atlas, each)
            if self.peers:
                guesses.append(Guess("champions too", self.peers, peers=True))
            self.councils.append(Council(settings, atlas, each, guesses))
        self.council = next(council for council in self.councils if council.team == team)

    def play(self) -> list[int]:
        """Decides our six actions, and plays the tick in every world."""
        worlds: dict[Scenario, None] = {}
        for council in self.councils:
            actions = council.decide()
            if council is self.council:
                ours = actions
            for guess in council.guesses or [council.lead]:
                guess.scenario.order(council.team, actions)
                worlds[guess.scenario] = None
        for scenario in worlds:
            scenario.step()
        return ours

    def weigh(self, lanterns: int) -> None:
        self.council.weigh(lanterns)
        if self.peers and not any(guess.peers for guess in [self.council.lead, *self.council.guesses]):
            self.peers = None
            self.councils = [self.council]
        for council in self.councils:
            if self.peers and council is not self.council:
                council.weigh(self.peers.lanterns(council.team))
