"""Audits a replay of any game."""

from collections.abc import Sequence

from msgspec import Struct, structs

from cogas.game import Counter, Curve, Findings, InputError
from cogas.lab.replays.opening import Source, source_of
from cogas.registry import AnyGame

LARGEST_SCORE = 1e100  # So that sums and squares of scores are finite.


class Audit(Struct, kw_only=True):
    game: str
    verified: bool | None  # Whether all that the replay records came out again; None where that cannot be tried.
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
            True: "Verified: playing it again gives all that was recorded.",
            False: "NOT verified: playing it again does not give what was recorded.",
            None: "Not checked: this replay cannot be played again here, or has nothing to check.",
        }[self.verified]

    def side_names(self) -> list[str]:
        return [", ".join(dict.fromkeys(self.players[seat] for seat in side)) for side in self.sides]

    def seats_of(self, player: str) -> list[int]:
        return [seat for seat, name in enumerate(self.players) if name == player]

    def sides_of(self, player: str) -> list[int]:
        return [side for side, seats in enumerate(self.sides) if any(self.players[seat] == player for seat in seats)]

    def winners(self) -> list[int]:
        """The sides with the best score. A game of one side has none."""
        best = max(self.side_scores)
        return [side for side, score in enumerate(self.side_scores) if score == best and len(self.sides) > 1]


def audit_source(source: Source) -> Audit:
    with source.blamed("audit"):
        found = source.game.audit(source.document)
        for seat, score in enumerate(found.scores):
            if not abs(score) < LARGEST_SCORE:
                raise InputError(f"seat {seat} has the score {score}, so it is damaged")
    side_scores = [source.game.side_score([found.scores[seat] for seat in side]) for side in found.sides]
    return Audit(game=source.game.name, side_scores=side_scores, **structs.asdict(found))


def audit_bytes(game: AnyGame, replay: bytes) -> Findings:
    """Audits what one of the game's engines has written."""
    return game.audit(source_of(game, replay).document)
