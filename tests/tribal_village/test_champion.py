"""The champion as a player: whole villages in short games, and one seat under the faults of a real connection."""

import logging
from typing import ClassVar

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cogas
from cogas.game import InputError
from cogas.tribal_village import Direction, Item, Mirror, Observation, Terrain, Thing, Verb, action
from cogas.tribal_village.policies.champion import BlindKeeper, Champion, Keeper, cache
from cogas.tribal_village.policies.champion.load import Load
from cogas.tribal_village.policies.champion.rewards import Outcome, read_reward

SEED = 7
SEEDS = range(SEED, SEED + 6)  # For what varies too much from map to map.


def play(rivals, ticks, *, teams=3, village=Champion, fault=None, seed=SEED):
    """Team 0 against these rivals. `fault(tick, slot)` may say "late", "backlog" or "lost" of one of its frames."""
    world = Mirror(seed, teams, 2000)
    names = rivals.split("+") * teams
    seats = [village() for _ in range(6)] + [
        cogas.policy("tribal-village", names[i // 6]) for i in range(6 * teams - 6)
    ]
    actions, rewards = np.zeros(world.agents, np.uint8), [0.0] * world.agents
    for tick in range(ticks):
        for slot, (seat, dead) in enumerate(zip(seats, world.dead.tolist(), strict=True)):
            observation = Observation(slot, tick, rewards[slot], 0.0, dead, seed, teams, 2000)
            match fault(tick, slot) if fault and slot < 6 else None:
                case None:
                    actions[slot] = seat.act(observation)
                case "late":
                    seat.act(observation)
                case "backlog":
                    seat.observe(observation)
        rewards = world.step(actions).tolist()
    return world, seats


def story(seat, caplog):
    caplog.clear()
    with caplog.at_level(logging.INFO, "cogas"):
        seat.finish()
    return "\n".join(line.partition(", ")[2] for line in caplog.messages)


def has_stopped_growing(world):
    tumors = (world.things == Thing.TUMOR).sum()
    world = world.clone()
    world.run(np.zeros((250, world.agents), np.uint8))
    return (world.things == Thing.TUMOR).sum() <= tumors


def test_against_the_tape_it_ends_growth_and_keeps_all_looms_busy(caplog):
    world, seats = play("baseline", 500)
    assert has_stopped_growing(world)
    assert world.lanterns[0] >= 72  # Three looms that were busy from their first wheat would have made about 82.
    assert story(seats[0], caplog) == "the forecast held to the end"


def test_it_finds_out_that_the_rivals_are_idle_and_hunts_again(caplog):
    world, seats = play("idle", 500)
    assert has_stopped_growing(world)
    assert world.lanterns[0] >= 60
    assert "champion, idle, idle" in story(seats[3], caplog)
    assert "broke" not in story(seats[3], caplog)


def test_champions_recognise_each_other_and_keep_to_their_own_looms(caplog):
    world, seats = play("champion", 400, teams=2)
    assert min(world.lanterns) >= 17
    assert all("champion, champion" in story(seat, caplog) and "broke" not in story(seat, caplog) for seat in seats)


def test_it_goes_on_planting_after_the_rivals_stall_and_says_when_the_forecast_broke(caplog):
    world, seats = play("stalling@period=300", 900)
    assert "the forecast broke" in story(seats[0], caplog)
    assert any("by dead reckoning" in story(seat, caplog) for seat in seats[:6])
    assert world.lanterns[0] >= 120  # It has about 40 when they first stall.


@pytest.mark.parametrize(("kind", "ticks"), [("late", 1), ("backlog", 2), ("lost", 8)])
def test_the_village_works_on_after_every_seat_has_had_an_action_repeated(kind, ticks):
    def fault(tick, slot):
        return kind if 0 <= tick - 300 - 10 * slot < ticks else None

    world, _ = play("baseline", 800, fault=fault)
    before = Mirror(SEED, 3, 2000)
    before.run(world.tape[:600])
    assert ((world.weaves - before.weaves)[:6] > 0).sum() >= 5
    assert world.lanterns[0] >= 105


def test_a_champion_beside_stock_is_recognised_and_the_two_share_out_the_looms(caplog):
    world, seats = play("champion+baseline", 600)
    assert has_stopped_growing(world)
    assert all("champion, champion, on tape" in story(seat, caplog) for seat in seats[:12])
    assert world.lanterns[:2].sum() >= 85


def test_a_stall_of_all_six_is_planned_round(caplog):
    world, seats = play("baseline", 450, fault=lambda tick, slot: "backlog" if 5 <= tick < 9 else None)
    assert has_stopped_growing(world)
    assert {story(seat, caplog) for seat in seats[:6]} == {"the forecast held to the end"}


def test_seats_play_alike_whether_or_not_they_share_the_cache_of_the_plan():
    class Uncached(Champion):
        replacements: ClassVar = {Keeper: Keeper}

    def fault(tick, slot):  # So the seats have different histories.
        return "backlog" if slot < 2 and 20 <= tick < 25 else "lost" if (tick, slot) == (40, 4) else None

    shared, apart = (play("wanderer", 200, village=each, fault=fault)[0] for each in (Champion, Uncached))
    assert np.array_equal(shared.tape, apart.tape)


def test_a_finished_game_leaves_no_plan_for_the_next_to_replay():
    kept = [Champion() for _ in range(6)]
    cogas.run("tribal-village", [iter(kept).__next__, "idle"], seed=SEED + 100, settings={"max_steps": 20})
    assert not any(entry.forecast.settings in kept for entry in cache._entries.values())


def test_the_log_names_the_seat(caplog):
    _, seats = play("baseline", 5)
    story(seats[4], caplog)
    assert caplog.messages == ["seat 4, the forecast held to the end"]


def test_a_frame_from_the_far_future_is_as_if_it_had_never_come():
    def answers(ticks):
        seat = Champion()
        return {tick: seat.act(Observation(2, tick, -0.01 if tick else 0, 0, False, SEED, 3, 2000)) for tick in ticks}

    assert answers(range(20)).items() <= answers([*range(10), 1500, 9, *range(10, 20)]).items()
    assert answers(range(20)).items() <= answers([10**12, *range(10), 10**9, 10**9 + 1, *range(10, 20)]).items()


@pytest.mark.parametrize("late_slot", [0, 3, 5])
def test_a_seat_that_joins_late_is_missed_and_then_takes_its_part_in_a_new_plan(late_slot, caplog):
    def fault(tick, slot):
        return "lost" if tick < 30 and slot == late_slot else None

    games = [play("baseline", 500, fault=fault, seed=seed) for seed in SEEDS]
    world, seats = games[0]
    assert has_stopped_growing(world)
    (told,) = {story(seat, caplog) for seat in seats[:6]}
    assert f"champion without seat {late_slot}" in told
    assert "left the plan" not in told
    assert world.lanterns[0] >= 55
    assert np.mean([world.lanterns[0] for world, _ in games]) >= 60


def test_a_keeper_that_misses_its_first_weave_does_not_take_itself_for_absent(caplog):
    due = next(tick for tick in range(100) if play("baseline", tick)[0].weaves[3])
    _, seats = play("baseline", due + 1, fault=lambda tick, slot: "late" if slot == 3 and tick < 4 else None)
    assert f"tick {due}: left the plan" in story(seats[3], caplog)


def test_a_blind_keeper_that_dies_makes_hearts_and_goes_back_to_work(caplog):
    world, seats = play("wanderer@stride=6", 900)
    stories = [story(seat, caplog) for seat in seats[:6]]
    assert any("went back to its loom" in each for each in stories)
    assert world.hearts[0] > 5 - world.deaths[:6].sum()


def all_join_late(tick, slot):
    return "lost" if tick < 30 else None


def test_a_village_that_all_joins_late_works_its_looms():
    worlds = [play("baseline", 400, fault=all_join_late, seed=seed)[0] for seed in SEEDS]
    assert np.mean([world.lanterns[0] for world in worlds]) >= 24
    assert np.mean([(world.weaves[:6] > 0).sum() for world in worlds]) > 3


def test_a_blind_keeper_turns_water_into_lanterns():
    world, _ = play("idle", 500, village=lambda: Champion(water_liking=100.0), fault=all_join_late)
    again, harvested = Mirror(SEED, 3, 2000), np.zeros(6, int)
    wild = again.terrain == Terrain.WHEAT
    for actions in world.tape:
        before, wheat = again.terrain == Terrain.WHEAT, again.inventory[:6, Item.WHEAT]
        again.step(actions)
        if (reaped := before & wild & (again.terrain != Terrain.WHEAT)).any():
            harvested += np.maximum(again.inventory[:6, Item.WHEAT] - wheat, 0)
            wild &= ~reaped
    assert (world.weaves[:6] - harvested).max() >= 8


def test_the_starter_plants_and_its_roles_are_settings():
    def lanterns(name):
        return play("baseline", 300, village=lambda: cogas.policy("tribal-village", name))[0].lanterns[0]

    assert lanterns("starter") >= 12
    assert lanterns("starter@lighters=0,hunters=6,farmers=6") == 0
    assert cogas.policy("tribal-village", "starter").act(Observation(0, 10**12, 0, 0, False, SEED, 3, 50)) in range(64)


@pytest.mark.parametrize(("teams", "ticks"), [(2, 1), (3, 64), (8, 150)])
def test_any_size_of_game_needs_no_fallback(teams, ticks):
    settings = {"team_count": teams, "max_steps": ticks}
    result = cogas.run("tribal-village", ["champion", "random"], seed=SEED, settings=settings)
    assert not any(result.fallbacks)


def test_a_role_can_be_replaced():
    class Sleeper(Keeper):
        def act(self, *arguments, **options):
            return 0

    class Sleepy(Champion):
        replacements: ClassVar = {Keeper: Sleeper}

    assert play("baseline", 80)[0].lanterns[0] > 0
    assert play("baseline", 80, village=Sleepy)[0].lanterns[0] == 0


def test_a_blind_keepers_errand_starts_again_when_it_ends():
    class Pacer(BlindKeeper):
        def work(self):
            yield action(Verb.SWAP, Direction.SE)

    class Pacing(Champion):
        replacements: ClassVar = {BlindKeeper: Pacer}

    world, _ = play("baseline", 100, village=Pacing, fault=all_join_late)
    assert (world.tape[80:, :6] == action(Verb.SWAP, Direction.SE)).sum(axis=0).max() == 10


@pytest.mark.parametrize("setting", ["looms=0", "hunters=7", "tumor_toll=101", "late_odds=0.9", "probation=-1"])
def test_a_setting_out_of_range_is_named(setting):
    with pytest.raises(InputError, match=setting.partition("=")[0]):
        cogas.policy("tribal-village", f"champion@{setting}")


@given(st.integers(0, 4000), st.integers(0, 2), st.sampled_from([0, 0.01, 0.02, 0.1, 0.8, 1]), st.booleans())
def test_a_reward_splits_into_the_lantern_count_and_the_own_deed(before, by_mates, own, died):
    f32 = np.float32
    lanterns = before + by_mates + (own == 0.01)
    reward = f32(own) - f32(5 * died) + f32(-0.01) + f32(lanterns) * f32(0.02) / f32(6)
    sent = action(Verb.PLANT if own == 0.01 else Verb.USE, Direction.N)
    reading = read_reward(float(reward), before, (sent, sent))
    assert (reading.lanterns, reading.own < 0) == (lanterns, died)
    if not died:
        assert reading.outcome == {0: Outcome.NOTHING, 0.01: Outcome.PLANTED, 0.02: Outcome.WOVE}.get(own, Outcome.USED)


@given(st.integers(0, 5), st.lists(st.tuples(st.integers(-5, 2), st.floats(0, 1), st.booleans()), max_size=20))
def test_a_load_keeps_a_chance_for_the_amount_that_is_really_held(held, changes):
    load = Load(held)
    for by, chance, happens in changes:
        load.change(by, 0.1 + 0.8 * chance)
        held = min(max(held + by * happens, 0), 5)
        load.weigh(0.5)
    assert load.chances[held] > 0
    assert sum(load.chances) == pytest.approx(1)
