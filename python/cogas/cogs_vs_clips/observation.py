"""What a seat is sent."""

from msgspec import Struct

from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.tables import Tables


class Observation(Struct, frozen=True, gc=False):
    slot: int
    step: int
    score: float  # The team's, so far.
    tokens: bytes  # Triples of location, feature and value.
    tables: Tables
    mode: Mode = Mode.METTAGRID
    team_scores: tuple[float, ...] = ()  # Team k has the slots 8k to 8k + 7.
