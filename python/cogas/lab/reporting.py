"""Reads any folder that `--out` has filled."""

from collections.abc import Callable

from cogas import files
from cogas.game import InputError
from cogas.lab import evaluation, ladder, tuning
from cogas.lab.publishing import publish
from cogas.lab.store import Store

Report = evaluation.Evaluation | ladder.Ladder | tuning.Tuning

_READERS: dict[str, Callable[[Store], Report]] = {each.KIND: each.read for each in (evaluation, ladder, tuning)}


def report(out: files.StrPath, *, html: files.StrPath | None = None) -> Report:
    """The evaluation, ladder or tuning that a folder holds so far. It plays nothing, and needs none of the policies."""
    with Store.for_reading(out) as store:
        if store.kind not in _READERS:
            raise InputError(f"{out} holds a {store.kind}, which this cogas does not know")
        result = _READERS[store.kind](store)
    publish(result, None, html)
    return result
