"""A seat's record of one game: a zip that the league stores, and that `cogas profile --frames` plays again.

`seat.json` is a `Summary`. Each line of `frames.jsonl` is an `Entry`: a frame that came in, or what went out then.
"""

import io
import json
import urllib.request
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec

from cogas import files
from cogas.game import InputError
from cogas.net.redaction import Redactor
from cogas.net.timings import Timings

T = TypeVar("T")

FORMAT = 1
MAX_PACKED_BYTES = 32 << 20  # Later frames are left out, so that the seat stays within its memory.
MAX_UNPACKED_BYTES = 2 << 30
UPLOAD_SECONDS = 10.0


class Summary(msgspec.Struct):
    format: int
    game: str
    policy: str
    timings: Timings


class Entry(msgspec.Struct, omit_defaults=True):
    received: str | None = None
    sent: list[str] | None = None


class Recorder:
    def __init__(self, redact: Redactor) -> None:
        self._redact = redact
        self._buffer = io.BytesIO()
        self._zip = zipfile.ZipFile(self._buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        self._frames = self._zip.open("frames.jsonl", "w", force_zip64=True)
        self._unpacked = 0

    def exchange(self, received: list[str | bytes], sent: list[str]) -> None:
        for frame in received:
            text = frame if isinstance(frame, str) else frame.decode(errors="replace")
            self._write({"received": self._redact.known(text)})
        self._write({"sent": [self._redact.known(frame) for frame in sent]})

    def close(self, game: str, policy: str, timings: Timings) -> bytes:
        self._frames.close()
        self._zip.writestr("seat.json", msgspec.json.encode(Summary(FORMAT, game, self._redact(policy), timings)))
        self._zip.close()
        return self._buffer.getvalue()

    def _write(self, entry: dict[str, object]) -> None:
        if self._buffer.tell() < MAX_PACKED_BYTES and self._unpacked < MAX_UNPACKED_BYTES // 2:
            self._unpacked += self._frames.write(json.dumps(entry).encode() + b"\n")


def store(url: str, data: bytes) -> None:
    """Writes a `file:` URL, and PUTs to any other."""
    parts = urlsplit(url)
    if parts.scheme == "file":
        path = Path(urllib.request.url2pathname(parts.path))
        path.parent.mkdir(parents=True, exist_ok=True)
        files.write_whole(path, data)
    else:
        request = urllib.request.Request(url, data, {"Content-Type": "application/zip"}, method="PUT")
        urllib.request.urlopen(request, timeout=UPLOAD_SECONDS).close()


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
            return msgspec.convert(json.loads(data), kind)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{self._path} is damaged: {error}") from None
