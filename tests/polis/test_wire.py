"""What is particular to Polis on the wire."""

import json

import numpy as np
import pytest

import cogas
from cogas.game import Missed, Send, Unreadable
from cogas.polis import GAME, Ballot, Build, Mine, Sell, Settings, Vote, Work
from cogas.polis.engine import PolisEngine
from cogas.polis.policies.champion import Champion
from cogas.polis.policies.idle import Idle
from cogas.polis.policies.marfa import Marfa
from cogas.polis.protocol import PAYLOADS
from polis.tables import goal, observe, play, project, wire_view

IDLE_FORMS = {
    "plan": {"kind": "work", "actions": []},
    "amend": {"kind": "propose", "amendments": []},
    "vote": {"kind": "vote", "votes": []},
}


class Fixed:
    def __init__(self, decision):
        self.decision = decision

    def act(self, observation):
        return self.decision


class Player:
    def __init__(self, policy):
        self.policy, self.protocol = policy, GAME.protocol(None)

    def reply(self, frame):
        match asked := self.protocol.decode(json.dumps(frame)):
            case Send(reply) | Unreadable(_, reply):
                return reply
        try:
            action = GAME.checked(self.policy.act(asked.observation))
        except ValueError:
            action = Missed.FAILED
        return self.protocol.encode(asked, action)


def ask(player, number, view, reason=None, seat=0):
    frame = {"type": "observation", "id": number, "seat": seat, "turn": view["turn"], "view": view, "reason": reason}
    reply = json.loads(player.reply(frame))
    assert reply["id"] == number
    return reply["decision"]


@pytest.mark.parametrize("phase", IDLE_FORMS)
def test_the_idle_form_of_the_phase_replaces_a_non_decision_and_answers_an_unreadable_view(phase):
    assert ask(Player(Idle()), 0, wire_view(phase)) == IDLE_FORMS[phase]
    assert ask(Player(Fixed("mine")), 0, wire_view(phase)) == IDLE_FORMS[phase]
    assert ask(Player(Champion()), 0, {"phase": phase, "turn": 0, "commons": 3}) == IDLE_FORMS[phase]


def test_a_rejected_batch_is_sent_once_more_with_only_the_confirmed_actions():
    player, view = Player(Fixed(Work((Build(1, 2), Mine("Carbon"))))), wire_view()
    mine = {"type": "mine", "resource": "Carbon"}
    assert ask(player, 0, view)["actions"] == [{"type": "build", "row": 1, "col": 2}, mine]
    assert ask(player, 1, view, "unknown action")["actions"] == [mine]
    assert ask(player, 2, view, "still no")["actions"] == []


@pytest.mark.parametrize(
    ("phase", "decision"),
    [("amend", Work(())), ("plan", Work((Mine("Carbon"),) * 11)), ("vote", Vote((Ballot(4, "yes"),)))],
)
def test_a_decision_that_the_view_does_not_allow_is_not_sent(phase, decision):
    player = Player(Fixed(decision))
    assert ask(player, 0, wire_view(phase)) == IDLE_FORMS[phase]
    assert player.protocol.replaced == 1


def test_numpy_values_and_whole_floats_are_plain_ones():
    fancy = (Mine(np.str_("Carbon")), Build(np.int8(1), 2.0), Sell({np.str_("Oxygen"): np.float32(3)}))
    plain = (Mine("Carbon"), Build(1, 2), Sell({"Oxygen": 3}))
    assert repr(GAME.checked(Work(fancy))) == repr(GAME.checked(Work(plain)))


def test_whole_amounts_are_integers_as_in_a_local_game():
    account = observe(wire_view(account={"Carbon": 5, "Creds": 1.5})).view.you.account
    assert repr(account) == "{'Carbon': 5, 'Creds': 1.5}"


def test_an_unknown_phase_is_reported():
    player = Player(Idle())
    ask(player, 0, wire_view("trade"))
    assert "'trade'" in player.protocol.mismatches[0]


def test_a_policy_may_return_the_wire_form():
    decision = {"kind": "work", "actions": [{"type": "sell", "items": {"Oxygen": 2}}]}
    assert ask(Player(Fixed(decision)), 0, wire_view()) == decision


@pytest.mark.parametrize(
    "action",
    [{"type": "alignByColour"}, {"type": "makeNanites", "qty": 0}, {"type": "halt", "row": "2", "col": 4}, None],
)
def test_a_malformed_action_is_no_decision(action):
    with pytest.raises(ValueError, match=r"actions\[0\]"):
        GAME.checked({"kind": "work", "actions": [action]})


def test_what_cannot_be_read_is_left_out_and_the_rest_is_kept():
    view = wire_view(
        account={"Creds": 7.5, "Mood": "fine"},
        goals=[{"check": {"all": []}, "params": []}, 3, goal("creditsGte", threshold=9) | {"reward": [1]}],
        projects=[project("a", deadline="soon", owner={}), {"name": "no id"}, project("b", status=None)],
    )
    read = observe(view | {"weather": 1, "laws": None}).view
    assert read.you.account == {"Creds": 7.5}
    assert [each.check for each in read.you.goals] == ["", "creditsGte"]
    assert [(each.id, each.deadline, each.bar) for each in read.commons.active()] == [("a", None, 10)]


def test_policies_score_the_same_through_json():
    model = Settings(price_drift=0.2, whole_hearts=False, actions_per_turn=7)
    engine, table = PolisEngine(4, model), [Champion, Marfa, Champion]
    players = [Player(policy()) for policy in table]
    for player in players:
        player.protocol.decode(json.dumps({"type": "welcome", "protocol": "cogweb.player.v1", "config": engine.config}))
    while not engine.done:
        ((seat, seen),) = engine.awaited().items()
        decision = ask(players[seat], engine.asking[1], PAYLOADS.write_view(seen.view), seat=seat)
        engine.step({seat: GAME.checked(decision)})
    assert engine.world.events == play(table, 4, model).world.events


def test_an_episode_has_40_prompts_for_a_seat_and_60_with_proposals():
    assert [play([Idle, Idle, third], 1).asking for third in (Idle, Marfa)] == [(0, 40), (0, 60)]


@pytest.mark.parametrize("phase", IDLE_FORMS)
def test_an_observation_that_is_cut_off_gets_the_idle_form_of_its_phase(phase):
    frame = json.dumps({"type": "observation", "id": 4, "view": {"phase": phase, "you": {"id": "cog0"}}})
    assert json.loads(GAME.protocol(None).decode(frame[:-9]).reply)["decision"] == IDLE_FORMS[phase]


class Voter:
    def act(self, observation):
        return {"kind": "vote", "votes": []}


def test_a_local_game_says_why_a_decision_is_illegal():
    (error,) = cogas.run("polis", [Voter, "idle"], seed=1).errors
    assert (error.seat, error.step) == (0, 0)
    assert "the plan phase takes a decision of kind work" in error.text
    with pytest.raises(cogas.PolicyError, match="the plan phase takes"):
        cogas.run("polis", [Voter, "idle"], seed=1, strict=True)
