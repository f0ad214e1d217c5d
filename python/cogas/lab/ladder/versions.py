"""The entrants of a standing ladder: each version of each, with a copy that can still be played."""

import contextlib
import os
import re
import shlex
import shutil
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from cogas.game import InputError
from cogas.lab.ladder.records import Entry, versioned
from cogas.lab.outcomes import Outcome
from cogas.lab.pool import Pool, digests
from cogas.lab.pool.parcels import Parcel, files_of, neighbours
from cogas.lab.store import Store
from cogas.registry import AnyGame
from cogas.seats.names import COMMAND, find_policy
from cogas.seats.recipe import Command, Recipe, Source

FOLDER = "versions"


class OutdatedError(Exception):
    """An earlier version has turned out to be no longer playable, and has been retired."""


class Versions:
    """`recipes` has all that can play, by name: those just entered as they are, and the others from their copies."""

    def __init__(self, game: AnyGame, store: Store, pool: Pool, entered: Sequence[Recipe]) -> None:
        self.entries = store.get("entries", list[Entry]) or []
        self.recipes: dict[str, Recipe] = {}
        self._game, self._store, self._pool = game, store, pool
        self._folder = None if store.folder is None else Path(store.folder).resolve()
        self._copied: dict[str, tuple[Recipe, Recipe]] = {}  # By stem, each that plays as it was entered, and its copy.
        self._from_copies: dict[str, tuple[Recipe, list[Entry]]] = {}
        for recipe in entered:
            self._enter(self._as_known(recipe))
        for entry in self.entries:
            if entry.name not in self.recipes:
                self._recall(entry)
        store.put("entries", self.entries)
        pool.ledger.on_new, pool.ledger.screen = self._used, self._screen

    def _as_known(self, given: Recipe) -> Recipe:
        """Under the name that its code was first entered with, as `./bot.py:Bot` may have been `bot.py:Bot`."""
        for stem in dict.fromkeys(entry.stem for entry in self.entries if isinstance(given.code, Source)):
            with contextlib.suppress(InputError):
                if stem != given.stem and find_policy(self._game, stem).code == given.code:
                    return replace(given, stem=stem).with_settings({})
        return given

    def _enter(self, given: Recipe) -> None:
        known = sorted({entry.version for entry in self.entries if entry.stem == given.stem}, reverse=True)
        same = (version for version in known if not self._pool.ledger.changed(_as_version(given, version)))
        version = next(same, max(known, default=0) + 1)
        recipe = _as_version(given, version)
        entry = next((each for each in self.entries if each.name == recipe.name), None)
        if entry is None:
            self.entries.append(entry := Entry(given=given.name, stem=given.stem, version=version))
        entry.retired, self.recipes[recipe.name] = "", recipe
        if self._folder and isinstance(recipe.code, Source | Command):
            twin = next(
                (each for each in self.entries if each.copy and (each.stem, each.version) == (given.stem, version)),
                None,
            )
            self._copy(given, recipe, entry, twin)

    def _copy(self, given: Recipe, recipe: Recipe, entry: Entry, twin: Entry | None) -> None:
        """Versions that differ only in their settings share a copy."""
        assert self._folder
        keys = [*self._pool.crew.load(recipe)[1], *self._store.files(recipe.stem)]
        parcel = Parcel.of(recipe, keys, [*self._pool.depends, *([] if twin else neighbours(recipe))])
        slug = re.sub(r"[^A-Za-z0-9]+", "-", given.stem).strip("-")[-40:]
        taken = len({each.folder.split("/")[1] for each in self.entries if each.folder})
        place = twin.folder.split("/")[1] if twin else f"{taken + 1}-{slug}-v{entry.version}"
        parcel.unpack(self._folder / FOLDER / place)
        copy = parcel.moved(recipe, self._folder / FOLDER / place)
        self._copied[recipe.stem] = recipe, copy
        entry.folder, entry.copy = copy.folder.relative_to(self._folder).as_posix(), _name_of(copy)
        entry.root = str(recipe.root)

    def _recall(self, entry: Entry) -> None:
        try:
            if entry.copy and self._folder:
                recipe = find_policy(self._game, entry.copy, self._folder / entry.folder)
                recipe = replace(recipe, name=entry.name, stem=versioned(entry.stem, entry.version))
            elif entry.stem in self._game.policies:
                recipe = find_policy(self._game, entry.given)
            else:
                raise InputError("a class plays only when it is entered again")
            if changed := self._pool.ledger.changed(recipe):
                raise InputError(f"it depends on {changed[0]}, which has changed or is gone")
        except InputError as error:
            entry.retired = str(error)
        if not entry.retired:
            self.recipes[entry.name] = recipe
            self._from_copies.setdefault(recipe.stem, (recipe, []))[1].append(entry)

    def _used(self, stem: str, files: Mapping[str, str]) -> None:
        """Files that a policy has been seen to read for the first time."""
        if stem not in self._copied:
            return
        for key in files:
            source, target = (digests.path_of(recipe, key) for recipe in self._copied[stem])
            if target.is_relative_to(self._folder or "") and not Path(key).is_absolute():
                for file in filter(Path.is_file, files_of(source)):
                    (copy := target.parent / file.relative_to(source.parent)).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy(file, copy)

    def _screen(self, stem: str, files: Mapping[str, str], outcome: Outcome) -> Mapping[str, str]:
        """Retires a version whose copy shows that it is not what the original was, before that game is stored."""
        if stem not in self._from_copies:
            return files
        copy, entries = self._from_copies[stem]
        original = replace(copy, folder=Path(entries[0].root), code=Command(()))
        stored, entered = self._store.files(stem), {}
        for key in files.keys() - {digests.IMPORTS}:
            path, digest = digests.path_of(copy, key), files[key]
            # By an absolute path, it reads the original's file.
            own = key if path.is_relative_to(self._folder or "") else digests.key_of(original, str(path))
            if stored.get(own, digest) != digest:
                self._retire(stem, f"it reads {path}, which has changed")
            if digest == digests.ABSENT and own not in stored and digests.path_of(original, own).exists():
                self._retire(stem, f"its copy lacks {own}")
            entered[own] = digest
        names = {entry.name for entry in entries}
        deaths = [each for each in outcome.incidents if each.kind == "died" and each.policy in names]
        if deaths and isinstance(copy.code, Command) and not self._has_died(names):
            self._retire(stem, "its copy died where it never had, so it may lack a file: name that with --depends")
        return entered

    def _has_died(self, names: Collection[str]) -> bool:
        incidents = (incident for outcome in self._store.outcomes() for incident in outcome.incidents)
        return any(each.kind == "died" and each.policy in names for each in incidents)

    def _retire(self, stem: str, reason: str) -> NoReturn:
        for entry in self._from_copies.pop(stem)[1]:
            entry.retired = reason
            del self.recipes[entry.name]
        self._store.put("entries", self.entries)
        raise OutdatedError


def commands(entries: Sequence[Entry], game: str, folder: Path | None) -> dict[str, str]:
    """For each entrant that has a copy, the shell command that plays it."""
    copied = [entry for entry in entries if entry.copy]
    words = {
        entry.name: (["cd", str(folder / entry.folder)], ["cogas", "run", game, "-p", entry.copy])
        for entry in copied
        if folder
    }
    return {name: " && ".join(map(shlex.join, steps)) for name, steps in words.items()}


def _as_version(recipe: Recipe, version: int) -> Recipe:
    return replace(recipe, name=versioned(recipe.name, version), stem=versioned(recipe.stem, version))


def _name_of(copy: Recipe) -> str:
    """As seen from the copy's own current folder."""
    if isinstance(code := copy.code, Command):
        return COMMAND + shlex.join(code.words)
    assert isinstance(code, Source)
    place = (
        code.place if code.kind == "module" else Path(os.path.relpath(code.root / code.place, copy.folder)).as_posix()
    )
    return replace(copy, stem=f"{place}:{code.attribute}").with_settings({}).name
