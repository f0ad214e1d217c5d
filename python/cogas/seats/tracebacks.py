"""Finds the place in a user's own code where something went wrong."""

import os
import re
import traceback
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
STANDARD_LIBRARY = Path(os.__file__).parent
PACKAGE_FOLDERS = frozenset({"site-packages", "dist-packages"})

_LIBRARIES = (f"{PACKAGE}{os.sep}", f"{STANDARD_LIBRARY}{os.sep}", "<")
_DUMPED_FRAME = re.compile(r'File "(.+)", line (\d+)')


def is_library_file(filename: str) -> bool:
    """Whether it is Python's, ours or an installed package's, rather than the user's own."""
    return filename.startswith(_LIBRARIES) or not PACKAGE_FOLDERS.isdisjoint(Path(filename).parts)


def users_line(error: BaseException) -> str | None:
    """The innermost place in the user's own code that the error passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not is_library_file(frame.filename)]
    return f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else None


def users_line_in_dump(dump: str) -> str | None:
    """The same in what `faulthandler` wrote, in the thread that it was writing from."""
    frames = _DUMPED_FRAME.findall(dump.rpartition("Current thread")[2])
    return next((f"{file}, line {line}" for file, line in frames if not is_library_file(file)), None)


def below_caller(error: BaseException) -> str:
    """The traceback from the frame that was called, down."""
    below = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, below)).rstrip()
