"""Audits many replays on all cores."""

import multiprocessing
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from msgspec import Struct

from cogas import files
from cogas.game import InputError, dump_json
from cogas.lab.replays import notes
from cogas.lab.replays.auditing import Audit, audit_source
from cogas.lab.replays.opening import open_replay
from cogas.lab.replays.players import Player, Sign, compare_players, signs_of_winning
from cogas.seats import system


class Unreadable(Struct):
    path: str
    error: str


class Survey(Struct):
    paths: list[str]  # Of `replays`.
    replays: list[Audit]
    unreadable: list[Unreadable]
    copies: dict[str, str]  # The path of each replay that repeats an earlier one, and of that one.
    players: list[Player]
    winning: list[Sign]

    def compared(self) -> list[Audit]:
        """The replays that `players` and `winning` rest on."""
        audits = zip(self.paths, self.replays, strict=True)
        return [audit for path, audit in audits if audit.verified is not False and path not in self.copies]


def survey(paths: Sequence[files.StrPath], apart_from: files.StrPath | None = None) -> Survey:
    """Raises `InputError` only if no replay can be read."""
    found = replay_files(paths, apart_from)
    results = list(zip(found, _on_all_cores(found), strict=True))
    read = {path: result for path, result in results if isinstance(result, Audit)}
    unreadable = [Unreadable(path, result) for path, result in results if isinstance(result, str)]
    if not read:
        raise InputError(f"no replay could be read: {unreadable[0].error}")
    result = Survey(list(read), list(read.values()), unreadable, _copies(read), [], [])
    result.players, result.winning = compare_players(result.compared()), signs_of_winning(result.compared())
    return result


def _copies(audits: Mapping[str, Audit]) -> dict[str, str]:
    """Told by their audits, so that a bundle and the replay from it are one game."""
    firsts: dict[str, str] = {}
    originals = {path: firsts.setdefault(dump_json(audit), path) for path, audit in audits.items()}
    return {path: original for path, original in originals.items() if path != original}


def replay_files(paths: Sequence[files.StrPath], apart_from: files.StrPath | None = None) -> list[str]:
    """The files that are named, and those in the folders at any depth, each once. Not hidden ones or notes."""
    found: dict[Path, str] = {}
    for path in map(Path, paths):
        for file in _files_in(path) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), str(file))
    if apart_from is not None:
        found.pop(Path(apart_from).resolve(), None)
    if not found:
        raise InputError(f"there are no files in {', '.join(map(str, paths))}")
    return list(found.values())


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
        if path.is_file() and not hidden and path.suffix != notes.SUFFIX:
            yield path


def _on_all_cores(paths: Sequence[str]) -> list[Audit | str]:
    first, rest = _audit(paths[0]), paths[1:]  # Forked workers then start with the game's code imported.
    workers = min(system.cores(), len(rest) // 2)
    if workers < 2:
        return [first, *map(_audit, rest)]
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(workers, context, _leave_signals_to_the_parent)
    try:
        return [first, *pool.map(_audit, rest)]
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_signals_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _audit(path: str) -> Audit | str:
    try:
        return audit_source(open_replay(path))
    except InputError as error:
        return str(error)
    except Exception as error:  # One file must not cost the others.
        return f"cannot audit {path}: {type(error).__name__}: {error}"
