"""The Polis payloads of the cogweb envelope."""

from contextlib import suppress
from typing import Any, get_args, get_origin

import msgspec

from cogas import cogweb
from cogas.cogweb import Json
from cogas.polis.actions import IDLE, Decision
from cogas.polis.observation import View

Observation = cogweb.Observation[View]

USUAL_ACTIONS, MOST_ACTIONS = 10, 100
# The actions that both public sources name. The other three are known from one alone.
CONFIRMED_ACTIONS = ("mine", "makeNanites", "align", "halt", "buyStake")


class PolisPayloads(cogweb.Payloads[View]):
    game_id = "polis"

    def read_view(self, view: Json, seat: int) -> View:
        read: View = _salvage(view, View)
        return read

    def write_view(self, view: View) -> Json:
        return msgspec.to_builtins(view)

    def write_decision(self, decision: Any) -> Json:
        """Takes a `Decision`, or its wire form as a dictionary."""
        return msgspec.to_builtins(read_decision(msgspec.to_builtins(decision)))

    def idle(self, view: Json) -> Json:
        match view:
            case {"phase": "amend" | "vote" as phase}:
                return msgspec.to_builtins(IDLE[phase])
        return msgspec.to_builtins(IDLE["plan"])

    def safer(self, decision: Json) -> Json | None:
        """A rejected batch without its unconfirmed actions, if it has both kinds."""
        actions = decision.get("actions", ())
        kept = [action for action in actions if action["type"] in CONFIRMED_ACTIONS]
        return decision | {"actions": kept} if 0 < len(kept) < len(actions) else None


PAYLOADS = PolisPayloads()


def read_decision(decision: Json) -> Decision:
    """Raises `ValueError` if it has the wrong shape."""
    read: Decision = msgspec.convert(decision, Decision)
    return read


def action_budget(observation: Observation) -> int:
    """How many actions a batch may hold: as the host's `welcome` says, if it does."""
    budget = observation.config.get("actionsPerTurn")
    return min(budget, MOST_ACTIONS) if isinstance(budget, int) and budget > 0 else USUAL_ACTIONS


def _salvage(value: Json, kind: Any) -> Any:
    """Converts `value`, leaving out each field, entry and item that cannot be read: a surprise must not cost a turn."""
    try:
        return msgspec.convert(value, kind)
    except ValueError:
        if isinstance(value, list) and get_origin(kind) in (list, tuple):
            items = _readable({n: (item, get_args(kind)[0]) for n, item in enumerate(value)})
            return get_origin(kind)(items.values())
        if isinstance(value, dict) and get_origin(kind) is dict:
            return _readable({key: (entry, get_args(kind)[1]) for key, entry in value.items()})
        if isinstance(value, dict) and hasattr(kind, "__struct_fields__"):
            kinds = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
            return msgspec.convert(_readable({key: (value[key], kinds[key]) for key in kinds if key in value}), kind)
        raise


def _readable(parts: dict[Any, tuple[Json, Any]]) -> dict[Any, Any]:
    read = {}
    for key, (value, kind) in parts.items():
        with suppress(ValueError):
            read[key] = _salvage(value, kind)
    return read
