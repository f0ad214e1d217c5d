"""Output files, written whole or not at all."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path

from cogas.game import InputError

STORE_FILE = "episodes.sqlite"  # It marks a folder of results.

StrPath = str | os.PathLike[str]

_PROBE = bytes(1 << 20)  # A disk without room for this counts as full.


def check_writable(path: StrPath, apart_from: StrPath | None = None) -> Path:
    """Raises `InputError` now, before a long run, if `write_whole` would fail after it or replace the run's input.

    Returns the path in a form that still holds if a policy changes the current folder.
    """
    if apart_from is not None and Path(path).resolve() == Path(apart_from).resolve():
        raise InputError(f"cannot write {path}: it is the file being read")
    try:
        with _draft(path, _PROBE):
            pass
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    return Path(path).absolute()


def write_whole(path: StrPath, data: bytes) -> None:
    """Replaces the file in one step, so that a failure leaves the old one as it was."""
    try:
        with _draft(path, data) as draft:
            if draft:
                draft.replace(Path(path).resolve())
            else:
                Path(path).write_bytes(data)
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror}") from None


@contextlib.contextmanager
def _draft(path: StrPath, data: bytes) -> Iterator[Path | None]:
    """A temporary file with `data`, beside `path`; None if that is a pipe or a device, which cannot be replaced."""
    target = Path(path)
    if target.is_fifo():
        yield None
        return
    if target.exists():
        with target.open("ab", buffering=0) as existing:
            existing.write(b"")  # Fails for a folder, a read-only file and a full device.
        if not target.is_file():
            yield None
            return
    draft = target.resolve().with_name(f".cogas-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
