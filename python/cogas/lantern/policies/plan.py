"""A fixed plan, simple enough to be put in words for v1, where the game's language model plays the seat.

`benchmarks/lantern_plan.py` measures the plan under noise and fallbacks, and `lantern_plan_search.py` evolves it.
"""

import functools
from collections.abc import Mapping, Sequence
from importlib.resources import files

from cogas.game import parse_json
from cogas.lantern.actions import Intent, Order
from cogas.lantern.observation import View
from cogas.lantern.registration import Prompt
from cogas.lantern.settings import Settings
from cogas.lantern.vault import ALIASES, TURN_TICKS, Alias

Step = tuple[Intent, int, int]  # An intent and its target.

# By role and seat, a step for each turn from the start of the build act for a hider, and of the hunt for a seeker.
Steps = Mapping[str, Mapping[Alias, Sequence[Step]]]

_TEXT = """\
Follow this fixed plan exactly. Do not improvise, and do not react to anything that you see or hear.
Reply with one JSON object and nothing else.

If the view has a "crates" list at its top level, you are a HIDER. Otherwise you are a SEEKER.
Find the line below for your role and your "alias" (under "you"). In it, find the entry that starts with the view's \
"turn". An entry is TURN:INTENT[X,Y]. Copy it exactly into this reply:
{{"intent": "INTENT", "target": [X, Y], "aim": "sweep"}}

If the turn is not listed, a HIDER replies {{"intent": "wait", "crawl": true}}, and a SEEKER uses its last entry.

HIDER
{hider}

SEEKER
{seeker}
"""


@functools.cache
def steps() -> Steps:
    plan: Steps = parse_json(files(__package__).joinpath("plan.json").read_bytes(), dict[str, dict[Alias, list[Step]]])
    return plan


def order(role: str, line: Sequence[Step], step: int) -> Order:
    if step >= len(line) and role == "hider":
        return Order("wait", crawl=True)
    intent, x, y = line[min(step, len(line) - 1)]
    return Order(intent, (x, y), aim="sweep")


def prompt() -> Prompt:
    """The plan in words, for the default variant."""
    settings = Settings()
    half, build = settings.half_ticks // TURN_TICKS, settings.prep_ticks // TURN_TICKS
    hiding = [_line("hider", alias, slot % 2 * half) for slot, alias in enumerate(ALIASES)]
    seeking = [_line("seeker", alias, (1 - slot % 2) * half + build) for slot, alias in enumerate(ALIASES)]
    return Prompt(_TEXT.format(hider="\n".join(hiding), seeker="\n".join(seeking)))


def _line(role: str, alias: Alias, first_turn: int) -> str:
    entries = (f"{turn}:{intent}[{x},{y}]" for turn, (intent, x, y) in enumerate(steps()[role][alias], first_turn))
    return f"{alias}: {' '.join(entries)}"


class Plan:
    """Follows the champion's v1 prompt to the letter, as a faultless language model would."""

    def __init__(self) -> None:
        self._first_turn: dict[int, int] = {}  # Of each half, the first in which this seat was asked.

    @property
    def on_v1(self) -> Prompt:
        return prompt()

    def act(self, view: View) -> Order:
        step = view.turn - self._first_turn.setdefault(view.half, view.turn)
        return order(view.role, steps()[view.role][view.you.alias], step)
