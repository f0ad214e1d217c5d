"""An evaluation's episodes, in one SQLite file: each is stored whole as it ends, or not at all."""

import contextlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Self, TypeVar

import msgspec

from cogas import files
from cogas.game import InputError
from cogas.lab.evaluation import digests
from cogas.lab.evaluation.records import Header, Outcome

T = TypeVar("T")

FORMAT = 1  # Kept in SQLite's `user_version`.
FILE_NAME = "episodes.sqlite"

_SCHEMA = (
    "CREATE TABLE evaluation (header TEXT NOT NULL)",
    # Seeds are text because Cogherence takes integers of any size.
    """CREATE TABLE episodes (
        seed TEXT NOT NULL, number INTEGER NOT NULL, score REAL, audited INTEGER NOT NULL, outcome TEXT NOT NULL,
        PRIMARY KEY (seed, number))""",
    f"PRAGMA user_version = {FORMAT}",
)


class Store:
    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self._database, self._name = database, name
        if (version := _version(database)) != FORMAT:
            raise InputError(f"{name} is in format {version}, and this cogas reads format {FORMAT}")
        self.header = self._parse(database.execute("SELECT header FROM evaluation").fetchone()[0], Header)

    @classmethod
    @contextlib.contextmanager
    def for_writing(cls, folder: files.StrPath | None, header: Header) -> Iterator[Self]:
        """Starts or resumes an evaluation. With no folder, SQLite keeps it in a temporary file of its own."""
        name = "" if folder is None else _writable_file(Path(folder))
        with _opened(name) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
            _prepare(database, header)
            store = cls(database, name)
            if changes := _changes(store.header, header) or store._changed_files():
                raise InputError(
                    f"{folder} holds results that cannot be mixed with these: {'; '.join(changes)}. "
                    f"Give another --out, or read the old ones with `cogas report {folder}`"
                )
            database.execute("COMMIT")
            # With a log, a commit survives a killed process without waiting for the disk.
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            try:
                yield store
            finally:
                database.execute(
                    "PRAGMA journal_mode = DELETE"
                )  # One plain file again, readable where it cannot be written.

    @classmethod
    @contextlib.contextmanager
    def for_reading(cls, folder: files.StrPath) -> Iterator[Self]:
        path = Path(folder) / FILE_NAME
        if not path.is_file():
            raise InputError(f"{folder} holds no evaluation: there is no {FILE_NAME}")
        with _opened(str(path)) as database:
            yield cls(database, str(path))

    def save(self, outcome: Outcome, audited: bool) -> None:
        job, text = outcome.job, json.dumps(msgspec.to_builtins(outcome))
        row = str(job.seed), job.number, outcome.score, audited, text
        self._database.execute("INSERT OR REPLACE INTO episodes VALUES (?, ?, ?, ?, ?)", row)

    def played(self, seed: int, audited: bool) -> set[int]:
        """The numbers of the seed's jobs that need not be played again."""
        rows = self._database.execute(
            "SELECT number FROM episodes WHERE seed = ? AND audited >= ?", [str(seed), audited]
        )
        return {number for (number,) in rows}

    def outcomes(self, seed: int) -> list[Outcome]:
        rows = self._database.execute("SELECT outcome FROM episodes WHERE seed = ? ORDER BY number", [str(seed)])
        return [self._parse(text, Outcome) for (text,) in rows]

    def seeds(self) -> list[int]:
        return sorted(int(seed) for (seed,) in self._database.execute("SELECT DISTINCT seed FROM episodes"))

    def _changed_files(self) -> list[str]:
        ran = self._database.execute("SELECT DISTINCT key, value FROM episodes, json_each(outcome, '$.code')")
        return [f"{path} has changed" for path, digest in ran if digests.of_file(path) not in {digest, None}]

    def _parse(self, text: str, kind: type[T]) -> T:
        try:
            return msgspec.convert(json.loads(text), kind)
        except ValueError as error:
            raise InputError(f"{self._name} is damaged: {error}") from None


@contextlib.contextmanager
def _opened(name: str) -> Iterator[sqlite3.Connection]:
    try:
        with contextlib.closing(sqlite3.connect(name, timeout=0.5, isolation_level=None)) as database:
            database.execute("PRAGMA cache_size = 64")  # Pages. Only the newest rows are ever read again.
            yield database
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise InputError(f"{name} is in use by another evaluation") from None
        if error.sqlite_errorname in {"SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR"}:
            raise InputError(f"{name} is damaged, or is not an evaluation: {error}") from None
        raise OSError(f"cannot store results in {name or 'a temporary file'}: {error}") from None


def _prepare(database: sqlite3.Connection, header: Header) -> None:
    """Drops the episodes that did not finish, to be tried again. With none left, the store starts under `header`."""
    if not _version(database):
        for statement in _SCHEMA:
            database.execute(statement)
    if _version(database) == FORMAT:
        database.execute("DELETE FROM episodes WHERE score IS NULL")
        if not database.execute("SELECT 1 FROM episodes").fetchone():
            database.execute("DELETE FROM evaluation")
            database.execute("INSERT INTO evaluation VALUES (?)", [json.dumps(msgspec.to_builtins(header))])


def _writable_file(folder: Path) -> str:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    files.check_writable(folder / FILE_NAME)
    return str(folder / FILE_NAME)


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _changes(stored: Header, wanted: Header) -> list[str]:
    old, new = (
        {name: getattr(header, name) for name in ("game", "candidate", "baseline", "fields", "seats", "mates", "late")}
        | {"variant": header.variant, **header.settings}
        for header in (stored, wanted)
    )
    if changes := [f"{name} was {old[name]}, not {new[name]}" for name in old if new.get(name, old[name]) != old[name]]:
        return changes
    names = [name for name in stored.code | wanted.code if stored.code.get(name) != wanted.code.get(name)]
    return [f"the code of {name} has changed" for name in names]
