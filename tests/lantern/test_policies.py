"""How the built-in policies play."""

import re

import numpy as np
import pytest

import cogas
from cogas._core import lantern as native
from cogas.contract.tunable import settings_of
from cogas.game import Missed
from cogas.lab.episode import Episode, prepare
from cogas.lantern import GAME, Match, Order
from cogas.lantern.policies import plan
from cogas.lantern.policies.champion.belief import COVERED, ROAMING, Belief
from cogas.lantern.policies.champion.digging import CrateFilter
from cogas.lantern.policies.champion.maps import distances_from, marked
from cogas.lantern.policies.champion.settings import Settings


def episode(policies, **options):
    played = Episode(prepare("lantern", policies, **options), report=pytest.fail)
    played.play()
    return played.engine.match


def first_half(hiders, seekers, **settings):
    """The hiders' hidden ticks, and the world as the hunt opens."""
    match, opening = Match(1, **settings), None
    seats = [(seekers if slot % 2 else hiders)() for slot in range(6)]
    while match.world.half == 1 and match.asked:
        opening = opening or (match.world.clone() if match.world.hunting else None)
        views = match.observations()
        match.step([seats[slot].act(views[slot]) if slot in match.asked else None for slot in range(6)])
    return [match.world.tally(slot).hidden_ticks for slot in (0, 2, 4)], opening


def named(name):
    return lambda: cogas.policy("lantern", name)


def depth(world, slot):
    return np.abs(np.array(world.crates)[:, :2] - world.pixel(slot)).max(axis=1).min()


@pytest.mark.parametrize("rival", ["warden", "moth"])
def test_baseline_plays_as_the_stock_warden_but_for_prying_blind(rival):
    ours, stock = episode(["baseline", rival]), episode(["warden", rival])
    assert [turn[0].order for turn in ours.history[:6]] == [turn[0].order for turn in stock.history[:6]]
    assert ours.results()["hidden_ticks"][::2] == stock.results()["hidden_ticks"][::2]
    if rival == "warden":
        assert ours.digest == stock.digest


def test_baseline_tries_wardens_crates_once_each_and_keeps_to_its_lane_if_none_is_locked():
    baseline, sent = cogas.policy("lantern", "baseline@hot_turns=0"), []
    match = Match()
    for _ in range(12):
        sent.append(baseline.act(match.observations()[1]) if 1 in match.asked else None)
        match.step([Order("wait"), sent[-1], *[Order("wait")] * 4])
    pries = [order for order in sent if order and order.intent == "pry"]
    assert sorted(order.crate for order in pries if order.crate) == ["C0", "C3", "C4"]
    assert list(dict.fromkeys(order.target for order in pries))[:2] == [(617, 500), (205, 470)]


def test_random_varies_with_its_seed_and_sends_only_its_roles_intents():
    matches = [episode([f"random@seed={seed}", "idle"]) for seed in (1, 2)]
    assert matches[0].digest != matches[1].digest
    hiding = {
        each.order.intent for match in matches for turn in match.history[:21] for each in turn if each.slot % 2 == 0
    }
    assert hiding == {"push", "lock", "hide", "flee", "scout", "wait"}


@pytest.mark.parametrize("lineup", [["champion", "baseline"], ["moth", "champion"]])
def test_the_champion_beats_the_stock_players(lineup):
    assert episode(lineup, seed=7).scores[lineup.index("champion")] >= 0.92


def test_without_cover_the_champion_keeps_out_of_crates_and_out_of_wardens_sight():
    ticks, world = first_half(named("champion@cover=false"), named("baseline"), hunt_ticks=840)
    assert min(depth(world, slot) for slot in (0, 2, 4)) > 24
    assert ticks == [840] * 3


def test_the_champion_digs_out_a_hider_under_a_crate():
    hiders = iter(["styled@hide=crates", "idle", "idle"])
    ticks, world = first_half(lambda: cogas.policy("lantern", next(hiders)), named("champion"))
    assert depth(world, 0) <= 8
    assert ticks[0] < 1500


def test_the_champion_hides_by_its_seats_seed():
    def places(seed):
        match = episode(["champion", "idle"], seed=seed, settings={"hunt_ticks": 120})
        return [turn[0].order for turn in match.history[:6]]

    assert places(1) != places(2)


def test_the_champions_seekers_vary_with_the_games_sounds_and_still_agree():
    def hunt(seed):
        match = Match(seed)
        seats = [cogas.policy("lantern", "champion" if slot % 2 else "book") for slot in range(6)]
        for _ in range(12):
            views = match.observations()
            match.step([seats[slot].act(views[slot]) if slot in match.asked else None for slot in range(6)])
        assert all(seat._seeking._tracker.partners == [1, 3, 5] for seat in seats[1::2])
        return [match.world.pixel(slot) for slot in (1, 3, 5)]

    assert hunt(1) != hunt(2)


def test_a_particle_filter_finds_the_centre_of_a_crate_that_stopped_a_seeker():
    start = Match(prep_ticks=120).world
    start.run(120)
    order, centre = Order("beeline", (640, 300)).row((0, 0)), (601, 463)
    truth = native.with_obstacle(start, centre)
    truth.walk(3, order)
    crate = CrateFilter.fit(Settings(), start, 3, order, truth.pixel(3))
    for _ in range(8):
        assert np.abs(crate.centres - centre).max(axis=1).min() <= 4
        order = crate.best_order()
        track = native.walks(truth, 3, np.array([[order]]), 120)[0][0, :, :2]
        if np.abs(track // 8 - np.array(centre) // 8).max(axis=1).min() <= 1:
            return
        truth.walk(3, order)
        assert crate.update(order, truth.pixel(3))
    pytest.fail("the seeker never came within sight of the centre")


def test_the_champion_pries_its_way_out_of_a_walled_pen_on_the_strict_server():
    engine = GAME.engine(1, GAME.settings(prep_ticks=120, hunt_ticks=840), False)
    for index, x in ((0, 590), (1, 645)):
        engine.match.world.place_crate(index, (x, 520, 1))
    seats = [cogas.policy("lantern", "champion" if slot % 2 else "idle") for slot in range(6)]
    for slot, policy in enumerate(seats):
        engine.introduce(slot, GAME.introduce(policy))
    while engine.steps < 7:
        engine.step({slot: seats[slot].act(view) for slot, view in engine.awaited().items()})
    assert sum(engine.match.world.tally(slot).breaks for slot in (1, 3, 5)) >= 1


@pytest.mark.parametrize("bound", ["low", "high"])
def test_the_champion_plays_with_its_settings_at_their_bounds(bound):
    costly = (
        "children",
        "generations",
        "strides",
        "directions",
        "particles",
        "dig_samples",
        "beam_width",
        "openings",
        "wanderers",
    )
    changes = {
        name: getattr(each, "low" if name.endswith(costly) else bound)
        for name, each in settings_of(Settings).items()
        if each.low is not None
    }
    champion = "champion@" + ",".join(f"{name}={value}" for name, value in changes.items())
    assert episode([champion, "styled@hide=crates"], settings={"prep_ticks": 240, "hunt_ticks": 600}).done


@pytest.mark.parametrize("rivals", sorted({each for field in GAME.fields.values() for each in field.rivals}))
def test_every_sparring_rival_plays_without_a_fault_and_beats_idling(rivals):
    assert episode([rivals, "idle"]).scores[0] > 0.5


@pytest.mark.parametrize("mates", ["warden", "baseline"])
def test_one_champion_lifts_a_team_of_wardens(mates):
    assert episode([mates], seats={3: "champion"}).scores[3] >= 0.8


def test_the_champion_copes_with_missed_turns_idle_teammates_and_the_shortest_acts():
    played = Episode(
        prepare("lantern", ["idle", "random"], seats={2: "champion"}, variant="sprint"), report=pytest.fail
    )
    while not played.engine.done:
        missed = played.engine.steps % 5 == 0
        asks = played.engine.awaited()
        played.engine.step(
            {seat: Missed.FAILED if missed else played.seating.here[seat].act(asks[seat]) for seat in asks}
        )
    results = played.engine.match.results()
    assert results["finds"][2] > 0
    assert results["fallback_turns"][2] <= 6  # The missed turns, and no others.
    assert episode(["champion"], settings={"prep_ticks": 120, "hunt_ticks": 120}).done


def test_three_heartbeats_and_light_narrow_the_map():
    belief, hider = Belief(Settings()), (900, 300)
    belief.found(0)
    belief.found(1)
    for seeker, band in (
        ((800, 300), "burning"),
        ((900, 200), "burning"),
        ((700, 300), "hot"),
        ((940, 400), "burning"),
    ):
        belief.heartbeat(seeker, band)
    assert belief.odds[2].sum(axis=0)[distances_from(hider) < 50].sum() > 0.9
    before = belief.share(COVERED)
    belief.pass_turn(np.where(distances_from(hider) < 200, 0.02, 1))
    assert belief.share(COVERED) > before
    assert belief.odds[2][ROAMING][marked(hider)] > 0


def test_a_reader_of_the_prompt_plays_the_plan():
    sections = dict(zip(("hider", "seeker"), plan.prompt().text.split("\nHIDER\n")[1].split("\nSEEKER\n"), strict=True))

    class Reader:
        def act(self, view):
            line = re.search(f"{view.you.alias}: (.*)", sections[view.role])[1]
            entries = {int(turn): rest for turn, *rest in re.findall(r"(\d+):(\w+)\[(\d+),(\d+)]", line)}
            if view.turn not in entries and view.role == "hider":
                return {"intent": "wait", "crawl": True}
            intent, *target = entries.get(view.turn) or entries[max(entries)]
            return {"intent": intent, "target": target, "aim": "sweep"}

    assert episode([Reader]).digest == episode(["plan"]).digest


@pytest.mark.parametrize("rivals", ["moth", "styled@hide=edges", "styled@hide=locked,seek=heartbeat"])
def test_the_plan_beats_other_rivals_from_both_sides(rivals):
    assert episode(["plan", rivals]).scores[0] + episode([rivals, "plan"]).scores[1] >= 2 * 0.75


@pytest.mark.parametrize("side", [0, 1])
def test_the_plan_beats_warden_with_a_tenth_of_its_turns_falling_back(side):
    lineup = ["warden", "plan"] if side else ["plan", "warden"]
    scores = [episode(lineup, seed=seed, late=0.1**0.5, late_side=side).scores[side] for seed in range(10)]
    assert np.mean(scores) >= 0.75
