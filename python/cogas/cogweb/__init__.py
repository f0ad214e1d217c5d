"""`cogweb.player.v1`, the envelope that several turn-based games share.

A game describes its views and decisions with `Payloads` and its rules with a `Table`. The rest is here.
"""

from cogas.cogweb.frames import DEADLINE, Answer, Json, Line, Message, Observation, Payloads, Talk
from cogas.cogweb.host import VERSIONS, CogwebHost
from cogas.cogweb.packer import CogwebPacker
from cogas.cogweb.protocol import CogwebProtocol
from cogas.cogweb.reading import as_sent, load, salvage
from cogas.cogweb.replay import Attempt, Event, Prompt, Replay, Snapshot, is_replay_of, read_replay
from cogas.cogweb.table import RejectedError, Table

__all__ = [
    "DEADLINE",
    "VERSIONS",
    "Answer",
    "Attempt",
    "CogwebHost",
    "CogwebPacker",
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
    "as_sent",
    "is_replay_of",
    "load",
    "read_replay",
    "salvage",
]
