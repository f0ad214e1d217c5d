"""Opens a replay in whatever wrapper it came, going by its content and never by its name."""

import gzip
import io
import json
import posixpath
import zipfile
import zlib
from pathlib import Path
from typing import IO, Any

from cogas import files
from cogas.game import InputError

MAX_BYTES = 256 << 20  # Unpacked. The largest replays of the five games are under a tenth of this.
MAX_WRAPPERS = 4


def read(path: files.StrPath) -> bytes:
    """The replay inside a plain file, gzip, zlib or an episode bundle."""
    try:
        with Path(path).open("rb") as file:
            data = _read(file)
        for _ in range(MAX_WRAPPERS):
            data = _unwrap(data)
        return data
    except InputError as error:
        raise InputError(f"{path} {error}") from None
    except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, RuntimeError) as error:
        raise InputError(f"{path} is truncated or damaged, and cannot be unpacked: {error}") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None


def _unwrap(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        return _read(gzip.GzipFile(fileobj=io.BytesIO(data)))
    if data.startswith(b"PK\x03\x04"):
        return _from_bundle(zipfile.ZipFile(io.BytesIO(data)))
    if len(data) > 1 and data[0] & 0x8F == 8 and int.from_bytes(data[:2]) % 31 == 0:
        inflater = zlib.decompressobj()
        unpacked = _within_limit(inflater.decompress(data, MAX_BYTES + 1))
        if not inflater.eof:
            raise EOFError("the zlib stream ends early")
        return unpacked
    return data


def _from_bundle(bundle: zipfile.ZipFile) -> bytes:
    names = [name for name in bundle.namelist() if not name.endswith("/") and not name.startswith("__MACOSX/")]
    if manifests := [name for name in names if posixpath.basename(name) == "manifest.json"]:
        manifest = min(manifests, key=len)
        match parse(_read(bundle.open(manifest))):
            case {"files": {"replay": str(entry)}} if posixpath.join(posixpath.dirname(manifest), entry) in names:
                names = [posixpath.join(posixpath.dirname(manifest), entry)]
            case _:
                raise InputError("is an episode bundle with no replay in it")
    if len(names) != 1:
        raise InputError("is a zip file, but not an episode bundle: it has no manifest.json")
    return _read(bundle.open(names[0]))


def _read(file: IO[bytes] | gzip.GzipFile) -> bytes:
    return _within_limit(file.read(MAX_BYTES + 1))


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise InputError(f"is too large: the limit is {MAX_BYTES >> 20} MiB after unpacking")
    return data


def parse(data: bytes) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise InputError("is empty") from None
        if not error.doc.lstrip().startswith("{"):
            raise InputError("is not a replay: it does not hold a JSON object") from None
        cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise InputError(f"is truncated or damaged JSON: {cause}") from None
    except ValueError as error:
        raise InputError(f"is not a replay: it cannot be read as JSON text ({error})") from None
    except RecursionError:
        raise InputError("is not a replay: its JSON is nested too deeply") from None
