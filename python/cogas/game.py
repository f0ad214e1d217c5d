"""The contract between a game and the commands. A game imports all that it needs from here.

run, eval:   Engine ------------------------ observation, action ------------------------ Policy
serve, play: Engine --- Host --- server --- frames --- client --- Protocol -------------- Policy
"""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum
from typing import Any, Generic, TypeVar

from msgspec import Struct

from cogas.contract.context import note, seat_seed
from cogas.contract.engine import Act, Engine, Missed, Obs, Policy
from cogas.contract.errors import EpisodeFailedError, InputError
from cogas.contract.fields import Field, Lag, League
from cogas.contract.findings import Counter, Curve, Findings
from cogas.contract.host import Admission, HangUpError, Host, Hosting, Pace, Reply
from cogas.contract.jsontext import dump_json, parse_json
from cogas.contract.packer import Packer, TypedPacker
from cogas.contract.protocol import Ask, End, Notice, Protocol, Send, Unreadable
from cogas.contract.script import Script, Tape
from cogas.contract.timeline import Bodies, Column, Event, Map, Piece, Style, Timeline
from cogas.contract.tunable import Tunable, setting
from cogas.training import Training

__all__ = [
    "Act",
    "Admission",
    "Ask",
    "Bodies",
    "Column",
    "Counter",
    "Curve",
    "End",
    "Engine",
    "EpisodeFailedError",
    "Event",
    "Field",
    "Findings",
    "Game",
    "HangUpError",
    "Host",
    "Hosting",
    "InputError",
    "Lag",
    "League",
    "Map",
    "Missed",
    "Notice",
    "Obs",
    "Pace",
    "Packer",
    "Piece",
    "Policy",
    "Protocol",
    "Reply",
    "Script",
    "Send",
    "Style",
    "Tape",
    "Timeline",
    "Training",
    "Tunable",
    "TypedPacker",
    "Unreadable",
    "dump_json",
    "lazy",
    "mean",
    "note",
    "parse_json",
    "seat_seed",
    "setting",
]

Settings = TypeVar("Settings", bound=Struct)


def mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)


def lazy(name: str) -> Callable[..., Any]:
    """Stands for the callable `package.module:name` and imports it when called, so that a seat starts fast."""
    return lambda *args: pkgutil.resolve_name(name)(*args)


@dataclass(frozen=True, kw_only=True)
class Game(Generic[Obs, Act, Settings]):
    """All that the commands know of a game. Its package offers it as `GAME`."""

    name: str
    title: str
    # The parameters of `--set`: a struct of numbers, switches and texts, with defaults and `msgspec.Meta` bounds.
    settings: type[Settings]
    # For each variant, the settings that differ from those defaults. The first variant is the default.
    variants: Mapping[str, Mapping[str, Any]]
    seeds: range | None  # None admits any integer.
    sides: Callable[[Settings], list[list[int]]]  # The seats of each side.
    side_score: Callable[[Sequence[float]], float] = mean
    engine: Callable[[int, Settings, bool], Engine[Obs, Act]]  # Takes the seed, the settings and whether to record.
    engine_packages: Sequence[str] = ()  # Other projects on whose version a result depends.

    policies: Mapping[str, str]  # Built-in names, each with its `package.module:Name`.
    default_policy: str = "champion"
    # The sparring fields, which `--field gauntlet` stands for. No field has the name of a policy.
    fields: Mapping[str, Field] = field(default_factory=dict)
    # The first is the default. With none, an entrant holds a whole side.
    leagues: Mapping[str, League] = field(default_factory=dict)
    # Turns what a policy returned into an action, alike for the engine and the wire. Raises if it is none.
    checked: Callable[[Any], Act]
    packer: Callable[[], Packer[Obs]] = Packer
    prompted: Callable[[str], Policy[Obs, Act]] | None = None  # Makes the policy for `play --prompt`.

    # What the protocol must know of a policy. The two may be in different processes, so it must pickle.
    introduce: Callable[[Policy[Obs, Act]], Any] = lambda policy: None
    protocol: Callable[[Any], Protocol[Obs, Act]]  # Takes that.
    host: Callable[[Any, Hosting], Host[Obs, Act]]  # Takes what `engine` returned.
    versions: Sequence[str] = ()  # The known revisions of the server, for `--protocol`. The first is the default.
    strictest: str | None = None  # The one that programs meet in `run` and `eval`, if it is not the default.
    deadline: Callable[[Settings], float]  # Seconds that the hosted game allows for a decision.
    episode_seconds: float = 1200.0  # What the platform allows for a whole episode, by the wall clock.

    recognises: Callable[[Mapping[str, Any]], bool]  # Whether a replay, parsed from JSON, is this game's. Cheap.
    signatures: tuple[bytes, ...] = ()  # How those of its replays begin that are not JSON.
    # Takes the parsed JSON, or the bytes that begin with a signature. A damaged replay raises `ValueError`.
    audit: Callable[[Any], Findings]
    timeline: Callable[[Any], Timeline] | None = None  # Takes a replay that `audit` has taken, as does `script`.
    script: Callable[[Any], Script[Act]] | None = None  # Raises `InputError` if the replay cannot be played again.
    step_ticks: int = 1  # The ticks of a replay in one of `Engine.steps`.
    caveat: str = ""  # Shown beside every local score.
