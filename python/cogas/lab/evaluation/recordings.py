"""Evaluating a candidate in a player's seats of recorded games, against that player's recorded scores."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from cogas import files
from cogas.game import InputError
from cogas.lab.evaluation.records import Header, RecordedGame, Trial
from cogas.lab.outcomes import Outcome, add_findings, key_of
from cogas.lab.pool import Pool
from cogas.lab.replays.folders import Unreadable, replay_files
from cogas.lab.replays.resuming import RECORDED_RECIPE, Start
from cogas.lab.setup import RECORDED, Setup
from cogas.lab.store import Store
from cogas.registry import AnyGame, changed_settings
from cogas.seats.recipe import Recipe

LISTED_PLAYERS = 20
MIXED_RULES = "The replays were not all played under the same rules, and the means mix them."


class _Found(NamedTuple):
    game: RecordedGame
    setup: Setup  # With the candidate in the player's seats.
    outcome: Outcome  # As it was recorded.


class Recordings:
    """The verified replays of one game in which a player sat. Each counts as a seed does, and each once."""

    def __init__(
        self, game: AnyGame, path: files.StrPath, candidate: Recipe, player: str | None, at: int, *, audited: bool
    ) -> None:
        self._game, self._candidate, self._player, self._at, self._audited = game, candidate, player, at, audited
        self._found: dict[str, _Found] = {}
        self._players: dict[str, None] = {}
        self._skipped: list[Unreadable] = []
        for file in replay_files([path]):
            try:
                self._read(file)
            except InputError as error:
                self._skipped.append(Unreadable(file, str(error)))
        if not self._found:
            raise InputError(self._why_none(path))

    def header(self) -> Header:
        """Of the rules, it names only what all the replays have in common."""
        first, *rest = (each.outcome for each in self._found.values())
        common = {
            key: value for key, value in first.settings.items() if all(e.settings.get(key) == value for e in rest)
        }
        mixed = any((each.variant, each.settings) != (first.variant, first.settings) for each in rest)
        return Header(
            game=self._game.name,
            variant=" or ".join(dict.fromkeys(each.variant for each in (first, *rest))),
            settings=common,
            changed_settings=common,
            late=0.0,
            candidate=self._candidate.name,
            baseline=f"{self._player}, as recorded",
            fields=[f"recorded rivals from tick {self._at}"],
            seats=None,
            mates=None,
            caveat=f"{MIXED_RULES * mixed} {self._game.caveat}".strip(),
            recorded=[each.game for each in self._found.values()],
            skipped=self._skipped,
        )

    def trials(self, pool: Pool, store: Store) -> Iterator[tuple[int, list[Trial]]]:
        """Plays each game, and gives its seed and trials. The store gets the recorded outcomes too."""
        header = self.header()

        def setups() -> Iterator[Setup]:
            for game, setup, recorded in self._found.values():
                store.save(recorded, self._audited)
                store.label(game.label, [key_of(setup), recorded.key] * len(game.sides))
                yield setup

        pool.progress.expect(len(self._found))
        for (game, _, recorded), played in zip(self._found.values(), pool.play(setups()), strict=True):
            yield game.seed, game.trials(header, enumerate([played, recorded] * len(game.sides)), audited=self._audited)

    def _read(self, file: str) -> None:
        start = Start(self._game, file, self._at)
        found = start.replay.audit
        self._players |= dict.fromkeys(found.players)
        if self._player is None or self._player not in found.players:
            return
        if earlier := self._found.get(start.digest):
            raise InputError(f"{file} is the same game as {earlier.game.path}")
        if found.verified is False:
            raise InputError(f"{file} does not verify, so its recorded scores are no baseline")
        setup = start.setup([self._candidate if name == self._player else RECORDED_RECIPE for name in found.players])
        if found.verified is None:  # It may be cut short, and the candidate would then play for longer.
            raise InputError(f"{file} records no results, so it gives no baseline")
        outcome = Outcome(
            key=f"{RECORDED} {start.digest}",
            game=setup.game,
            variant=setup.variant,
            settings=msgspec.to_builtins(
                changed_settings(setup.game, setup.variant, msgspec.structs.asdict(setup.settings))
            ),
            seed=setup.seed,
            players=[RECORDED] * len(found.players),
            sides=[list(side) for side in found.sides],
            scores=list(found.scores),
            side_scores=found.side_scores,
            fallbacks=_fallbacks(found.counters["fallbacks"].seats if "fallbacks" in found.counters else None, setup),
            start=(file, self._at),
        )
        if self._audited:
            add_findings(outcome, found.counters, found.curves, start.replay.notebook.labels())
        game = RecordedGame(file, start.digest, setup.seed, found.sides_of(self._player))
        self._found[start.digest] = _Found(game, setup, outcome)
        start.put_away()

    def _why_none(self, path: files.StrPath) -> str:
        if not self._players or self._player in self._players:
            return f"no replay in {path} can be played on: {self._skipped[-1].error}"
        names = ", ".join(map(repr, list(self._players)[:LISTED_PLAYERS])) + ", ..." * (
            len(self._players) > LISTED_PLAYERS
        )
        problem = (
            "name the player whose seats the candidate takes" if self._player is None else f"{self._player!r} never sat"
        )
        return f"{problem}: the players in {path} are {names}"


def _fallbacks(counts: Sequence[float | None] | None, setup: Setup) -> list[int]:
    """Not every game's replay tells of them."""
    return [int(count or 0) for count in counts or [0] * len(setup.lineup)]
