"""Where a policy would stand in a league: the entrants are seated as that league seats them, and ranked."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from cogas import files
from cogas.game import InputError, League
from cogas.lab.ladder import versions
from cogas.lab.ladder.records import FILLER, Entry, Header, Ladder
from cogas.lab.ladder.schedule import Schedule
from cogas.lab.ladder.standings import Standings
from cogas.lab.ladder.versions import OutdatedError, Versions
from cogas.lab.outcomes import key_of
from cogas.lab.pool import Orders, Pool, Roster
from cogas.lab.publishing import publish
from cogas.lab.seeds import parse_seeds
from cogas.lab.setup import Setup
from cogas.lab.store import Store
from cogas.registry import AnyGame, changed_settings, find_game, find_settings, usual_rival
from cogas.seats.recipe import PolicySpec, Recipe
from cogas.spelling import spelt

__all__ = ["KIND", "Ladder", "ladder", "read"]

KIND = "ladder"
USUAL_SEEDS = "1-20"
MOST_ENTRANTS = 500


def ladder(
    game: str,
    policies: PolicySpec | Sequence[PolicySpec],
    *,
    league: str | None = None,
    seeds: str | Iterable[int] | None = None,
    variant: str | None = None,
    settings: Mapping[str, object] | None = None,
    html: files.StrPath | None = None,
    out: files.StrPath | None = None,
    depends: files.StrPath | Iterable[files.StrPath] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    strict: bool = False,
    verbose: bool = False,
    progress: bool = False,
) -> Ladder:
    """Ranks the policies, and with `out` all that were entered there before. The arguments are `cogas ladder`'s."""
    found = find_game(game)
    roster = Roster(found)
    specs = [policies] if isinstance(policies, str) or not isinstance(policies, Sequence) else policies
    entered = list({recipe.name: recipe for recipe in map(roster, specs)}.values())
    chosen = None if seeds is None else parse_seeds(found, seeds)
    with Store.for_writing(out, KIND) as store:
        if html is not None:
            files.check_writable(html)
        stored = store.get("header", Header)
        if stored and stored.game == found.name and league is None and variant is None and not settings:
            league, variant, settings = stored.league, stored.variant, stored.changed_settings
        rules = _Rules(found, league, variant, settings or {})
        if stored and (changes := _changes(stored, rules.header)):
            raise store.refusal(changes)
        store.put("header", rules.header)
        chosen = sorted(chosen or map(int, store.get("seeds", list[str]) or ()) or ()) or parse_seeds(
            found, USUAL_SEEDS
        )
        store.put("seeds", list(map(str, chosen)))
        orders = Orders(found.name, False, timeout, strict, verbose)
        with Pool(store, orders, workers=workers, scheduler=scheduler, depends=depends, progress=progress) as pool:
            result = _play(rules, Versions(found, store, pool, entered), chosen, store, pool, roster)
    publish(result, out, html)
    return result


def read(store: Store) -> Ladder:
    """The seeds of a stored ladder that have been played to their end."""
    if not (header := store.get("header", Header)):
        raise InputError(f"{store.folder} holds no ladder yet")
    standings = _standings(header, store.get("entries", list[Entry]) or [], store)
    for seed in sorted(map(int, store.labels())):
        if len(outcomes := store.labelled(str(seed))) == store.count(str(seed)):
            standings.add(seed, [outcome for _, outcome in outcomes])
    return standings.ladder()


class _Rules:
    def __init__(self, game: AnyGame, league: str | None, variant: str | None, changes: Mapping[str, object]) -> None:
        leagues = game.leagues or {"standard": League(about="An entrant holds a whole side.")}
        if not (name := next(iter(leagues)) if league is None else spelt(league, leagues)):
            raise InputError(f"unknown league {league!r}; those of {game.name} are {', '.join(leagues)}")
        self.game, self.league = game, leagues[name]
        self.variant, self.settings = find_settings(game, variant or self.league.variant, changes)
        self.filler = self.league.filler or (usual_rival(game) if self.league.seats else None)
        self.schedule = Schedule(game.sides(self.settings), self.league.seats, filled=bool(self.filler))
        changed = changed_settings(game.name, self.variant, msgspec.to_builtins(msgspec.structs.asdict(self.settings)))
        self.header = Header(
            game=game.name,
            league=name,
            variant=self.variant,
            changed_settings=changed,
            places=self.schedule.places,
            caveat=game.caveat,
        )

    def setups(self, recipes: Mapping[str, Recipe], filler: Recipe | None, seed: int) -> list[Setup]:
        setups = []
        for table in self.schedule.tables(list(recipes), seed):
            seated = {
                seat: filler if name is None else recipes[name]
                for name, place in zip(table, self.schedule.places, strict=True)
                for seat in place
            }
            setups.append(Setup(self.game.name, seed, self.variant, self.settings, [seated[n] for n in sorted(seated)]))
        return setups


def _play(rules: _Rules, entrants: Versions, seeds: Sequence[int], store: Store, pool: Pool, roster: Roster) -> Ladder:
    filler = replace(roster(name), name=name + FILLER) if (name := rules.filler) else None
    while True:
        if not 2 <= len(entrants.recipes) <= MOST_ENTRANTS:
            raise InputError(
                f"a ladder needs from 2 to {MOST_ENTRANTS} different entrants, not {len(entrants.recipes)}"
            )
        each = len(rules.setups(entrants.recipes, filler, seeds[0]))
        pool.progress.expect(each * len(seeds))
        standings = _standings(rules.header, entrants.entries, store)
        store.clear_labels()

        def setups() -> Iterator[Setup]:
            for seed in seeds:
                wanted = rules.setups(entrants.recipes, filler, seed)
                store.label(str(seed), map(key_of, wanted))
                yield from wanted

        with contextlib.suppress(OutdatedError):
            outcomes = pool.play(setups())
            for seed in seeds:
                standings.add(seed, list(itertools.islice(outcomes, each)))
            return standings.ladder(pool.played)
        pool.forget_running()


def _standings(header: Header, entries: Sequence[Entry], store: Store) -> Standings:
    folder = None if store.folder is None else Path(store.folder)
    return Standings(header, entries, versions.commands(entries, header.game, folder))


def _changes(stored: Header, wanted: Header) -> list[str]:
    old, new = (msgspec.structs.asdict(header) for header in (stored, wanted))
    names = ("game", "league", "variant", "changed_settings")
    return [
        f"{name.removeprefix('changed_')} was {old[name]}, not {new[name]}" for name in names if old[name] != new[name]
    ]
