"""Ties a store's results to the files behind them, so that those of two versions are never mixed."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from cogas.game import InputError
from cogas.lab.outcomes import Outcome
from cogas.lab.pool import digests
from cogas.lab.pool.digests import ChangedError, Digests
from cogas.lab.store import Store
from cogas.seats.recipe import Recipe
from cogas.seats.tracking import Stamp, stamp_of

_DEPENDS = "--depends"
_NAMED_CHANGES = 5


class Ledger:
    """Raises `InputError`, naming the files, if the store's results came of other code than that which is here now."""

    def __init__(self, store: Store, game: str, depends: Sequence[Path]) -> None:
        self._store, self._digests = store, Digests()
        # Gets an owner and the files that it is seen to use for the first time, before they are entered.
        self.on_new: Callable[[str, Mapping[str, str]], None] = lambda owner, files: None
        # Gets an owner, the files that it has used in an episode and the outcome. Returns the files to enter.
        self.screen: Callable[[str, Mapping[str, str], Outcome], Mapping[str, str]] = lambda owner, files, _: files
        self._known: dict[str, dict[str, str]] = {}
        self._recipes: dict[str, Recipe] = {}
        own = digests.of_own_code(game, self._digests)
        stored = store.files(digests.OWN)
        if stored:
            self._refuse([key for key in stored | own if stored.get(key) != own.get(key)])
        self._known[digests.OWN] = own
        store.add_files(digests.OWN, own)

        if missing := [path for path in depends if not path.exists()]:
            raise InputError(f"there is no file or folder {missing[0]} to depend on")
        paths = [*depends, *(file for path in depends if path.is_dir() for file in digests.files_under(path))]
        paths += map(Path, stored := store.files(_DEPENDS))
        self._stamps: dict[Path, Stamp | None] = {path.absolute(): stamp_of(path) for path in paths}
        now = {str(path): self._digests.of(path) for path in paths}
        self._refuse([key for key in stored if stored[key] != now[key]])
        self._depended = {path.absolute(): now[str(path)] for path in paths}
        store.add_files(_DEPENDS, now)

    def changed(self, recipe: Recipe) -> list[str]:
        """The files of a policy that are no longer those of its stored results."""
        stored = self._store.files(recipe.stem)
        paths = {key: digests.path_of(recipe, key) for key in stored if key not in (digests.CLASS, digests.IMPORTS)}
        changed = [str(path) for key, path in paths.items() if self._digests.of(path) != stored[key]]
        if stored and stored.get(digests.CLASS) != digests.of_class(recipe).get(digests.CLASS):
            changed.append(f"the class {recipe.stem}, or what it refers to,")
        return changed

    def admit(self, recipe: Recipe) -> None:
        if recipe.stem not in self._recipes:
            self._refuse(self.changed(recipe))
            self._recipes[recipe.stem], self._known[recipe.stem] = recipe, self._store.files(recipe.stem)

    def enter(self, used: Mapping[str, Mapping[str, str]], outcome: Outcome) -> None:
        """Takes the digests of all that an episode has used, by owner. Call it before the episode is stored."""
        for path, stamp in self._stamps.items():
            if stamp_of(path) != stamp and self._digests.of(path) != self._depended[path]:
                raise ChangedError(path)
        for owner, reported in used.items():
            known, files = self._known[owner], self.screen(owner, reported, outcome)
            if not files.items() <= known.items():
                self._check(owner, files, known)
                self.on_new(owner, {key: files[key] for key in files if key not in known})
                known |= files
                self._store.add_files(owner, files)

    def _check(self, owner: str, files: Mapping[str, str], known: Mapping[str, str]) -> None:
        changed = [key for key in files if known.get(key, files[key]) != files[key]]
        if owner == digests.OWN and changed:
            raise InputError(f"a worker has another version of {changed[0]}: all need the same cogas, left unchanged")
        for key in sorted(changed, key=lambda key: key == digests.IMPORTS):
            recipe = self._recipes[owner]
            if key != digests.IMPORTS:
                raise ChangedError(digests.path_of(recipe, key))
            new = [str(digests.path_of(recipe, each)) for each in files if each not in known]
            raise self._store.refusal([f"{owner} now loads {', '.join(new[:_NAMED_CHANGES]) or 'fewer files'}"])

    def _refuse(self, changed: Sequence[str]) -> None:
        if changed:
            more = [f"so have {len(changed) - _NAMED_CHANGES} more"] if len(changed) > _NAMED_CHANGES else []
            raise self._store.refusal([*(f"{name} has changed" for name in changed[:_NAMED_CHANGES]), *more])
