"""The Polis payloads of the cogweb envelope."""

from collections.abc import Sequence
from typing import Any

import msgspec

from cogas import cogweb
from cogas.cogweb import Json, as_sent, salvage
from cogas.game import dump_json
from cogas.polis.actions import IDLE, Decision, objection
from cogas.polis.observation import SEATS, View

Observation = cogweb.Observation[View]

USUAL_ACTIONS, MOST_ACTIONS = 10, 100
# The actions that both public sources name. The other three are known from one alone.
CONFIRMED_ACTIONS = ("mine", "makeNanites", "align", "halt", "buyStake")


class PolisPayloads(cogweb.Payloads[View]):
    game_id = "polis"
    telling_key = "commons"

    def read_view(self, view: Json, seat: int) -> View:
        read: View = salvage(view, View)
        return read

    def write_view(self, view: View) -> Json:
        return msgspec.to_builtins(view)

    def dump_view(self, view: View) -> str:
        return dump_json(view)

    def write_decision(self, decision: Any) -> Json:
        """Takes a `Decision`, or its wire form as a dictionary."""
        try:
            read = read_decision(msgspec.to_builtins(decision))
        except (TypeError, ValueError):  # It may only hold numpy's values, or whole floats.
            read = as_sent(decision, Decision)
        return msgspec.to_builtins(read)

    def objection(self, observation: Observation, decision: Json) -> str | None:
        view = observation.view
        proposals = {proposal.id for proposal in view.proposals}
        return objection(read_decision(decision), view.phase, action_budget(observation), proposals)

    def seats(self, view: View) -> int:
        return SEATS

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

    def mismatches(self, view: Json) -> Sequence[str]:
        match view:
            case {"phase": str(phase)} if phase not in IDLE:
                return [f"The game has a phase {phase!a:.40}, for which no decision is known."]
            case {"commons": _, "standings": list(standings)} if len(standings) > SEATS:
                return [f"The game has {len(standings)} seats, not {SEATS}."]
        return ()


PAYLOADS = PolisPayloads()


_SHAPES: dict[object, Any] = {idle.__struct_config__.tag: type(idle) for idle in IDLE.values()}


def read_decision(decision: Json) -> Decision:
    """Raises `ValueError` if it has the wrong shape."""
    kind = decision.get("kind") if isinstance(decision, dict) else None
    shape = _SHAPES.get(kind, Decision) if isinstance(kind, str) else Decision  # msgspec analyses a union each time.
    read: Decision = msgspec.convert(decision, shape)
    return read


def action_budget(observation: Observation) -> int:
    """How many actions a batch may hold: as the host's `welcome` says, if it does."""
    budget = observation.config.get("actionsPerTurn")
    return min(budget, MOST_ACTIONS) if isinstance(budget, int) and budget > 0 else USUAL_ACTIONS
