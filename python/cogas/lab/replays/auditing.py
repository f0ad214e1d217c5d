"""Audits a replay of any game."""

from collections.abc import Sequence

from msgspec import Struct

from cogas import files
from cogas.game import Counter, Curve, Findings, InputError
from cogas.lab.replays import unpacking
from cogas.registry import GAMES, AnyGame, find_game


class Audit(Struct, kw_only=True):
    game: str
    verified: bool | None  # Whether playing it again gave the recorded scores; None where that cannot be tried.
    seed: int | None
    steps: int
    sides: Sequence[Sequence[int]]
    players: Sequence[str]  # Per seat.
    scores: Sequence[float]  # Per seat, as recorded.
    side_scores: list[float]
    counters: dict[str, Counter]
    curves: dict[str, Curve]
    notes: list[str]

    @property
    def verdict(self) -> str:
        return {
            True: "Verified: playing it again gives the recorded scores.",
            False: "NOT verified: playing it again does not give what was recorded.",
            None: "Not checked: this replay cannot be played again here.",
        }[self.verified]

    def side_names(self) -> list[str]:
        return [", ".join(dict.fromkeys(self.players[seat] for seat in side)) for side in self.sides]


def audit(replay: files.StrPath, *, html: files.StrPath | None = None) -> Audit:
    """Recognises the game, plays the replay again, checks the recorded scores and counts what happened."""
    if html is not None:
        files.check_writable(html, apart_from=replay)
    game, document = _recognise(replay)
    try:
        found = game.audit(document, html is not None)
    except ValueError as error:
        raise InputError(f"cannot audit {replay} as {game.name}: {error}") from None
    result = Audit(
        game=game.name,
        verified=found.verified,
        seed=found.seed,
        steps=found.steps,
        sides=found.sides,
        players=found.players,
        scores=found.scores,
        side_scores=[game.side_score([found.scores[seat] for seat in side]) for side in found.sides],
        counters=found.counters,
        curves=found.curves,
        notes=found.notes,
    )
    if html is not None:
        from cogas.lab import pages

        files.write_whole(html, pages.audit_page(game.title, result, found))
    return result


def audit_bytes(game: AnyGame, replay: bytes) -> Findings:
    """Audits what one of the game's engines has written."""
    return game.audit(replay if replay.startswith(game.signatures) else unpacking.parse(replay), False)


def _recognise(path: files.StrPath) -> tuple[AnyGame, object]:
    data = unpacking.read(path)
    games = [find_game(name) for name in GAMES]
    for game in games:
        if data.startswith(game.signatures):
            return game, data
    try:
        document = unpacking.parse(data)
    except InputError as error:
        raise InputError(f"{path} {error}") from None
    if isinstance(document, dict):
        for game in games:
            if game.recognises(document):
                return game, document
    raise InputError(f"{path} is JSON, but not a replay of {', '.join(GAMES)}")
