"""What a policy's name stands for: where its code is, and with which settings it is built."""

import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cogas.game import Policy

Factory = Callable[..., Policy[Any, Any]]
PolicySpec = str | Factory


class BuiltIn(NamedTuple):
    target: str  # `package.module:Name`


class Source(NamedTuple):
    """A user's Python code. `root` is the folder in which its imports are looked for first."""

    kind: Literal["file", "folder", "module"]
    root: Path
    place: str  # The file's name in `root`, or the module's. Empty for a folder, which is `root` itself.
    attribute: str


class Given(NamedTuple):
    """A class or a function that was given in Python."""

    factory: Factory


class Pickled(NamedTuple):
    """The same, on its way to another process."""

    data: bytes
    digest: str


class Command(NamedTuple):
    """A program that speaks the game's protocol."""

    words: tuple[str, ...]


Code = BuiltIn | Source | Given | Pickled | Command


@dataclass(frozen=True)
class Recipe:
    name: str  # As the user gave it, with its settings,
    stem: str  # and without them.
    code: Code
    settings: Mapping[str, str] = field(default_factory=dict)
    folder: Path = field(default_factory=Path.cwd)  # Its current folder.

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.code, BuiltIn)

    @property
    def root(self) -> Path:
        return self.code.root if isinstance(self.code, Source) else self.folder

    @property
    def installed_program(self) -> str | None:
        """The path of a command's program, if that is found on the PATH, as `node` is."""
        word = self.code.words[0] if isinstance(self.code, Command) else ""
        return shutil.which(word) if word and word == Path(word).name else None

    def with_settings(self, changes: Mapping[str, object]) -> "Recipe":
        settings = {**self.settings, **{name: str(value) for name, value in changes.items()}}
        pairs = ",".join(f"{name}={value}" for name, value in settings.items())
        return replace(self, name=f"{self.stem}@{pairs}" if pairs else self.stem, settings=settings)

    def named_files(self) -> list[str]:
        """The files that its settings or its command name."""
        words = list(self.settings.values())
        if isinstance(self.code, Command):
            words += [self.installed_program or "", *self.code.words]
            words += [word.partition("=")[2] for word in self.code.words]
        return [word for word in dict.fromkeys(words) if _is_file(self.folder / word)]


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # Too long to be a name.
        return False
