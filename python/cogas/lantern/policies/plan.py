"""A fixed plan, simple enough to be put in words for v1, where the game's language model plays the seat.

`benchmarks/lantern_plan.py` measures the plan under noise and fallbacks, and searches for a new one.
"""

from collections.abc import Mapping, Sequence

from cogas.lantern.actions import Order
from cogas.lantern.observation import HiderView, View
from cogas.lantern.registration import Prompt
from cogas.lantern.settings import Settings
from cogas.lantern.vault import ALIASES, TURN_TICKS, Alias, Point

Targets = Mapping[Alias, Sequence[Point]]

# For each seat, a target for each turn from the start of its build act. The last one holds from then on.
HIDING: Targets = {
    "Moth-1": [(128, 233), (29, 351), (435, 419), (247, 272), (670, 8), (470, 192)],
    "Moth-2": [(470, 47), (1121, 117), (1202, 196), (1202, 196), (1202, 196), (1225, 181)],
    "Moth-3": [(1205, 189), (1197, 178), (1225, 159), (1172, 187), (1172, 187), (1227, 182)],
    "Owl-1": [(13, 280), (214, 296), (271, 394), (271, 394), (271, 394), (271, 394)],
    "Owl-2": [(1227, 12), (1170, 60), (1202, 8), (1174, 144), (1174, 144), (1174, 144)],
    "Owl-3": [(1188, 65), (1227, 165), (1227, 165), (1227, 198), (1227, 198), (1227, 198)],
}

# The same from the start of its hunt.
SEEKING: Targets = {
    "Moth-1": [(8, 8), (100, 600), (52, 342), (52, 342), (52, 342), (52, 342), (52, 342)],
    "Moth-2": [(564, 409), (307, 379), (307, 379), (307, 379), (307, 379), (307, 379), (307, 379)],
    "Moth-3": [(1227, 578), (1195, 336), (1116, 320), (1116, 320), (1116, 320), (1116, 320), (1116, 320)],
    "Owl-1": [(481, 545), (159, 528), (27, 512), (8, 651), (50, 494), (50, 494), (50, 494)],
    "Owl-2": [(560, 400), (389, 458), (362, 423), (362, 418), (8, 651), (8, 651), (8, 643)],
    "Owl-3": [(942, 441), (1116, 320), (1175, 294), (1160, 308), (1160, 308), (1160, 308), (1160, 308)],
}

_TEXT = """\
Follow this fixed plan exactly. Do not improvise, and do not react to anything that you see or hear.
Reply with one JSON object and nothing else.

If the view has a "crates" list at its top level, you are a HIDER. Reply
{{"intent": "hide", "target": [X, Y], "aim": "target", "crawl": false}}
Otherwise you are a SEEKER. Reply
{{"intent": "beeline", "target": [X, Y], "aim": "sweep", "crawl": false}}

To get [X, Y], find the line below for your role and your "alias" (under "you"). In it, find the view's "turn" and \
copy the two numbers exactly. If the turn is not listed, or "of" is not {turns}, copy those after "else".

HIDER
{hiding}

SEEKER
{seeking}
"""


def order(hides: bool, targets: Sequence[Point], step: int) -> Order:
    """`step` counts turns from the start of the build act for a hider, and from that of the hunt for a seeker."""
    target = targets[min(step, len(targets) - 1)]
    return Order("hide", target) if hides else Order("beeline", target, aim="sweep")


def prompt() -> Prompt:
    """The plan in words, for the default variant."""
    settings = Settings()
    half, build = settings.half_ticks // TURN_TICKS, settings.prep_ticks // TURN_TICKS
    hiding = [_line(alias, HIDING[alias], slot % 2 * half) for slot, alias in enumerate(ALIASES)]
    seeking = [_line(alias, SEEKING[alias], (1 - slot % 2) * half + build) for slot, alias in enumerate(ALIASES)]
    return Prompt(_TEXT.format(turns=settings.turns, hiding="\n".join(hiding), seeking="\n".join(seeking)))


def _line(alias: Alias, targets: Sequence[Point], first_turn: int) -> str:
    steps = [f"turn {turn} {list(target)}" for turn, target in enumerate(targets[:-1], first_turn)]
    return f"{alias}: " + "; ".join([*steps, f"else {list(targets[-1])}"])


class Plan:
    """Follows the champion's v1 prompt to the letter, as a faultless language model would."""

    def __init__(self) -> None:
        self._first_turn: dict[int, int] = {}  # Of each half, the first in which this seat was asked.

    @property
    def on_v1(self) -> Prompt:
        return prompt()

    def act(self, view: View) -> Order:
        hides = isinstance(view, HiderView)
        step = view.turn - self._first_turn.setdefault(view.half, view.turn)
        return order(hides, (HIDING if hides else SEEKING)[view.you.alias], step)
