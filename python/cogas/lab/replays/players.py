"""Compares the players of many audited replays. A side's score and counters count for each player that sat in it.

Only replays of one game and one number of sides are compared: the others are different contests.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import StatisticsError, correlation, fmean

from msgspec import Struct

from cogas.lab.replays.auditing import Audit
from cogas.lab.statistics import all_equal, interval

LEAST_GAMES = 3  # For a correlation.

Pair = tuple[float, float]  # A side's count and its score.


class Player(Struct):
    game: str
    sides: int
    player: str
    games: int
    mean: float  # Of its sides' scores. Every mean here is taken game by game, over what is known.
    ci95: tuple[float, float] | None
    first_rate: float | None  # Its sides' share of first places, with ties split. None in games of one side.
    counters: dict[str, float]  # Of its sides.
    seat_counters: dict[str, float]  # Of its own seats.


class Sign(Struct):
    """How a counter goes with the score: between the sides of a game or, where there is only one, between games."""

    game: str
    sides: int
    counter: str
    correlation: float
    games: int
    about: str


def contests(audits: Iterable[Audit]) -> dict[tuple[str, int], list[Audit]]:
    """By game and number of sides, in that order."""
    groups = defaultdict(list)
    for audit in audits:
        groups[audit.game, len(audit.sides)].append(audit)
    return dict(sorted(groups.items()))


def compare_players(audits: Iterable[Audit]) -> list[Player]:
    """By contest, and then best first."""
    players = []
    for group in contests(audits).values():
        played = defaultdict(list)
        for audit in group:
            for name in dict.fromkeys(audit.players):
                played[name].append(audit)
        players += sorted((_player(name, games) for name, games in played.items()), key=lambda player: -player.mean)
    return players


def _player(name: str, games: Sequence[Audit]) -> Player:
    scores, firsts = [], []
    by_side, by_seat = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    for audit in games:
        seats, sides = audit.seats_of(name), audit.sides_of(name)
        scores.append(fmean(audit.side_scores[side] for side in sides))
        if winners := audit.winners():
            firsts.append(fmean((side in winners) / len(winners) for side in sides))
        for label, counter in audit.counters.items():
            for means, values, own in ((by_side, counter.sides, sides), (by_seat, counter.seats, seats)):
                if values and (known := [value for each in own if (value := values[each]) is not None]):
                    means[label].append(fmean(known))
    return Player(
        game=games[0].game,
        sides=len(games[0].sides),
        player=name,
        games=len(games),
        mean=fmean(scores),
        ci95=interval(scores),
        first_rate=fmean(firsts) if firsts else None,
        counters={label: fmean(means) for label, means in by_side.items()},
        seat_counters={label: fmean(means) for label, means in by_seat.items()},
    )


def signs_of_winning(audits: Iterable[Audit]) -> list[Sign]:
    """By contest, and then the strongest first."""
    signs = []
    for (game, sides), group in contests(audits).items():
        found = []
        for label, about in {label: each.about for audit in group for label, each in audit.counters.items()}.items():
            peers = _peers(group, label)
            games = len(peers) if sides > 1 else sum(map(len, peers))
            if games >= LEAST_GAMES and (strength := _correlation(peers)) is not None:
                found.append(Sign(game, sides, label, strength, games, about))
        signs += sorted(found, key=lambda sign: -abs(sign.correlation))
    return signs


def _peers(audits: Sequence[Audit], label: str) -> list[list[Pair]]:
    """The sides of one game, or lone sides of equally long games: nearly every count grows with the length."""
    groups = defaultdict[int, list[Pair]](list)
    for number, audit in enumerate(audits):
        if counter := audit.counters.get(label):
            pairs = zip(counter.sides, audit.side_scores, strict=True)
            key = number if len(audit.sides) > 1 else audit.steps
            groups[key] += [(value, score) for value, score in pairs if value is not None]
    return [group for group in groups.values() if len(group) > 1]


def _correlation(groups: Sequence[list[Pair]]) -> float | None:
    """Each pair is measured from its group's mean, which takes the map's luck out."""
    deviations: tuple[list[float], list[float]] = [], []
    for group in groups:
        for values, into in zip(zip(*group, strict=True), deviations, strict=True):
            middle = fmean(values)
            into += [0.0] * len(values) if all_equal(values) else [value - middle for value in values]
    try:
        return correlation(*deviations)
    except StatisticsError:  # One of the two never varies.
        return None
