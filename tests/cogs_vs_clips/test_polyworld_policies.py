import contextvars
import math
import random

import pytest

from cogas.cogs_vs_clips import Owner, Rig
from cogas.cogs_vs_clips.policies.bundled import Bundled
from cogas.cogs_vs_clips.policies.champion import Champion
from cogas.cogs_vs_clips.policies.champion.errand import Job
from cogas.cogs_vs_clips.policies.champion.muster import MUSTER_STEP, muster
from cogas.cogs_vs_clips.rules import BANK_CAP, COMPOUND, COOPERATIVE
from cogas.contract.context import NOTEBOOK
from cogas.game import InputError
from cogas.lab.episode import Episode
from cogas.lab.setup import prepare
from cogs_vs_clips.matches import Match


class Quitter(Champion):
    def act(self, observation):
        return super().act(observation) if observation.step <= MUSTER_STEP else 0


class Blocker(Bundled):
    def target(self, slot):
        return self.memory.station(Rig.SCRAMBLER)


class Swapper(Bundled):
    def target(self, slot):
        other = Rig.SCOUT if self.memory.rig == Rig.MINER else Rig.MINER
        return super().target(slot) if slot % 4 else self.memory.station(other)


class Impostor(Bundled):
    """Stands at the muster, and then plays on as it would have."""

    def act(self, observation):
        action = super().act(observation)
        if observation.step > MUSTER_STEP:
            return action
        return self.navigator.step([muster(self.memory).goal]) or 0


class Drifter(Impostor):
    """Stands at the muster, and then walks at random."""

    def act(self, observation):
        action = super().act(observation)
        return (
            action
            if observation.step <= MUSTER_STEP
            else random.Random(8 * observation.step + observation.slot).randrange(5)
        )


def test_eight_champions_take_every_junction_and_retake_each_loss_at_once():
    match = Match({}, "champion", seed=31).play_until(1300)
    assert match.held() == 73
    assert match.play_until(1301).held() <= 70
    assert match.play_until(1303).held() == 73


@pytest.mark.parametrize("first", [0, 4])
def test_four_champions_find_each_other_and_carry_four_bundled_players(first):
    slots = list(range(first, first + 4))
    match = Match(dict.fromkeys(slots, "champion"), "bundled", seed=32).play_until(2090)
    assert [match.players[slot].now.crew.slots for slot in slots] == [slots] * 4
    assert match.held() >= 70


def test_in_a_bundled_miners_place_it_banks_that_element_before_the_others_fill_the_bank():
    match = Match({1: "champion"}, "bundled", seed=33).play_until(3000)
    assert sum(match.bank()) > 0.9 * BANK_CAP
    assert match.bank()[1] > 1000
    assert match.held() >= 45


def test_it_carries_the_scarce_element_to_a_bank_that_is_full_of_the_others():
    def silicon(**changes):
        return Match({3: Champion(bank_share=0.05, **changes)}, "bundled", seed=33).play_until(4000).bank()[3]

    assert silicon() > silicon(top_up=0) + 150


@pytest.mark.parametrize(("mates", "least"), [("idle", 30), ("crowder", 30), ("hoarder", 10)])
def test_one_champion_supplies_what_its_mates_do_not(mates, least):
    assert Match({2: "champion"}, mates, seed=34).play_until(3000).held() >= least


@pytest.mark.parametrize("mate", [Quitter, Blocker, Drifter])
def test_it_does_not_wait_for_ever_on_a_crew_that_quits_or_a_station_that_is_blocked(mate):
    match = Match({slot: mate() for slot in range(8)} | {3: "champion"}, seed=35)
    assert match.play_until(2500).held() >= 20


def test_with_one_heart_it_makes_its_depot_among_the_ore():
    match = Match({1: "champion"}, "hoarder", seed=39).play_until(100)
    (depot,) = match.players[1].memory.owned_by[Owner.COGS]
    assert math.dist(depot, COOPERATIVE.hubs[0]) > COMPOUND


def test_it_gets_a_miners_rig_beside_mates_that_spend_the_bank_on_rigs():
    match = Match({slot: Swapper() for slot in range(8)} | {1: "champion"}, seed=1)
    assert match.play_until(2500).held() >= 20


def test_a_crew_that_holds_too_little_does_not_leave_the_bank_to_its_suppliers():
    match = Match({0: Champion(hopeless=0)} | {slot: Impostor() for slot in range(1, 8)}, seed=0)
    crew = match.play_until(1200).players[0].now.crew
    assert (crew.size, crew.supplies) == (8, False)
    assert min(match.play_until(3000).bank()) > 200


def test_one_champion_lifts_a_team_of_four_score_from_a_high_slot():
    def held(name):
        return Match({21: name}, "bundled", seed=36, world="four-score").play_until(800).held(team=2)

    assert held("champion") > held("bundled") + 5


def test_the_champion_notes_its_role_job_and_goal_on_every_tick():
    notes, match, context = [], Match({5: "champion"}), contextvars.copy_context()
    context.run(NOTEBOOK.set, lambda label, values: notes.append((label, values)))
    context.run(match.play_until, 40)
    assert len(notes) == 40
    assert ("aligner", {"job": Job.RIG.name.lower(), "goal": (47, 40)}) in notes


def test_the_champions_settings_have_bounds():
    with pytest.raises(InputError, match="hostile_toll"):
        Champion(hostile_toll=0)


def test_bundled_players_wear_the_rig_of_their_slot_and_carry_one_heart():
    match = Match({}, "bundled", seed=37)
    most_hearts = max(match.play_until(step).world.cogs["hearts"][4:7].max() for step in range(200))
    assert match.world.cogs["rig"].tolist() == [Rig.MINER] * 4 + [Rig.ALIGNER] * 2 + [Rig.SCRAMBLER, Rig.SCOUT]
    assert most_hearts == 1
    assert 12 <= match.play_until(500).held() <= 28  # The game's own hold about 20.


def test_strangers_are_of_several_kinds_and_the_same_for_a_seed():
    def kinds(seed):
        with Episode(prepare("cogs-vs-clips", "stranger", seed=seed, settings={"max_steps": 2})) as episode:
            episode.play()
            return [type(seat.policy.player) for seat in episode.seating.here.values()]

    assert kinds(1) == kinds(1) != kinds(2)
    assert len(set(kinds(1))) > 2


def test_starters_that_wait_for_hearts_do_not_block_the_hub():
    assert Match({}, "starter", seed=3).play_until(600).held() >= 20


@pytest.mark.parametrize("name", ["baseline", "starter"])
def test_eight_of_the_simpler_players_hold_most_of_the_map(name):
    assert Match({}, name, seed=38).play_until(1290).held() >= 55
