"""The plan of a whole village, made with full sight of one guess's world."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from cogas._core.tribal_village_queries import Chart, DistanceField, Scenario, Villager
from cogas.tribal_village.actions import WAIT, Verb, verb_of
from cogas.tribal_village.rules import LOOM_COOLDOWN, TEAM_SIZE

from .atlas import Atlas, Cell
from .roles import Carrier, Hunter, Keeper
from .settings import Settings


class Post(NamedTuple):
    """A place at a loom. A hunter has one too, for afterwards."""

    loom: DistanceField
    second: bool
    rank: int  # The loom's place among those that the village would work alone,
    looms: int  # and their number.

    def on_beat(self, tick: int) -> bool:
        """Whether a lantern that first counts on this tick comes from this loom."""
        return tick % self.looms == self.rank


class Planner:
    """Hands out the roles and plays them. Lists are by seat, from 0 to 5."""

    def __init__(
        self,
        settings: Settings,
        atlas: Atlas,
        team: int,
        scenario: Scenario,
        champions: list[int],
        former: "Planner | None",
    ) -> None:
        """`champions` are the teams that play this policy. `former` is the plan that this one replaces."""
        self.settings, self.atlas, self.team, self.scenario = settings, atlas, team, scenario
        self.first_slot = team * TEAM_SIZE
        self.chart = Chart(scenario, settings.yard, settings.garden, settings.loom_colour)
        for me in atlas.start.villagers(team):  # A seat that connects late must not be in the others' way.
            self.chart.raise_doubt(me.cell, settings.absent_odds)
        self.tests: dict[Scenario, int] = {}  # The plantings that have been tried on each other guess.
        self.posts: Sequence[Post | None] = ()  # None makes batteries.
        self.roles: list[Keeper | Hunter | Carrier] = []
        self.hunting = self.growing = True
        self._assign(champions, former.posts if former else [None] * TEAM_SIZE)

    def decide(self, others: list[Scenario], *, broken: bool) -> tuple[int, ...]:
        """The six actions. `others` are the guesses that have given the same counts as this one so far.

        Once the forecast is `broken`, some seats may be blind, and they need every planting to be on its beat.
        """
        chart, scenario = self.chart, self.scenario
        chart.look(scenario)
        team = scenario.villagers(self.team)
        targets = self._direct_hunters(team) if self.hunting else {}
        actions = []
        for seat, me in enumerate(team):
            role = self.roles[seat]
            if isinstance(role, Keeper):
                role.stays = broken
                test = others and me.lantern and self._test(seat, role, me, others)
                step = test or role.act(chart, me, self._wait(seat, role, team))
                if (
                    broken
                    and verb_of(step) == Verb.PLANT
                    and (post := self.posts[seat])
                    and not post.on_beat(scenario.tick + 1)
                ):
                    step = WAIT
            elif isinstance(role, Hunter):
                step = role.act(chart, me, scenario, self.first_slot + seat, targets[role.nest])
            else:
                step = role.act(chart, me)
                if role.has_delivered(me):
                    self._take_turns(seat, team)
            chart.foresee(me.cell, step)
            actions.append(step)
        return tuple(actions)

    def intents(self) -> tuple[tuple[str, Cell | None], ...]:
        return tuple([(role.label, role.walker.goal) for role in self.roles])

    def _assign(self, champions: list[int], former: Sequence[Post | None]) -> None:
        """Each loom keeps its first keeper. Hunters are chosen next, and then all get the posts that are left.

        Between champions a raid only takes turns from the owner, so each loom goes to the nearest of them.
        """
        cells = [me.cell for me in self.scenario.villagers(self.team)]
        homes = self.atlas.looms
        near = sorted(homes, key=lambda loom: homes[self.team].steps(loom.cell))[: self.settings.looms]
        looms = [loom for loom in near if min(champions, key=lambda team: homes[team].steps(loom.cell)) == self.team]
        every = [Post(loom, second, near.index(loom), len(near)) for second in (False, True) for loom in looms]
        kept = {seat: post.loom for seat, post in enumerate(former) if post and not post.second and post.loom in looms}
        posts: dict[int, Post | None] = {seat: every[looms.index(loom)] for seat, loom in kept.items()}
        vacant = [post for post in [*every, *[None] * TEAM_SIZE] if post is None or post not in posts.values()]
        free = [seat for seat in range(TEAM_SIZE) if seat not in posts]
        vacant = vacant[: len(free)]

        # A kill moves the newest thing in the world's list, whose order decides how tumors grow. If hunters act before
        # keepers, that is seldom a lantern, so a planting that fails does not upset the hunt.
        targets = sorted(self._targets(), key=lambda nest: nest.steps(looms[0].cell))[: self.settings.hunters]
        hunters, free = free[: len(targets)], free[len(targets) :]
        nests = {}
        for nest in targets[: len(hunters)]:
            seat = min(hunters, key=lambda each: nest.steps(cells[each]))
            hunters.remove(seat)
            nests[seat] = nest

        def steps(post: Post | None, cell: Cell) -> int:
            return (post.loom if post else looms[0]).steps(cell)

        for seat in free:
            post = posts[seat] = min(
                vacant, key=lambda post: (not post, post and post.second, steps(post, cells[seat]))
            )
            vacant.remove(post)
        ends = [nest.cell for nest in nests.values()]
        posts.update(zip(nests, min(permutations(vacant), key=lambda each: sum(map(steps, each, ends))), strict=True))
        self.posts = tuple(posts[seat] for seat in range(TEAM_SIZE))
        self.roles = [
            self.settings.role(Hunter, self.atlas, nests[seat]) if seat in nests else self._worker(post)
            for seat, post in enumerate(self.posts)
        ]
        self._pair_keepers()

    def _worker(self, post: Post | None) -> Keeper | Carrier:
        if post is None:
            return self.settings.role(Carrier, self.atlas, self.team)
        sideline = self.settings.role(Carrier, self.atlas, self.atlas.looms.index(post.loom))
        return self.settings.role(Keeper, post.loom, second=post.second, sideline=sideline)

    def _pair_keepers(self) -> None:
        keepers = {seat: role for seat, role in enumerate(self.roles) if isinstance(role, Keeper)}
        for seat, keeper in keepers.items():
            mates = (other for other, each in keepers.items() if each.loom is keeper.loom and other != seat)
            keeper.mate = next(mates, None)

    def _take_turns(self, seat: int, team: list[Villager]) -> None:
        """Batteries pay only their carrier, so it relieves a poorer keeper at home who has no lantern in hand."""
        roles, posts = self.roles, list(self.posts)
        score = self.scenario.score(self.first_slot + seat)
        for other, post in enumerate(posts):
            poorer = self.scenario.score(self.first_slot + other) + self.settings.fair_gap < score
            if post and post.rank == 0 and poorer and isinstance(roles[other], Keeper) and not team[other].lantern:
                roles[other], roles[seat] = roles[seat], roles[other]
                posts[other], posts[seat] = None, post
                self.posts = tuple(posts)
                self._pair_keepers()
                return

    def _targets(self) -> dict[DistanceField, list[Cell]]:
        """The spawners and active tumors, by the nest that they are nearest to."""
        targets: dict[DistanceField, list[Cell]] = {}
        for cell in self.scenario.spawners() + self.scenario.active_tumors():
            targets.setdefault(self.atlas.nest_of(cell), []).append(cell)
        return targets

    def _direct_hunters(self, team: list[Villager]) -> dict[DistanceField, list[Cell]]:
        """A hunter whose nest is dead takes one that has no hunter, helps at one nearby, or goes to its post."""
        targets = self._targets()
        hunters = {seat: role for seat, role in enumerate(self.roles) if isinstance(role, Hunter)}
        for seat, hunter in hunters.items():
            if hunter.nest not in targets:
                cell = team[seat].cell
                taken = [each.nest for each in hunters.values()]
                near = [nest for nest in targets if nest not in taken or nest.steps(cell) <= self.settings.help_range]
                if near:
                    hunter.nest = min(near, key=lambda nest: (nest in taken, nest.steps(cell)))
                else:
                    self.roles[seat] = self._worker(self.posts[seat])
                    self._pair_keepers()
        self.hunting, self.growing = bool(hunters), bool(targets)
        return targets

    def _wait(self, seat: int, keeper: Keeper, team: list[Villager]) -> int:
        """The ticks before a keeper's turn. The one with the smaller load goes first, so the other keeps a full one."""
        cooldown = self.scenario.cooldown(keeper.loom_cell)
        if keeper.mate is None:
            return cooldown
        me, mate, role = team[seat], team[keeper.mate], self.roles[keeper.mate]
        if not (mate.wheat and isinstance(role, Keeper) and not role.fetching):
            return cooldown
        load = mate.wheat + mate.water
        first = (load, keeper.mate) < (me.wheat + me.water, seat)
        in_time = first and keeper.loom.steps(mate.cell) + mate.lantern <= cooldown + 1
        return cooldown + LOOM_COOLDOWN * load if in_time else cooldown

    def _test(self, seat: int, keeper: Keeper, me: Villager, others: list[Scenario]) -> int | None:
        """Tries to plant on a cell that is free by one guess and taken by another. The count then tells all six."""
        for other in others:
            twin = other.villager(self.first_slot + seat)
            if self.tests.get(other, 0) < self.settings.tests and twin.lantern and twin.cell == me.cell:
                cell = self.scenario.differing_cell(other, keeper.loom_cell, self.settings.test_range)
                if cell and (step := keeper.walker.reach(self.chart, me.cell, cell, Verb.PLANT)):
                    self.tests[other] = self.tests.get(other, 0) + (verb_of(step) == Verb.PLANT)
                    return step
        return None
