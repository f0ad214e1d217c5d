"""How the built-in policies play."""

import re

import numpy as np
import pytest

import cogas
from cogas.game import Missed
from cogas.lab.episode import Episode, prepare
from cogas.lantern import Match, Order
from cogas.lantern.policies import plan
from cogas.lantern.policies.champion.maps import distances_from, marked
from cogas.lantern.policies.champion.whereabouts import COVERED, Whereabouts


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
    assert episode(lineup, seed=7).scores[lineup.index("champion")] >= 0.93


def test_without_cover_the_champion_keeps_out_of_crates_and_out_of_wardens_sight():
    ticks, world = first_half(named("champion@cover=false"), named("baseline"), hunt_ticks=840)
    assert min(depth(world, slot) for slot in (0, 2, 4)) > 24
    assert ticks == [840] * 3


def test_the_champion_digs_out_a_hider_under_a_crate():
    hiders = iter(["champion", "idle", "idle"])
    ticks, world = first_half(lambda: cogas.policy("lantern", next(hiders)), named("champion"))
    assert depth(world, 0) <= 8
    assert ticks[0] < 1800


@pytest.mark.xfail(reason="0.797 where a stale `pry` is rejected, as on the strict server")
def test_one_champion_lifts_a_team_of_wardens():
    match = episode(["baseline"], seats={3: "champion"})
    assert match.scores[3] >= 0.8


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
    whereabouts, hider = Whereabouts(), (900, 300)
    whereabouts.found(0)
    whereabouts.found(1)
    for seeker, band in (
        ((800, 300), "burning"),
        ((900, 200), "burning"),
        ((700, 300), "hot"),
        ((940, 400), "burning"),
    ):
        whereabouts.heartbeat(seeker, band)
    assert whereabouts.odds[2].sum(axis=0)[distances_from(hider) < 50].sum() > 0.9
    before = whereabouts.share(COVERED)
    whereabouts.pass_turn(np.where(distances_from(hider) < 200, 0.02, 1))
    assert whereabouts.share(COVERED) > before
    assert whereabouts.odds[2][COVERED][marked(hider)] > 0


def test_a_reader_of_the_prompt_plays_the_plan():
    sections = dict(zip(("hider", "seeker"), plan.prompt().text.split("\nHIDER\n")[1].split("\nSEEKER\n"), strict=True))

    class Reader:
        def act(self, view):
            line = re.search(f"{view.you.alias}: (.*)", sections[view.role])[1]
            found = re.search(rf"turn {view.turn} \[(\d+), (\d+)]", line) or re.search(r"else \[(\d+), (\d+)]", line)
            hides = view.role == "hider"
            return {
                "intent": "hide" if hides else "beeline",
                "target": found.groups(),
                "aim": "target" if hides else "sweep",
            }

    assert episode([Reader]).digest == episode(["plan"]).digest


@pytest.mark.parametrize("side", [0, 1])
def test_the_plan_beats_warden_with_a_tenth_of_its_turns_falling_back(side):
    lineup = ["warden", "plan"] if side else ["plan", "warden"]
    scores = [episode(lineup, seed=seed, late=0.1**0.5, late_side=side).scores[side] for seed in range(10)]
    assert np.mean(scores) >= 0.75
