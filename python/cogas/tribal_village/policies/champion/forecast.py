"""Guesses about the rivals, each played forward as a whole game beside the real one.

A guess says which villages are champions, which play the bundled player's tape and which stand still. A champion in a
guess knows only its own lantern counts, as we do, so every champion on the map works out the same set of games.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

from msgspec import Struct

from cogas._core.tribal_village_queries import Scenario
from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.rules import TEAM_SIZE

from .atlas import Atlas, Cell
from .planner import Planner, Post
from .settings import Settings

TAPE, IDLE, CHAMPION = "on tape", "idle", "champion"
WITHOUT = [f"{CHAMPION} without seat {seat}" for seat in range(TEAM_SIZE)]  # It waits until the others have noticed.


@dataclass(eq=False)
class Guess:
    kinds: tuple[str, ...]  # Of each team.
    scenario: Scenario
    absent: int | None  # The seat of its one champion village that has not moved so far.
    views: dict[int, "View"] = field(default_factory=dict)  # Those of its champions.

    def expected(self, team: int) -> "Expected":
        scenario = self.scenario
        return Expected(tuple(scenario.rewards(team)), scenario.lanterns(team), scenario)


@dataclass(eq=False)
class View:
    """The guesses that one champion cannot tell apart, the likeliest first, and the plan that it follows."""

    team: int
    guesses: list[Guess]
    lead: Guess  # The one that `planner` plans in. It stays for a while after it has been refuted.
    planner: Planner
    doubted: int = 0  # The ticks since then.
    sent: Sequence[int] = (WAIT,) * TEAM_SIZE

    def standing(self) -> list[Guess]:
        return self.guesses if self.lead in self.guesses else [*self.guesses, self.lead]


# Every step is kept, so these two hold nothing that the garbage collector tracks. A full collection makes a seat late.
class Expected(Struct, frozen=True, gc=False):
    """What one guess says that the village will be told after a tick."""

    rewards: Sequence[float]
    lanterns: int
    scenario: Scenario  # Only its record up to that tick may be read.


class Step(Struct, frozen=True, gc=False):
    """One tick of the village's plan. The sequences are by seat."""

    actions: Sequence[int]
    intents: Sequence[tuple[str, Cell | None]]  # Each seat's role and goal.
    posts: Sequence[Post | None]
    expected: dict[tuple[str, ...], Expected]  # By the kinds of each guess that still stands.
    lead: tuple[str, ...]
    broken: bool  # No guess has foretold every count.
    hunting: bool
    held: int  # The ticks for which the forecast has held since the last tumor stopped growing.


class Forecast:
    def __init__(self, settings: Settings, atlas: Atlas, team: int) -> None:
        self.settings, self.atlas = settings, atlas
        guesses = [_new_guess(atlas, kinds) for kinds in _line_ups(settings, atlas.teams, team)]
        for each in range(atlas.teams):
            if not (own := [guess for guess in guesses if each in _teams_of(CHAMPION, guess.kinds)]):
                continue
            view = View(each, own, own[0], self._planner(each, own[0], None))
            for guess in own:
                guess.views[each] = view
            if each == team:
                self.view = view
        self._first_posts = self.view.planner.posts
        self._held = 0
        self._find_relevant()

    def advance(self, lanterns: int | None, stalled: bool) -> Step:
        """Takes the count after the last tick, if it is known, and whether our six now repeat their last actions."""
        self._weigh(lanterns)
        own, plans = self.view, {}
        for view in self._views:
            if view.planner not in plans:
                others = [guess.scenario for guess in view.lead.views[view.team].guesses if guess is not view.lead]
                plans[view.planner] = view.planner.decide(others, broken=not view.guesses)
        for view in self._views:
            if not (stalled and view.team == own.team):
                view.sent = plans[view.planner]
            for guess in view.guesses:
                sent, seat = view.sent, guess.absent
                guess.scenario.order(view.team, sent if seat is None else [*sent[:seat], WAIT, *sent[seat + 1 :]])
        for guess in self._guesses:
            guess.scenario.step()
        expected = {guess.kinds: guess.expected(own.team) for guess in own.standing()}
        planner = own.planner
        self._held = 0 if planner.growing else self._held + (not own.doubted)
        posts = planner.posts
        # A seat that leaves a loom to a rival must be sure of that rival.
        if self._held < self.settings.trust_after and None in posts:
            posts = self._first_posts
        broken = not own.guesses
        return Step(own.sent, planner.intents(), posts, expected, own.lead.kinds, broken, planner.hunting, self._held)

    def _weigh(self, lanterns: int | None) -> None:
        """Splits each view by the count that its guesses gave. Ours is the part that gave the real count."""
        own, changed = self.view, False
        if lanterns is None:
            lanterns = own.standing()[0].scenario.lanterns(own.team)
        for view in self._views:
            parts: dict[int, list[Guess]] = {lanterns: []} if view is own else {}
            for guess in view.guesses:
                parts.setdefault(guess.scenario.lanterns(view.team), []).append(guess)
            for count, guesses in parts.items():
                part = view
                if len(parts) > 1:
                    part, changed = View(view.team, guesses, view.lead, view.planner, view.doubted, view.sent), True
                    for guess in guesses:
                        guess.views[view.team] = part
                if view is own and count == lanterns:
                    self.view = part
                if view.lead not in guesses:
                    changed |= self._doubt(part, count)
        if changed:
            self._find_relevant()

    def _doubt(self, view: View, count: int) -> bool:
        """Whether a new guess takes the lead. A late action also leaves the count short, so that must last a while."""
        view.doubted += 1
        if not view.guesses:
            return False
        surplus = count > view.lead.scenario.lanterns(view.team)
        at_once = surplus and view.guesses[0].absent is None  # A missing seat gets that time to connect.
        peers = set(view.guesses[0].kinds) == {CHAMPION}
        if not at_once and view.doubted <= (self.settings.peer_probation if peers else self.settings.probation):
            return False
        view.lead, view.doubted = view.guesses[0], 0
        view.lead.absent = None
        view.planner = self._planner(view.team, view.lead, view.planner)
        return True

    def _planner(self, team: int, lead: Guess, former: Planner | None) -> Planner:
        return Planner(self.settings, self.atlas, team, lead.scenario, _teams_of(CHAMPION, lead.kinds), former)

    def _find_relevant(self) -> None:
        """Only the guesses of our view need playing, and those of the champions in them, and so on."""
        self._views, self._guesses = [self.view], list[Guess]()
        for view in self._views:
            for guess in view.standing():
                if guess not in self._guesses:
                    self._guesses.append(guess)
                    self._views += [each for each in guess.views.values() if each not in self._views]


def _teams_of(kind: str, kinds: tuple[str, ...]) -> list[int]:
    return [team for team, each in enumerate(kinds) if each.startswith(kind)]


def _new_guess(atlas: Atlas, kinds: tuple[str, ...]) -> Guess:
    absent = next((WITHOUT.index(kind) for kind in kinds if kind in WITHOUT), None)
    return Guess(kinds, atlas.scenario(_teams_of(TAPE, kinds)), absent)


def _line_ups(settings: Settings, teams: int, own: int) -> list[tuple[str, ...]]:
    """The kinds of every guess that any champion which matters to team `own` holds, the likeliest first."""
    rivals = [(TAPE,) * (teams - 1), (IDLE,) * (teams - 1)]
    if teams <= settings.mixed_guesses_up_to:
        for odd in [IDLE, CHAMPION] if teams <= settings.peers_up_to else [IDLE]:
            rivals += [kinds for kinds in product([TAPE, odd], repeat=teams - 1) if kinds.count(odd) == 1]
    if teams <= settings.peers_up_to:
        rivals.append((CHAMPION,) * (teams - 1))
    tables = [(CHAMPION, kinds) for kinds in rivals] + [(kind, rivals[0]) for kind in WITHOUT if settings.roll_call]
    champions = range(teams) if teams <= settings.peers_up_to else [own]
    return list(dict.fromkeys((*kinds[:team], ours, *kinds[team:]) for ours, kinds in tables for team in champions))
