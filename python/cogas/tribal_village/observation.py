"""What a seat is sent."""

from msgspec import Struct


class Observation(Struct, frozen=True, gc=False):
    """All that a seat is told. The world itself is never sent: rebuild it with `Mirror(seed, teams, max_ticks)`."""

    slot: int  # Slots 6k to 6k + 5 are team k.
    tick: int  # The ticks played so far.
    reward: float  # This seat's, for the last tick: a float32, exactly.
    score: float  # The sum of its rewards.
    terminated: bool  # Its villager is dead now, and may yet respawn.
    seed: int
    teams: int
    max_ticks: int
