"""The gauntlet: rivals and faults that break a forecast of the world."""

from cogas.game import Field, Lag

_STOCK = ["stalling"]

FIELDS = {
    "one-champion": Field(about="One rival is another champion.", rivals=["champion", "stalling"]),
    "one-delayed": Field(about="One rival plays the tape 30 ticks behind.", rivals=["delayed", "stalling"]),
    "wanderers": Field(about="Both rivals walk at random.", rivals=["wanderer"]),
    "late-rivals": Field(
        about="The rivals' actions are late 2% of the time.", rivals=_STOCK, lags=[Lag(chance=0.02, rivals=True)]
    ),
    "seldom-late": Field(about="Our actions are late 0.2% of the time.", rivals=_STOCK, lags=[Lag(chance=0.002)]),
    "often-late": Field(about="Our actions are late 1% of the time.", rivals=_STOCK, lags=[Lag(chance=0.01)]),
    "early-stall": Field(
        about="All six of ours stall for 4 ticks at tick 5.", rivals=_STOCK, lags=[Lag("stalled", steps=(5, 9))]
    ),
    "late-joiner": Field(
        about="One of our seats joins at tick 30.", rivals=_STOCK, lags=[Lag("absent", steps=(0, 30), seats=1)]
    ),
    "four-champions": Field(about="Four villages of champions.", rivals=["champion"], variant="4-teams"),
    "mixed-strangers": Field(
        about="One rival acts at random, and the other roams far.",
        rivals=["random", "wanderer@stride=6"],
        held_out=True,
    ),
    "starters": Field(
        about="Both rivals are starters, which crowd their looms and strike tumors.", rivals=["starter"], held_out=True
    ),
    "other-champion": Field(
        about="One rival is a champion with other settings, which no guess describes.",
        rivals=["champion@hunters=2", "stalling"],
        held_out=True,
    ),
    "bad-network": Field(
        about="Everyone's actions are late 0.5% of the time, and the rivals stall often.",
        rivals=["stalling@period=250,timing=2"],
        lags=[Lag(chance=0.005), Lag(chance=0.005, rivals=True)],
        held_out=True,
    ),
    "hunt-stall": Field(
        about="Two of our seats stall for 10 ticks at tick 70.",
        rivals=_STOCK,
        lags=[Lag("stalled", steps=(70, 80), seats=2)],
        held_out=True,
    ),
}
