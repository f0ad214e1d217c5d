"""The gauntlet: tables of sparring rivals, some under another guess at the hosted game."""

from cogas.game import Field, Lag
from cogas.polis.grid import GRID

FIELDS = {
    "published": Field(about="Marfa and the published planner", rivals=["marfa", "baseline"]),
    "raiders": Field(about="Two that only buy into projects about to complete", rivals=["raider"]),
    "strip-miners": Field(about="Two that empty the mines first", rivals=["strip-miner"]),
    "saboteurs": Field(about="Two that move datacenters last, and vote everything down", rivals=["saboteur"]),
    "champions": Field(about="Two more champions", rivals=["champion"]),
    "refilling": Field(
        about="A saboteur and Marfa, with mines that refill",
        rivals=["saboteur", "marfa"],
        settings=GRID["mines-refill"],
    ),
    "speculators": Field(about="Two that take every founder share, and sell out", rivals=["speculator"], held_out=True),
    "wreckers": Field(
        about="One that halts datacenters, and a raider", rivals=["saboteur@halts=on", "raider"], held_out=True
    ),
    "poor": Field(
        about="A speculator and a strip miner, from a poor start",
        rivals=["speculator", "strip-miner"],
        settings=GRID["poor-start"],
        held_out=True,
    ),
    "lossy": Field(
        about="A random player and a starter, with 5% of our decisions lost",
        rivals=["erratic", "starter"],
        lags=[Lag(chance=0.05)],
        held_out=True,
    ),
}
