"""Lantern's gauntlet."""

from cogas.game import Field, Lag


def _styled(about: str, hide: str, seek: str, *, held_out: bool = False) -> Field:
    return Field(about=about, rivals=[f"styled@hide={hide},seek={seek}"], held_out=held_out)


FIELDS = {
    "stock": Field(about="The game's own Warden.", rivals=["warden"]),
    "one-seat": Field(
        about="One seat, with Wardens beside it and against it.", rivals=["warden"], seats=1, mates="warden"
    ),
    "searched": Field(about="Fixed orders, searched to beat the champion of 0.1.0.", rivals=["book"]),
    "crates-and-sweep": Field(
        about="Fixed orders that hide under three crates, where that champion was slow to dig, and sweep the floor.",
        rivals=["book@digs=false"],
    ),
    "under-crates": _styled("Hide under three crates, and sweep the floor by thirds.", "crates", "thirds"),
    "edges": _styled("Hide along the outer walls, and sweep by thirds.", "edges", "thirds"),
    "nooks": _styled("Hide in the nooks, and seek by heartbeat.", "nooks", "heartbeat"),
    "behind-locks": _styled("Hide behind locked crates, and seek by heartbeat.", "locked", "heartbeat"),
    "corners": _styled("Hide in the corners, and seek by heartbeat.", "corners", "heartbeat", held_out=True),
    "beside-pen": _styled("Hide beside the pen, and sweep by thirds.", "pen", "thirds", held_out=True),
    "starters": Field(about="The starter.", rivals=["starter"], held_out=True),
    "strange-mates": Field(
        about="One seat beside starters, against rivals under crates that seek by heartbeat.",
        rivals=["styled@hide=crates,seek=heartbeat"],
        seats=1,
        mates="starter",
        held_out=True,
    ),
    "late-orders": Field(
        about="Rivals under crates, while a third of our attempts are late.",
        rivals=["styled@hide=crates,seek=heartbeat"],
        lags=[Lag(chance=1 / 3)],
        held_out=True,
    ),
}
