"""Local games, strong players, a reliable client and an evaluation lab for the Coworld game leagues."""

import importlib
from typing import TYPE_CHECKING, Any

from cogas.contract.errors import PolicyError
from cogas.game import InputError, Tunable, note, seat_seed, setting
from cogas.seats.names import policy

if TYPE_CHECKING:
    from cogas.lab.episode import run
    from cogas.lab.evaluation import evaluate, load_evaluation
    from cogas.lab.forking import fork
    from cogas.lab.ladder import ladder
    from cogas.lab.profiling import profile
    from cogas.lab.replays.viewing import audit, load_replay
    from cogas.lab.reporting import report
    from cogas.lab.tuning import tune

__all__ = [
    "InputError",
    "PolicyError",
    "Tunable",
    "audit",
    "evaluate",
    "fork",
    "ladder",
    "load_evaluation",
    "load_replay",
    "note",
    "policy",
    "profile",
    "report",
    "run",
    "seat_seed",
    "setting",
    "tune",
]

# The lab is imported on first use, so that a seat in a league starts without it.
_LAB = {
    "audit": "cogas.lab.replays.viewing",
    "evaluate": "cogas.lab.evaluation",
    "fork": "cogas.lab.forking",
    "ladder": "cogas.lab.ladder",
    "load_evaluation": "cogas.lab.evaluation",
    "load_replay": "cogas.lab.replays.viewing",
    "profile": "cogas.lab.profiling",
    "report": "cogas.lab.reporting",
    "run": "cogas.lab.episode",
    "tune": "cogas.lab.tuning",
}


def __getattr__(name: str) -> Any:
    if name not in _LAB:
        raise AttributeError(f"module 'cogas' has no attribute {name!r}")
    return getattr(importlib.import_module(_LAB[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
