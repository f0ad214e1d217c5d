"""Played episodes, in one SQLite file: each is stored whole as it ends, or not at all, and for good."""

import contextlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from cogas import files
from cogas.game import InputError, parse_json
from cogas.lab.outcomes import Outcome

T = TypeVar("T")

FORMAT = 2  # Kept in SQLite's `user_version`. For format 1, see evaluation/format1.py.

_SCHEMA = (
    "CREATE TABLE about (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE episodes (key TEXT PRIMARY KEY, audited INTEGER NOT NULL, outcome TEXT NOT NULL)",
    "CREATE TABLE labels (label TEXT, number INTEGER, key TEXT NOT NULL, PRIMARY KEY (label, number))",
    "CREATE TABLE files (owner TEXT NOT NULL, path TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (owner, path))",
    f"PRAGMA user_version = {FORMAT}",
)
_BUSY_SECONDS = 5.0


class Store:
    """It keeps episodes by their setup's key, the digests of the files behind them, and what its user says of them.

    `kind` names that user, such as "evaluation".
    """

    def __init__(self, database: sqlite3.Connection, folder: files.StrPath | None) -> None:
        self.database, self.folder = database, folder
        self.name = "a temporary file" if folder is None else str(Path(folder) / files.STORE_FILE)
        self.format = int(database.execute("PRAGMA user_version").fetchone()[0])
        if self.format > FORMAT:
            raise InputError(f"{self.name} is in format {self.format}, and this cogas reads formats up to {FORMAT}")

    @classmethod
    @contextlib.contextmanager
    def for_writing(cls, folder: files.StrPath | None, kind: str) -> Iterator[Self]:
        """Starts or resumes one. With no folder, SQLite keeps it in a temporary file of its own."""
        with contextlib.ExitStack() as stack:
            if folder is not None:
                stack.enter_context(_locked(Path(folder)))
            database = stack.enter_context(_opened("" if folder is None else str(Path(folder) / files.STORE_FILE)))
            store = cls(database, folder)
            store._prepare(kind)
            # With a log, others can read meanwhile, and a commit survives a killed process with no wait for the disk.
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            try:
                yield store
            finally:
                with contextlib.suppress(sqlite3.OperationalError):  # A reader has it open.
                    database.execute(
                        "PRAGMA journal_mode = DELETE"
                    )  # One plain file, readable where it cannot be written.

    @classmethod
    @contextlib.contextmanager
    def for_reading(cls, folder: files.StrPath) -> Iterator[Self]:
        path = Path(folder) / files.STORE_FILE
        if not path.is_file():
            raise InputError(f"{folder} holds no evaluation: there is no {files.STORE_FILE}")
        with _opened(str(path)) as database:
            yield cls(database, folder)

    @property
    def kind(self) -> str:
        return "evaluation" if self.format <= 1 else self.get("kind", str) or ""

    def refusal(self, causes: Iterable[str]) -> InputError:
        return InputError(
            f"{self.folder} holds results that cannot be mixed with these: {'; '.join(causes)}. "
            f"Give another --out, or read the old ones with `cogas report {self.folder}`"
        )

    def is_empty(self) -> bool:
        return not self.database.execute("SELECT 1 FROM episodes LIMIT 1").fetchone()

    def get(self, name: str, kind: type[T]) -> T | None:
        row = self.format and self.database.execute("SELECT value FROM about WHERE name = ?", [name]).fetchone()
        return self.parse(row[0], kind) if row else None

    def put(self, name: str, value: object) -> None:
        self.database.execute("INSERT OR REPLACE INTO about VALUES (?, ?)", [name, _text(value)])

    def has(self, key: str, audited: bool) -> bool:
        return bool(
            self.database.execute("SELECT 1 FROM episodes WHERE key = ? AND audited >= ?", [key, audited]).fetchone()
        )

    def outcome(self, key: str) -> Outcome | None:
        row = self.database.execute("SELECT outcome FROM episodes WHERE key = ?", [key]).fetchone()
        return self.parse(row[0], Outcome) if row else None

    def outcomes(self) -> Iterator[Outcome]:
        return (self.parse(text, Outcome) for (text,) in self.database.execute("SELECT outcome FROM episodes"))

    def save(self, outcome: Outcome, audited: bool) -> None:
        """An episode that is played again for its counters keeps its first result, and gains them if the two agree."""
        if audited and (first := self.outcome(outcome.key)):
            gains = ("counters", "abouts", "curves") if first.scores == outcome.scores else ()
            findings = {name: getattr(outcome, name) for name in gains}
            outcome = msgspec.structs.replace(first, **findings)
        self.database.execute(
            "INSERT OR REPLACE INTO episodes VALUES (?, ?, ?)", [outcome.key, audited, _text(outcome)]
        )

    def label(self, label: str, keys: Iterable[str]) -> None:
        """Files these episodes, played or not, under a label and in this order."""
        with self._together():
            rows = [(label, number, key) for number, key in enumerate(keys)]
            self.database.executemany("INSERT OR REPLACE INTO labels VALUES (?, ?, ?)", rows)

    def labels(self) -> list[str]:
        return [label for (label,) in self.database.execute("SELECT DISTINCT label FROM labels")]

    def clear_labels(self) -> None:
        self.database.execute("DELETE FROM labels")

    def count(self, label: str) -> int:
        return int(self.database.execute("SELECT count(*) FROM labels WHERE label = ?", [label]).fetchone()[0])

    def labelled(self, label: str) -> list[tuple[int, Outcome]]:
        """The number and outcome of those that have been played."""
        query = "SELECT number, outcome FROM labels JOIN episodes USING (key) WHERE label = ? ORDER BY number"
        return [(number, self.parse(text, Outcome)) for number, text in self.database.execute(query, [label])]

    def files(self, owner: str) -> dict[str, str]:
        rows = self.database.execute("SELECT path, digest FROM files WHERE owner = ?", [_text(owner)])
        return {json.loads(path): digest for path, digest in rows}

    def add_files(self, owner: str, digests: Mapping[str, str]) -> None:
        with self._together():
            rows = [(_text(owner), _text(path), digest) for path, digest in digests.items()]
            self.database.executemany("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", rows)

    def parse(self, text: str, kind: type[T]) -> T:
        try:
            value: T = parse_json(text, kind)
        except ValueError as error:
            raise InputError(f"{self.name} is damaged: {error}") from None
        return value

    def _prepare(self, kind: str) -> None:
        if self.format == 1:
            raise self.refusal(["they were played by the code of release 0.1.0"])
        with self._together():
            if not self.format:
                for statement in _SCHEMA:
                    self.database.execute(statement)
                self.format = FORMAT
            if self.is_empty():
                for table in ("about", "labels", "files"):
                    self.database.execute(f"DELETE FROM {table}")
                self.put("kind", kind)
        if self.kind != kind:
            raise self.refusal([f"they belong to another command's {self.kind}"])

    @contextlib.contextmanager
    def _together(self) -> Iterator[None]:
        with self.database:
            self.database.execute("BEGIN IMMEDIATE")
            yield


def _text(value: Any) -> str:
    """As ASCII, since a path or a traceback need not be valid Unicode."""
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":"))


@contextlib.contextmanager
def _opened(name: str) -> Iterator[sqlite3.Connection]:
    try:
        with contextlib.closing(sqlite3.connect(name, timeout=_BUSY_SECONDS, isolation_level=None)) as database:
            database.execute("PRAGMA cache_size = 256")  # Pages.
            yield database
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise InputError(f"{name} is in use by another program") from None
        if error.sqlite_errorname in {"SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR"}:
            raise InputError(f"{name} is damaged, or is not an evaluation: {error}") from None
        raise OSError(f"cannot store results in {name or 'a temporary file'}: {error}") from None


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Against another writer. SQLite's lock on an empty file works on every platform, and goes with the process."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    files.check_writable(folder / ".lock")
    with contextlib.closing(sqlite3.connect(folder / ".lock", timeout=0.5, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise InputError(f"{folder} is in use by another command that plays") from None
        yield
