"""How a policy enters a seat: as a program, as a prompt or as one of the game's own players.

A `StockPlayer` registers by name. Any other policy may have the attribute `on_v1`, a `Prompt` or a stock name, which
stands in for it on v1, where a program cannot send orders.
"""

import logging
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from cogas.game import InputError
from cogas.lantern.actions import STOCK_NAMES, StockName
from cogas.lantern.frames import PROMPT_LENGTH, Frame
from cogas.lantern.observation import View

log = logging.getLogger(__name__)

_ON_V1 = "This server speaks Lantern v1, where a program cannot send orders"


@dataclass(frozen=True)
class Prompt:
    """A strategy in words, for the game's own language model. `play --prompt` uses it as the policy."""

    text: str

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise InputError("the prompt is empty")
        if "\0" in self.text:
            raise InputError("the prompt holds NUL characters; save it as UTF-8")
        if (length := len(self.text.rstrip())) > PROMPT_LENGTH:
            raise InputError(f"the prompt has {length} characters, and the game keeps only {PROMPT_LENGTH}")

    @property
    def on_v1(self) -> "Prompt":
        return self

    def act(self, observation: View) -> StockName:
        return "warden"  # As the game plays a prompt when it has no model.


class StockPlayer(ABC):
    """One of the game's own players. The seat registers under its name, and the game plays it."""

    @property
    @abstractmethod
    def on_v1(self) -> StockName: ...

    def act(self, observation: View) -> StockName:
        return self.on_v1


class Entrant(Struct, frozen=True):
    """All that the protocol knows of a policy. On v1 it registers `stock` or `prompt`, or else gives `refusal`."""

    kind: Literal["program", "prompt", "stock"]
    stock: StockName | None = None
    prompt: str = ""
    refusal: str = ""

    def registration(self, version: str) -> Frame:
        """The fields of `register`. Raises `InputError` if this version of the protocol cannot seat the policy."""
        if version == "v1":
            return self._registration_on_v1()
        if self.kind == "prompt":
            raise InputError(f"this server speaks {version}, where the game runs no prompts: give a policy with -p")
        if self.kind == "stock":
            return {"kind": "scripted", "scripted": self.stock}
        # On v2 the name for a program differs between revisions, and all of them take `prompt` for one.
        return {"kind": "external" if version == "v3" else "prompt", "scripted": None}

    def _registration_on_v1(self) -> Frame:
        if self.stock:
            log.warning("%s. The stock %s is registered, and the game plays it.", _ON_V1, self.stock)
        elif self.prompt:
            log.warning(
                "%s. A prompt of %d characters is registered: the game's language model "
                "carries the plan out, and we have not measured how well it does.",
                _ON_V1,
                len(self.prompt),
            )
        else:
            raise InputError(self.refusal)
        return {"prompt": self.prompt[:PROMPT_LENGTH], "scripted": self.stock}


def introduce(policy: object) -> Entrant:
    try:
        stand_in = getattr(policy, "on_v1", None)
    except Exception as error:  # It matters only on v1, so it must not cost the seat on another server.
        return Entrant("program", refusal=f"{_ON_V1}, and the policy's on_v1 raised {error!r:.200}")
    if isinstance(stand_in, Prompt):
        return Entrant("prompt" if isinstance(policy, Prompt) else "program", prompt=str(stand_in.text))
    if isinstance(stand_in, str) and stand_in in STOCK_NAMES:
        stock = STOCK_NAMES[STOCK_NAMES.index(stand_in)]
        return Entrant("stock" if isinstance(policy, StockPlayer) else "program", stock)
    if stand_in is not None:
        return Entrant("program", refusal=f"on_v1 must be Prompt(text), 'warden' or 'moth', not {stand_in!r:.60}")
    advice = "Give the policy `on_v1 = Prompt(text)` or `on_v1 = 'warden'`, or play with --prompt FILE"
    return Entrant("program", refusal=f"{_ON_V1}. {advice}")
