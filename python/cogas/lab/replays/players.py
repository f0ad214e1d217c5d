"""Compares the players of many audited replays. A side's score and counters count for each player that sat in it."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import StatisticsError, correlation, fmean

from msgspec import Struct

from cogas.lab.replays.auditing import Audit
from cogas.lab.statistics import all_equal, interval

LEAST_GAMES = 3  # For a correlation.


class Player(Struct):
    game: str
    player: str
    games: int
    mean: float  # Of its sides' scores, game by game.
    ci95: tuple[float, float] | None
    first_rate: float | None  # Its sides' share of first places, with ties split. None in games of one side.
    counters: dict[str, float]  # Means, over the sides for which they are known.


class Sign(Struct):
    """How a counter goes with the score: between the sides of a game or, where there is only one, between games."""

    game: str
    counter: str
    correlation: float
    games: int
    about: str


def compare_players(audits: Sequence[Audit]) -> list[Player]:
    """By game, and then best first."""
    played: dict[tuple[str, str], list[tuple[Audit, list[int]]]] = defaultdict(list)
    for audit in audits:
        for name in dict.fromkeys(audit.players):
            sides = [side for side, seats in enumerate(audit.sides) if any(audit.players[s] == name for s in seats)]
            played[audit.game, name].append((audit, sides))
    players = [_player(game, name, games) for (game, name), games in played.items()]
    return sorted(players, key=lambda player: (player.game, -player.mean))


def _player(game: str, name: str, games: Sequence[tuple[Audit, list[int]]]) -> Player:
    scores = [fmean(audit.side_scores[side] for side in sides) for audit, sides in games]
    firsts, counts = [], defaultdict[str, list[float]](list)
    for audit, sides in games:
        if winners := audit.winners():
            firsts.append(fmean((side in winners) / len(winners) for side in sides))
        for counter_name, counter in audit.counters.items():
            counts[counter_name] += [value for side in sides if (value := counter.sides[side]) is not None]
    counters = {counter_name: fmean(values) for counter_name, values in counts.items() if values}
    return Player(game, name, len(games), fmean(scores), interval(scores), fmean(firsts) if firsts else None, counters)


def signs_of_winning(audits: Sequence[Audit]) -> list[Sign]:
    """By game, and then the strongest first."""
    games: dict[tuple[str, str], list[list[tuple[float, float]]]] = defaultdict(list)
    abouts = {}
    for audit in audits:
        for name, counter in audit.counters.items():
            pairs = zip(counter.sides, audit.side_scores, strict=True)
            if len(known := [(value, score) for value, score in pairs if value is not None]) >= min(
                len(audit.sides), 2
            ):
                games[audit.game, name].append(known)
                abouts[audit.game, name] = counter.about
    signs = []
    for key, groups in games.items():
        if len(groups) >= LEAST_GAMES and (strength := _correlation(groups)) is not None:
            signs.append(Sign(*key, strength, len(groups), abouts[key]))
    return sorted(signs, key=lambda sign: (sign.game, -abs(sign.correlation)))


def _correlation(games: Sequence[list[tuple[float, float]]]) -> float | None:
    """Each pair is measured from its game's mean, which takes the map's luck out. Lone sides form one group."""
    groups = [game for game in games if len(game) > 1] + [[game[0] for game in games if len(game) == 1]]
    deviations: tuple[list[float], list[float]] = [], []
    for group in groups:
        for values, into in zip(zip(*group, strict=True), deviations, strict=False):
            middle = fmean(values)
            into += [0.0] * len(values) if all_equal(values) else [value - middle for value in values]
    try:
        return correlation(*deviations)
    except StatisticsError:  # One of the two never varies.
        return None
