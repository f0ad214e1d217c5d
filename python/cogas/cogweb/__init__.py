"""`cogweb.player.v1`, the envelope of Cogherence and Polis.

A game describes its views and decisions with `Payloads` and its rules with a `Table`. The rest is here.
"""

from cogas.cogweb.client import CogwebProtocol
from cogas.cogweb.frames import DEADLINE, Answer, Json, Line, Message, Observation, Payloads, Talk, load
from cogas.cogweb.host import CogwebHost
from cogas.cogweb.replay import Attempt, Event, Prompt, Replay, Snapshot, is_replay_of, read_replay
from cogas.cogweb.table import RejectedError, Table

__all__ = [
    "DEADLINE",
    "Answer",
    "Attempt",
    "CogwebHost",
    "CogwebProtocol",
    "Event",
    "Json",
    "Line",
    "Message",
    "Observation",
    "Payloads",
    "Prompt",
    "RejectedError",
    "Replay",
    "Snapshot",
    "Table",
    "Talk",
    "is_replay_of",
    "load",
    "read_replay",
]
