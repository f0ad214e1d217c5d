import itertools
import math

import pytest

import cogas
from cogas.cogs_vs_clips import Action, Ground, Owner, Rig
from cogas.cogs_vs_clips.actions import moved
from cogas.cogs_vs_clips.audit import capturable
from cogas.cogs_vs_clips.mettagrid.engine import MettaGridEngine
from cogas.cogs_vs_clips.policies.champion import Champion
from cogas.cogs_vs_clips.policies.champion.errand import Job
from cogas.cogs_vs_clips.policies.champion.muster import MUSTER_CELLS
from cogas.cogs_vs_clips.policies.slanky import Slanky
from cogas.cogs_vs_clips.rules import METTAGRID, steps_apart
from cogas.cogs_vs_clips.settings import Settings
from cogas.cogs_vs_clips.tables import TABLES
from cogas.game import Missed
from cogs_vs_clips.scenes import HUB, WALL, cog, extractor, junction, scene
from support import needs_mettagrid


def walk(policy, cell, ticks, me, things=(), first_step=10, **view):
    """Lets a cog walk in a scene that does not change. Returns where it ends, and the cells that it bumped."""
    bumped = []
    for step in range(first_step, first_step + ticks):
        if action := policy.act(scene(cell, me, things, step=step, **view)):
            if policy.memory.kind_at(moved(cell, action)) == 1:
                cell = moved(cell, action)
            else:
                bumped.append(moved(cell, action))
    return cell, bumped


class Game:
    def __init__(self, names, seed, **settings):
        self.engine = MettaGridEngine(seed, Settings(world="mettagrid", horizon=10_000, **settings))
        self.team = [cogas.policy("cogs-vs-clips", name) for name in names]

    def play_until(self, step, late=lambda step, seat: False):
        engine = self.engine
        while engine.steps < step:
            actions = {seat: self.team[seat].act(observation) for seat, observation in engine.awaited().items()}
            engine.step({seat: Missed.LATE if late(engine.steps, seat) else actions[seat] for seat in actions})

    def owned(self, tag):
        number = TABLES.tags.index(tag)
        return {(each["r"], each["c"]) for each in self.engine.objects("junction") if number in each["tag_ids"]}

    def missing(self):
        return capturable(METTAGRID.hubs[0], list(self.owned("type:junction"))) - len(self.owned("net:cogs"))


@pytest.mark.parametrize(
    ("rigs", "station"),
    [
        (["miner", "scrambler"], (52, 45)),
        (["aligner"] * 3 + ["scrambler"], (52, 47)),
        (["aligner"] * 3 + ["scrambler"] * 2, (52, 49)),
    ],
)
def test_slanky_fills_the_first_gap_among_the_rigs_in_view(rigs, station):
    mates = {(49, 44 + 2 * number): cog(number + 1, rig) for number, rig in enumerate(rigs)}
    assert set(walk(Slanky(), (51, 47), 6, cog(0), mates)[1]) == {station}


@pytest.mark.parametrize("hp", [100, 35, 5])
def test_a_full_slanky_miner_with_no_safe_way_heads_for_the_hub_and_never_mines_on(hp):
    miner, start = cog(0, "miner", carbon=40, hp=hp), (12, 20)
    end, bumped = walk(Slanky(), start, 12, miner, {(12, 19): extractor("carbon")}, ground=Ground.HOSTILE)
    assert not bumped
    assert steps_apart(end, HUB) < steps_apart(start, HUB)


@pytest.mark.parametrize(("ground", "end"), [(Ground.NEUTRAL, (21, 21)), (Ground.HOSTILE, (20, 20))])
def test_a_walled_in_slanky_miner_steps_greedily_but_never_onto_hostile_or_taken_cells(ground, end):
    pen = {(row, col): WALL for row in range(18, 23) for col in range(18, 23) if {row, col} & {18, 22}}
    pen |= {(20, 19): extractor("carbon"), (21, 20): cog(1)}
    assert walk(Slanky(), (20, 20), 2, cog(0, "miner", carbon=40), pen, ground=ground) == (end, [])


def test_slanky_goes_for_a_junction_only_if_the_way_back_fits_its_hp():
    things = {(48, 23): junction()}
    for hp, bumped in [(100, [(48, 23)]), (31, [])]:
        policy = Slanky()
        policy.hp_margin = 20
        assert walk(policy, (48, 25), 2, cog(0, "aligner", heart=5, hp=hp), things, ground=Ground.HOSTILE)[1] == bumped


def test_slanky_mines_what_is_short_for_its_lost_rig_and_takes_it_up_again():
    policy, mine = Slanky(), {(40, 56): extractor("oxygen")}
    policy.act(scene((42, 56), cog(0, "scrambler", heart=1), mine))
    assert set(walk(policy, (42, 56), 4, cog(0), mine, 20, stock=(9, 2, 9, 9))[1]) == {(40, 56)}
    assert set(walk(policy, (46, 50), 6, cog(0, oxygen=4), mine, 30, stock=(9, 2, 9, 9))[1]) == {HUB}
    assert set(walk(policy, (49, 48), 6, cog(0), mine, 40, stock=(9, 6, 9, 9))[1]) == {(52, 47)}


def test_the_champions_all_see_each_other_at_the_muster():
    assert all(math.dist(a, b) ** 2 <= 37.5 for a, b in itertools.combinations(MUSTER_CELLS.values(), 2))


@pytest.mark.parametrize(("failures", "may_share"), [(3, True), (6, False)])
def test_the_champion_takes_only_many_failed_bumps_as_a_refusal(failures, may_share):
    policy, things = Champion(), {(48, 30): junction("team:clips")}
    walk(
        policy, (48, 31), failures, cog(0, "aligner", heart=9), things, first_step=110, succeeded=False, stock=[900] * 4
    )
    assert policy.taking.may_share == may_share


def test_a_refusal_that_a_lost_link_would_explain_sends_the_champion_to_look_at_the_link():
    policy, me = Champion(), cog(0, "aligner", heart=9)
    view = {"stock": [900] * 4, "ground": Ground.NEUTRAL}
    policy.observe(scene((48, 25), me, {(48, 26): junction("team:cogs")}, step=90, **view))
    things = {(48, 12): junction("team:clips")}
    walk(policy, (48, 13), 10, me, things, first_step=110, succeeded=False, **view)
    assert policy.taking.may_share
    assert policy.errand[:2] == (Job.PATROL, (48, 26))


def test_a_pacing_champion_gives_up_its_goal():
    policy, things = Champion(poor_haul=1000, plenty=300), {(30, 36): extractor("carbon")}
    goals = []
    for step in range(110, 150):
        policy.act(scene((30, 32 + step % 2), cog(0, "miner"), things, step=step))
        goals.append(policy.errand.goal)
    assert goals[0] == goals[25] != goals[-1]
    assert policy.errand.job is Job.MINE


@needs_mettagrid
def test_champions_find_each_other_among_strangers_even_after_a_late_move():
    game = Game(["idle", "champion", "baseline", "champion", "champion", "idle", "baseline", "idle"], seed=11)
    game.play_until(7, late=lambda step, seat: step == 0 and seat == 3)
    crews = [game.team[seat].now.crew for seat in (1, 3, 4)]
    assert [(crew.slots, crew.rank) for crew in crews] == [([1, 3, 4], rank) for rank in range(3)]
    assert (sum(crew.sector.astype(int) for crew in crews) == 1).all()


@needs_mettagrid
def test_eight_champions_take_the_map_and_stand_by_the_next_victims():
    game = Game(["champion"] * 8, seed=12)
    game.play_until(METTAGRID.next_wave(1000) - 1)
    assert game.missing() == 0
    before = game.owned("net:cogs")
    posts = {policy.errand.goal for policy in game.team if policy.errand.job is Job.GUARD}
    game.play_until(METTAGRID.next_wave(1000))
    assert len((before - game.owned("net:cogs")) & posts) >= 3
    game.play_until(METTAGRID.next_wave(1000) + 40)
    assert game.missing() == 0
    assert game.owned("net:cogs") & game.owned("net:clips")


@needs_mettagrid
@pytest.mark.parametrize(("name", "shared_junctions"), [("champion", False), ("champion@sharing=off", True)])
def test_without_sharing_the_champions_pair_up_and_scramble(name, shared_junctions):
    game = Game([name] * 8, seed=13, shared_junctions=shared_junctions)
    game.play_until(1690)
    assert not any(policy.taking.may_share or policy.memory.owned_by[Owner.SHARED] for policy in game.team)
    assert sum(policy.memory.rig == Rig.SCRAMBLER for policy in game.team) >= 3
    assert game.missing() <= 2


@needs_mettagrid
def test_eight_slankys_hold_most_of_the_map():
    game = Game(["baseline"] * 8, seed=14)
    game.play_until(1290)
    assert len(game.owned("net:cogs")) >= 45


@pytest.mark.parametrize("name", ["champion", "baseline"])
def test_a_seat_that_joins_late_or_misses_frames_still_acts(name):
    policy = cogas.policy("cogs-vs-clips", name)
    for step in (2500, 2501, 3000, 20_000):
        assert (
            policy.act(scene((30, 30), cog(0, "aligner", heart=1), {(30, 31): junction()}, step=step, stock=[900] * 4))
            == Action.MOVE_EAST
        )
