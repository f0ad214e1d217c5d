"""Sends a class that was given in Python to the workers, as it is in the caller's memory."""

import contextlib
import hashlib
import inspect
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle
from msgspec import Struct

from cogas.registry import place_of
from cogas.seats.recipe import Factory, Pickled
from cogas.seats.seat import to_stderr
from cogas.seats.tracebacks import is_library_file

MAX_BYTES = 4 << 20  # It goes with every episode.
_CLASS_ID = re.compile(rb"\x8c\x20[0-9a-f]{32}")  # cloudpickle draws one for each class in each process.


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        by_name = isinstance(value, type) and issubclass(value, Struct)  # One cannot be built from its attributes.
        return NotImplemented if by_name else super().reducer_override(value)


class _Steady(_Pickler):
    """Writes the same bytes whatever the hash seed, for a digest."""

    def persistent_id(self, value: Any) -> str | None:
        is_texts = type(value) in (set, frozenset) and all(type(each) is str for each in value)
        return repr(sorted(value)) if is_texts else None


def pickled(factory: Factory, name: str, game: str) -> Pickled:
    """With all of the user's own code that it refers to. Failing that, by its name, if a worker can import that."""
    module = inspect.getmodule(getattr(factory, "func", factory))
    try:
        with _by_value(module, game):
            whole = _frozen(factory)
        if len(whole.data) <= MAX_BYTES or not _can_be_imported(module):
            return whole
        cause = f"it holds over {MAX_BYTES >> 20} MiB"
    except Exception as error:
        if not _can_be_imported(module):
            raise
        cause = str(error)
    to_stderr(f"{name} cannot be sent as it is in memory ({cause:.100}), so workers import it afresh from its file.")
    return _frozen(factory)


def _frozen(factory: Factory) -> Pickled:
    data, steady = io.BytesIO(), io.BytesIO()
    _Pickler(data).dump(factory)
    _Steady(steady).dump(factory)
    return Pickled(data.getvalue(), hashlib.sha256(_CLASS_ID.sub(b"", steady.getvalue())).hexdigest()[:16])


@contextlib.contextmanager
def _by_value(home: ModuleType | None, game: str) -> Iterator[None]:
    """The user's modules in and under the folder that `home` was imported from, but for those of the game."""
    file, games = _file_of(home), re.split("[.:]", place_of(game)[1])[0]
    folder = file.parents[min(home.__name__.count("."), len(file.parents) - 1)] if home and file else Path.cwd()
    with contextlib.ExitStack() as stack:
        for name, module in list(sys.modules.items()):
            near = (file := _file_of(module)) and file.is_relative_to(folder) and module.__name__ == name
            if near and name.partition(".")[0] != games and name not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        yield


def _file_of(module: object) -> Path | None:
    """None unless it is the user's own."""
    file = vars(module).get("__file__") if type(module) is ModuleType else None
    return Path(file).resolve() if isinstance(file, str) and not is_library_file(file) else None


def _can_be_imported(module: ModuleType | None) -> bool:
    """Under pytest it often cannot."""
    if module is None or module.__name__ == "__main__":
        return False
    places = (Path(folder).resolve().joinpath(*module.__name__.split(".")) for folder in sys.path)
    return any(_file_of(module) in (None, place.with_suffix(".py"), place / "__init__.py") for place in places)
