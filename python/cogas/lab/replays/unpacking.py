"""The wrappers of a replay. One is opened by its content, and never by its name."""

import gzip
import io
import json
import posixpath
import zipfile
import zlib
from pathlib import Path
from typing import IO, Any

from cogas import files
from cogas.game import InputError, parse_json

MAX_BYTES = 256 << 20  # Unpacked. The largest replays of the five games are under a tenth of this.
MAX_WRAPPERS = 4
# Parsed JSON can take thirty times its size, so its marks are counted first. The largest replays have a fifth as many.
MAX_BRACKETS = 4_000_000
MAX_COMMAS = 16_000_000

_CHUNK = 1 << 20


def read(path: files.StrPath) -> bytes:
    """The replay inside a plain file, gzip, zlib or an episode bundle."""
    try:
        with Path(path).open("rb") as file:
            return unwrapped(_read(file, MAX_BYTES), MAX_BYTES)
    except InputError as error:
        raise InputError(f"{path} {error}") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None


def unwrapped(data: bytes, limit: int) -> bytes:
    """The message of its `InputError`, as of `parse`'s, goes on from the file's name."""
    try:
        for _ in range(MAX_WRAPPERS):
            data = _unwrap(data, limit)
    except (EOFError, zlib.error, OSError, zipfile.BadZipFile, RuntimeError) as error:
        raise InputError(f"is truncated or damaged, and cannot be unpacked: {error}") from None
    return _within(data, limit)


def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6, mtime=0)


def packed_for(path: files.StrPath, data: bytes) -> bytes:
    """As the games' viewers expect of the name: gzip for `.gz`, zlib for `.z`."""
    suffix = Path(path).suffix
    return gzipped(data) if suffix == ".gz" else zlib.compress(data) if suffix == ".z" else data


def _unwrap(data: bytes, limit: int) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        return _read(gzip.GzipFile(fileobj=io.BytesIO(data)), limit)
    if data.startswith(b"PK\x03\x04"):
        return _from_bundle(zipfile.ZipFile(io.BytesIO(data)), limit)
    if len(data) > 1 and data[0] & 0x8F == 8 and int.from_bytes(data[:2]) % 31 == 0:
        inflater = zlib.decompressobj()
        unpacked = _within(inflater.decompress(data, limit + 1), limit)
        if not inflater.eof:
            raise EOFError("the zlib stream ends early")
        return unpacked
    return data


def _from_bundle(bundle: zipfile.ZipFile, limit: int) -> bytes:
    names = [name for name in bundle.namelist() if not name.endswith("/") and not name.startswith("__MACOSX/")]
    if manifests := [name for name in names if posixpath.basename(name) == "manifest.json"]:
        manifest = min(manifests, key=len)
        match parse(_read(bundle.open(manifest), limit)):
            case {"files": {"replay": str(entry)}} if posixpath.join(posixpath.dirname(manifest), entry) in names:
                names = [posixpath.join(posixpath.dirname(manifest), entry)]
            case _:
                raise InputError("is an episode bundle with no replay in it")
    if len(names) != 1:
        raise InputError("is a zip file, but not an episode bundle: it has no manifest.json")
    return _read(bundle.open(names[0]), limit)


def _read(file: IO[bytes] | gzip.GzipFile, limit: int) -> bytes:
    data = io.BytesIO()
    while data.tell() <= limit and (chunk := file.read(_CHUNK)):
        data.write(chunk)
    return _within(data.getvalue(), limit)


def _within(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        raise InputError(f"is too large: the limit is {limit >> 20} MiB after unpacking")
    return data


def parse(data: bytes) -> Any:
    if data.count(b"[") + data.count(b"{") > MAX_BRACKETS or data.count(b",") > MAX_COMMAS:
        raise InputError(f"is too large: the limits are {MAX_BRACKETS:,} lists and objects, and {MAX_COMMAS:,} values")
    try:
        return parse_json(data)
    except MemoryError:
        raise InputError("is too large for the memory that is left") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise InputError("is empty") from None
        if not error.doc.lstrip().startswith("{"):
            raise InputError("is not a replay: it does not hold a JSON object") from None
        cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise InputError(f"is truncated or damaged JSON: {cause}") from None
    except ValueError as error:
        raise InputError(f"is not a replay: it cannot be read as JSON text ({error})") from None
