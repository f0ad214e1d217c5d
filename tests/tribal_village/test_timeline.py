import json

import numpy as np

from cogas.tribal_village import GAME, Mirror, Terrain, Thing
from cogas.tribal_village.replay import write_replay


def stock_timeline(ticks):
    world = Mirror(6, 3, ticks)
    world.run_stock()
    return world, GAME.timeline(json.loads(write_replay(world, ["P"] * 18, 20.0)))


def test_events_add_up_to_the_mirrors_counts():
    world, timeline = stock_timeline(400)
    for kind, counts in {"lantern": np.bincount(world.planted[:, 2], minlength=18), "weave": world.weaves}.items():
        seats = [event.seats[0] for event in timeline.events if event.kind == kind]
        assert np.bincount(seats, minlength=18).tolist() == counts.tolist()
    stall = next(event for event in timeline.events if event.kind == "stall")
    places = timeline.states["position"].cells[stall.tick :, stall.seats[0]].tolist()
    assert next(n for n, place in enumerate(places) if place != list(stall.place)) == stall.values["ticks"] + 1


def test_no_two_actions_read_alike():
    assert len(set(stock_timeline(1)[1].actions.table)) == 64


def test_the_map_ends_on_the_last_state():
    world, timeline = stock_timeline(200)
    last = [piece for piece, _, end in timeline.draw().stretches(201) if end == 201]
    grids = {"tumor": world.things == Thing.TUMOR, "wheat": world.terrain == Terrain.WHEAT, "frost": world.frozen}
    for style, grid in grids.items():
        assert {piece.place[::-1] for piece in last if piece.style == style} == set(zip(*grid.nonzero(), strict=True))
    lanterns = {(*piece.place, piece.side) for piece in last if piece.style == "lantern"}
    assert lanterns == {(x, y, seat // 6) for x, y, seat in world.planted.tolist()}
