"""What a batch should achieve. `batch.py` finds the actions."""

from msgspec import Struct, field


class Intent(Struct, frozen=True):
    """Projects are named by id."""

    buy: dict[str, int] = field(default_factory=dict)  # Shares.
    dump: tuple[str, ...] = ()  # Projects whose shares are all to be sold.
    move: dict[str, int] = field(default_factory=dict)  # Datacenters to bring to each project.
    aligns: int = 0  # At least this many, even if they move nothing.
    halts: int = 0
    builds: int = 0
    hold: dict[str, int] = field(default_factory=dict)  # Resources to have at the end.
    refuel: int = 0  # Turns of fuel for the Commons to have, as far as the batch has room.
    sell_surplus: bool = False
