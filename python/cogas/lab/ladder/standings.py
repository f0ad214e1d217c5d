"""Turns a ladder's games into its table. Nothing depends on the order in which they came."""

import collections
import itertools
from collections.abc import Mapping, Sequence
from functools import partial
from statistics import fmean

from openskill.models import PlackettLuce

from cogas.lab import statistics
from cogas.lab.ladder.records import FILLER, Entrant, Entry, Header, Ladder
from cogas.lab.mishaps import Mishaps
from cogas.lab.outcomes import Outcome, run_command

_ALIKE_BY_LUCK = 6  # So many seeds that all favour one of two equals turn up in 3% of trials.

Contest = list[tuple[float, list[str]]]  # Each team's score, and its entrants.


class Standings:
    """`copies` has the command that plays each entrant's copy, where it has one."""

    def __init__(self, header: Header, entries: Sequence[Entry], copies: Mapping[str, str]) -> None:
        self._header, self._copies = header, copies
        self._entries = {
            entry.name: entry for entry in sorted(entries, key=lambda entry: entry.name) if not entry.retired
        }
        self._retired = [f"{entry.name} is left out: {entry.retired}." for entry in entries if entry.retired]
        self._contests: dict[str, Contest] = {}  # By a key that puts them in a fixed order.
        # For each entrant, a value for each seed: its mean score, and the share of its rivals that it beat.
        self._scores: dict[str, list[float]] = {name: [] for name in self._entries}
        self._shares: dict[str, list[float]] = {name: [] for name in self._entries}
        self._games = collections.Counter[str]()
        self._mishaps = Mishaps()
        self._seeds = self._episodes = 0
        self._shared = False

    def add(self, seed: int, outcomes: Sequence[Outcome]) -> None:
        """Takes all of a seed's games."""
        scores = collections.defaultdict[str, list[float]](list)
        contests: dict[str, Contest] = {}
        for number, outcome in enumerate(outcomes):
            self._shared = len(outcome.sides) == 1
            contests[f"{outcome.key} {number}"] = teams = self._teams(outcome)
            for score, names in teams:
                for name in names:
                    scores[name].append(score)
            self._games.update({name for _, names in teams for name in names})
            self._note(outcome)
        if self._shared:  # The league compares each round's mean scores.
            contests = {outcomes[0].key: [(fmean(scores[name]), [name]) for name in self._entries]}
        shares = collections.defaultdict[str, list[float]](list)
        for teams in contests.values():
            for (score, names), (rival, _) in itertools.permutations(teams, 2):
                for name in names:
                    shares[name].append(_result(score, rival))
        for name in self._entries:
            self._scores[name].append(fmean(scores[name]))
            self._shares[name].append(fmean(shares[name] or [1.0]))
        self._contests |= contests
        self._seeds += 1
        self._episodes += len(outcomes)

    def ladder(self, played: int = 0) -> Ladder:
        ratings, firsts, header = self._ratings(), self._first_rates(), self._header
        means = {name: fmean(scores) for name, scores in self._scores.items() if scores}
        names = sorted(means, key=lambda name: -(means if self._shared else ratings)[name])
        apart = {above: self._is_ahead(above, below) for above, below in itertools.pairwise(names)}
        entrants = [
            Entrant(
                policy=self._entries[name].given,
                version=self._entries[name].version,
                name=name,
                copy=self._copies.get(name),
                mean=means[name],
                ci95=statistics.interval(self._scores[name]),
                first_rate=firsts[name],
                rating=ratings[name],
                games=self._games[name],
                ahead_of_next=apart.get(name),
            )
            for name in names
        ]
        undecided = [pair for pair in itertools.pairwise(names) if not apart[pair[0]]]
        return Ladder(
            game=header.game,
            league=header.league,
            variant=header.variant,
            changed_settings=header.changed_settings,
            failures=self._mishaps.failures,
            errors=self._mishaps.errors,
            slow=self._mishaps.slow,
            ranked_by="mean" if self._shared else "rating",
            entrants=entrants,
            cross_table=self._cross_table(names),
            undecided=undecided,
            seeds=self._seeds,
            episodes=self._episodes,
            played=played,
            verdict=" ".join([*self._mishaps.sentences(), *self._retired, *_verdict(names, undecided, self._seeds)]),
            caveat=header.caveat,
        )

    def _teams(self, outcome: Outcome) -> Contest:
        leads = [place[0] for place in self._header.places]
        return [
            (
                score,
                [outcome.players[seat] for seat in leads if seat in side and outcome.players[seat] in self._entries],
            )
            for score, side in zip(outcome.side_scores, outcome.sides, strict=True)
        ]

    def _note(self, outcome: Outcome) -> None:
        if outcome.incidents:
            players = [
                self._entries[name].given if name in self._entries else name.removesuffix(FILLER)
                for name in outcome.players
            ]
            episode = outcome.game, outcome.variant, outcome.settings, outcome.seed, outcome.sides, players
            side = next(index for index, seats in enumerate(outcome.sides) if outcome.incidents[0].seat in seats)
            self._mishaps.add(outcome.incidents, outcome.seed, side, partial(run_command, *episode))

    def _ratings(self) -> dict[str, float]:
        """OpenSkill's cautious rating. An entrant with several places in a game gets the mean of their changes."""
        model = PlackettLuce(tau=0)  # No entrant changes, so old games count as much as new ones.
        rated = {name: model.rating() for name in self._entries}
        stock = ""
        rated[stock] = model.rating()
        size = len(self._header.places) // max((len(teams) for teams in self._contests.values()), default=1)
        for _, contest in sorted(self._contests.items()):
            if len(contest) < 2:
                continue
            names = [own + [stock] * (0 if self._shared else size - len(own)) for _, own in contest]
            before = [[model.rating(rated[name].mu, rated[name].sigma) for name in team] for team in names]
            after = collections.defaultdict(list)
            for team, ratings in zip(names, model.rate(before, ranks=_ranks(contest)), strict=True):
                for name, rating in zip(team, ratings, strict=True):
                    after[name].append(rating)
            for name, own in after.items():
                rated[name] = model.rating(fmean(each.mu for each in own), fmean(each.sigma for each in own))
        return {name: rated[name].ordinal() for name in self._entries}

    def _first_rates(self) -> dict[str, float]:
        """A shared first place is divided."""
        shares = collections.defaultdict[str, list[float]](list)
        for contest in self._contests.values():
            scores = [score for score, _ in contest]
            for score, names in contest:
                for name in names:
                    shares[name].append((score == max(scores)) / scores.count(max(scores)))
        return {name: fmean(own) for name, own in shares.items()}

    def _cross_table(self, names: Sequence[str]) -> list[list[float | None]]:
        results = collections.defaultdict[tuple[str, str], list[float]](list)
        for contest in self._contests.values():
            for (score, ours), (rival, theirs) in itertools.permutations(contest, 2):
                for pair in itertools.product(ours, theirs):
                    results[pair].append(_result(score, rival))
        return [[fmean(results[a, b]) if a != b and results[a, b] else None for b in names] for a in names]

    def _is_ahead(self, above: str, below: str) -> bool:
        """By the measure that the ranking follows."""
        values = self._scores if self._shared else self._shares
        gaps = [ours - theirs for ours, theirs in zip(values[above], values[below], strict=True)]
        if interval := statistics.cautious_interval(gaps):
            return interval[0] > 0
        return gaps[0] > 0 and len(gaps) >= _ALIKE_BY_LUCK


def _result(score: float, rival: float) -> float:
    return 0.5 if score == rival else float(score > rival)


def _ranks(contest: Contest) -> list[float]:
    return [sum(rival > score for rival, _ in contest) for score, _ in contest]


def _verdict(names: Sequence[str], undecided: Sequence[tuple[str, str]], seeds: int) -> list[str]:
    if not names:
        return ["No seed has been played to its end."]
    pairs = "; ".join(f"{above} and {below}" for above, below in undecided)
    doubt = f"These cannot yet be told apart: {pairs}." if undecided else "All neighbours can be told apart."
    return [f"After {seeds} seed(s), {names[0]} leads.", doubt]
