"""The gauntlet: tables of sparring rivals."""

from cogas.game import Field, Lag

FIELDS = {
    "pacers": Field(about="Three triangles that bid by their budgets", rivals=["pacer"]),
    "steady": Field(about="Three triangles that always bid 8", rivals=["tri8"]),
    "one-striker": Field(about="A striker from two tiles away, and two pacers", rivals=["striker", "pacer"]),
    "one-sniper": Field(
        about="A triangle that saves up at home and strikes from four tiles away, and two baselines",
        rivals=["sniper@walks=off,aim=pressure,war_chest=125", "baseline"],
    ),
    "one-stalker": Field(
        about="One that walks up to within four tiles, and two baselines", rivals=["sniper", "baseline"]
    ),
    "one-lurker": Field(
        about="One that waits at home and ties every tile of whoever comes within two, and two baselines",
        rivals=["sniper@aim=standing,walks=off,strike_range=2,war_chest=86", "baseline"],
    ),
    "snipers": Field(about="Three that strike from four tiles away", rivals=["sniper"]),
    "dodgers": Field(about="Three that step away from a hunter", rivals=["dodger"]),
    "flippers": Field(about="Three that flip their triangles at random", rivals=["flipper"]),
    "jumpers": Field(about="Three that jump clear of a hunter", rivals=["jumper"]),
    "pacifists": Field(about="Three champions that never strike", rivals=["champion@strike=off"]),
    "champions": Field(about="Three more champions", rivals=["champion"]),
    "ambushers": Field(
        about="Three that wait at home, pass up cheap chances, and strike from three tiles away once they are rich",
        rivals=["sniper@aim=pressure,walks=off,waits=on,strike_range=3,war_chest=170"],
        held_out=True,
    ),
    "cutthroats": Field(
        about="A sniper that aims ahead of a walk, one that lets pressure finish, and a pacer",
        rivals=["sniper@aim=ahead,strike_range=3,war_chest=110", "sniper@aim=pressure,war_chest=100", "pacer"],
        held_out=True,
    ),
    "shufflers": Field(about="Three that recycle a random tile", rivals=["shuffler"], held_out=True),
    "tumblers": Field(
        about="Three that flip any tile on every turn", rivals=["flipper@chance=1,any_tile=on"], held_out=True
    ),
    "mixed": Field(
        about="A wary dodger, a hoarder and a steady bidder",
        rivals=["dodger@alarm=4,any_tile=off", "hoarder", "tri8"],
        held_out=True,
    ),
    "lossy": Field(
        about="A striker, a pacer and a baseline, with 5% of our turns lost",
        rivals=["striker", "pacer", "baseline"],
        lags=[Lag(chance=0.05)],
        held_out=True,
    ),
}
