"""A seat's record of one game: a zip that the league stores, and that `cogas profile --frames` plays again.

`seat.json` is a `Summary`. Each line of `frames.jsonl` is an `Entry`: a frame that came in, or what went out then.
"""

import io
import threading
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from cogas import files
from cogas.game import InputError, dump_json, parse_json
from cogas.net.player import Exchange
from cogas.net.redaction import Redactor
from cogas.net.timings import Timings
from cogas.seats.seat import to_stderr

T = TypeVar("T")

FORMAT = 1
MAX_PACKED_BYTES = 32 << 20  # Later frames are left out, so that the seat stays within its memory.
MAX_UNPACKED_BYTES = 2 << 30
UPLOAD_SECONDS = 15.0


class Summary(msgspec.Struct):
    format: int
    game: str
    policy: str
    timings: Timings
    seed: int = 0  # What `seat_seed()` gave the policy.


class Entry(msgspec.Struct, omit_defaults=True):
    received: str | None = None
    sent: list[str] | None = None
    notes: list[dict[str, Any]] = []  # Each a `label` and `values`, noted since the last frames were sent.


class Recorder:
    def __init__(self, redact: Redactor) -> None:
        self._redact = redact
        self._buffer = io.BytesIO()
        self._zip = zipfile.ZipFile(self._buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        self._frames = self._zip.open("frames.jsonl", "w", force_zip64=True)
        self._unpacked = 0

    def add(self, exchange: Exchange) -> None:
        for frame in exchange.received:
            self._write({"received": frame if isinstance(frame, str) else frame.decode(errors="replace")})
        notes = {"notes": [note._asdict() for note in exchange.notes]} if exchange.notes else {}
        self._write({"sent": exchange.sent, **notes})

    def close(self, summary: Summary) -> bytes:
        self._frames.close()
        texts = {name: self._redacted(getattr(summary.timings, name)) for name in ("mismatches", "error", "failure")}
        timings = replace(summary.timings, **texts)
        self._zip.writestr(
            "seat.json", dump_json(replace(summary, policy=self._redact(summary.policy), timings=timings))
        )
        self._zip.close()
        return self._buffer.getvalue()

    def _redacted(self, value: Any) -> Any:
        """Text by text, since a token may look like a number."""
        if isinstance(value, dict):
            return {self._redacted(key): self._redacted(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self._redacted(each) for each in value]
        return self._redact(value) if isinstance(value, str) else value

    def _write(self, entry: dict[str, object]) -> None:
        if self._buffer.tell() < MAX_PACKED_BYTES and self._unpacked < MAX_UNPACKED_BYTES // 2:
            self._unpacked += self._frames.write(
                dump_json({key: self._redacted(each) for key, each in entry.items()}).encode() + b"\n"
            )


def store(url: str, data: bytes, seconds: float) -> None:
    """Writes a `file:` URL, and PUTs to any other. A failure is logged, and never fails the game."""

    def attempt() -> None:
        try:
            _store(url, data)
        except Exception as error:
            to_stderr(f"The artifact was not stored: {error}")

    upload = threading.Thread(target=attempt, daemon=True)
    upload.start()
    upload.join(min(seconds, UPLOAD_SECONDS))
    if upload.is_alive():
        to_stderr("The artifact was not stored in time.")


def _store(url: str, data: bytes) -> None:
    import urllib.request

    parts = urlsplit(url)
    if parts.scheme == "file":
        path = Path(urllib.request.url2pathname(parts.path))
        path.parent.mkdir(parents=True, exist_ok=True)
        files.write_whole(path, data)
    else:
        request = urllib.request.Request(url, data, {"Content-Type": "application/zip"}, method="PUT")
        urllib.request.urlopen(request).close()


class Artifact:
    """A stored record. Whatever is wrong with the file is an `InputError`."""

    def __init__(self, path: files.StrPath) -> None:
        self._path = path
        summary = b"".join(self._lines("seat.json"))
        if (version := self._parse(summary, dict).get("format")) != FORMAT:
            raise InputError(f"{path} is in format {version!r}, and this cogas reads format {FORMAT}")
        self.summary = self._parse(summary, Summary)

    def entries(self) -> Iterator[Entry]:
        return (self._parse(line, Entry) for line in self._lines("frames.jsonl"))

    def _lines(self, name: str) -> Iterator[bytes]:
        try:
            with zipfile.ZipFile(self._path) as archive:
                if name not in archive.namelist():
                    raise InputError(f"{self._path} was not written by `cogas play`: it holds no {name}")
                if archive.getinfo(name).file_size > MAX_UNPACKED_BYTES:
                    raise InputError(f"{self._path} is too large: the limit is {MAX_UNPACKED_BYTES >> 30} GiB unpacked")
                with archive.open(name) as member:
                    yield from member
        except OSError as error:
            raise InputError(f"cannot read {self._path}: {error.strerror or error}") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise InputError(f"{self._path} is not a whole artifact: {error}") from None

    def _parse(self, data: bytes, kind: type[T]) -> T:
        try:
            parsed: T = parse_json(data, kind)
            return parsed
        except ValueError as error:
            raise InputError(f"{self._path} is damaged: {error}") from None
