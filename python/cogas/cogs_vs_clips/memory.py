"""The memory that makes sense of a seat's observations."""

from cogas._core import cogs_vs_clips as native
from cogas.cogs_vs_clips.layout import Prior, layout
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.rules import RULES, Cell, Owner, Rules


class Memory(native.Memory):
    """All that one cog has seen. Give it every observation, in order: the first tells it the rules.

    With `expects_waves`, it applies each wave to the junctions that it knows.
    """

    rules: Rules
    knows_all_junctions = False

    def __init__(self, prior: Prior = Prior.COMPOUND, *, expects_waves: bool = False) -> None:
        super().__init__(expects_waves)
        self._prior = Prior(prior)
        self._started = False
        self._sorted_at = -1
        self._owned_by: list[list[Cell]] = []
        self._out_of_range: list[Cell] = []

    def update(self, observation: Observation) -> bool:
        """Returns whether there is news, as `see` does."""
        if not self._started:
            self._start(observation)
        return self.see(observation.tokens, observation.step, observation.score, sum(observation.team_scores))

    @property
    def owned_by(self) -> list[list[Cell]]:
        """The cells of the known junctions, by their owner."""
        if self._sorted_at != self.junction_changes:
            self._sort_junctions()
        return self._owned_by

    @property
    def out_of_range(self) -> list[Cell]:
        """The cells of the junctions that are not known to be near enough to align."""
        if self._sorted_at != self.junction_changes:
            self._sort_junctions()
        return self._out_of_range

    def mates(self) -> list[native.Cog]:
        """The cogs of its own team, itself included."""
        first = self.slot - self.slot % self.rules.team_size
        return self.cogs()[first : first + self.rules.team_size]

    def _start(self, observation: Observation) -> None:
        rules, slot, tables = RULES[observation.mode], observation.slot, observation.tables
        if slot not in range(len(rules.spawns)):
            raise ValueError(f"there is no slot {slot}")
        features = {feature.name: feature.id for feature in tables.features}
        centre = (tables.height // 2, tables.width // 2)
        decoder = native.Decoder(features, tables.tags, centre, tables.global_location, tables.empty_location)
        known = layout(rules, rules.hubs[slot // rules.team_size], self._prior)
        self.start(rules, known, decoder, slot)
        self.rules, self.knows_all_junctions, self._started = rules, bool(known.junctions), True

    def _sort_junctions(self) -> None:
        self._sorted_at = self.junction_changes
        self._owned_by = [self.junction_cells(owner) for owner in Owner]
        self._out_of_range = self.junctions_out_of_range()
