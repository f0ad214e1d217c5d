"""What a seat is sent, and the memory that makes sense of it."""

from msgspec import Struct

from cogas._core import cogs_vs_clips as native
from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.rules import TICKS, Cell, Owner
from cogas.cogs_vs_clips.tables import Tables


class Observation(Struct, frozen=True, gc=False):
    slot: int
    step: int
    score: float  # The team's, so far.
    tokens: bytes  # Triples of location, feature and value.
    tables: Tables
    mode: Mode = Mode.METTAGRID
    team_scores: tuple[float, ...] = ()  # Team k has the slots 8k to 8k + 7.


class Memory(native.Memory):
    """All that one cog has seen. Give it every observation, in order."""

    def __init__(self) -> None:
        super().__init__()
        self.held = 0  # The junctions that score now, anywhere on the map.
        self.owned_by: list[list[Cell]] = [[] for _ in Owner]  # The cells of the known junctions, by their owner.
        self.out_of_range: list[Cell] = []  # Those that are not known to be near enough to align.
        self._sorted_at = 0
        self._last: Observation | None = None
        self._decoder: native.Decoder

    def update(self, observation: Observation) -> bool:
        """Returns whether there is news, as `see` does."""
        last, self._last = self._last, observation
        if last is None or last.tables is not observation.tables:
            self._decoder = _decoder(observation.tables)
        if last is not None and observation.step == last.step + 1:
            self.held = round((observation.score - last.score) * TICKS)
        news = self.see(self._decoder, observation.tokens, observation.slot, observation.step)
        if self._sorted_at != self.junction_changes:
            self._sort_junctions()
        return news

    def _sort_junctions(self) -> None:
        self._sorted_at = self.junction_changes
        self.owned_by = [self.junction_cells(owner) for owner in Owner]
        self.out_of_range = self.junctions_out_of_range()


def _decoder(tables: Tables) -> native.Decoder:
    features = {feature.name: feature.id for feature in tables.features}
    centre = (tables.height // 2, tables.width // 2)
    return native.Decoder(features, tables.tags, centre, tables.global_location, tables.empty_location)
