"""How the servers read the order in an `action` frame: leniently, with repairs, or strictly."""

import json
import re
from collections.abc import Sequence

from cogas.lantern.actions import AIMS, HIDER_INTENTS, SEEKER_INTENTS, Order, read_order
from cogas.lantern.frames import Frame, parse
from cogas.lantern.observation import LOCKED, LOOSE

_EXACT_CRATE = re.compile(r"C0?([0-9])")


def read_leniently(action: Frame) -> Order:
    """The first object in `response`, or with none `order`. Raises `ValueError` for an invalid one."""
    if not isinstance(response := action.get("response"), str):
        return read_order(action.get("order"))
    try:
        return read_order(json.JSONDecoder().raw_decode(response, max(response.find("{"), 0))[0])
    except RecursionError:
        raise ValueError("`response` is nested too deeply") from None


def read_strictly(action: Frame, hides: bool, crate_states: Sequence[int]) -> Order:
    """Raises `ValueError`, with the reason, for an order that the strict server rejects."""
    if not isinstance(response := action.get("response"), str):
        raise ValueError("it has no `response`, which holds the order as JSON text")
    given = {key: value for key, value in parse(response).items() if value is not None}
    intent, crate, target = given.get("intent"), given.get("crate"), given.get("target", [0, 0])
    if intent not in (HIDER_INTENTS if hides else SEEKER_INTENTS):
        raise ValueError(f"{intent!r:.40} is not an intent of a {'hider' if hides else 'seeker'}")
    if intent in ("push", "lock", "pry"):
        named = isinstance(crate, str) and _EXACT_CRATE.fullmatch(crate)
        if not named or crate_states[int(named[1])] != (LOOSE if hides else LOCKED):
            raise ValueError(f"`{intent}` must name a {'loose' if hides else 'locked'} crate, not {crate!r:.40}")
    elif crate is not None:
        raise ValueError(f"`{intent}` takes no crate")
    if not isinstance(target, list) or list(map(type, target)) != [int, int]:
        raise ValueError("`target` must be two integers")
    if given.get("aim", "target") not in AIMS:
        raise ValueError(f"`aim` must be one of {', '.join(AIMS)}")
    if not isinstance(crawl := given.get("crawl", False), bool) or (crawl and not hides):
        raise ValueError("`crawl` must be a boolean, and false for a seeker")
    if not all(isinstance(given.get(key, ""), str) for key in ("note", "say")):
        raise ValueError("`note` and `say` must be texts")
    return read_order(given)
