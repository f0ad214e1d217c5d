"""What is particular to Polis on the wire."""

import json

import pytest

from cogas.net.player import Player
from cogas.polis import GAME, Build, Mine, Settings, Work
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


def ask(player, number, view, reason=None, seat=0):
    frame = {"type": "observation", "id": number, "seat": seat, "turn": view["turn"], "view": view, "reason": reason}
    player.receive(json.dumps(frame))
    (reply,) = map(json.loads, player.respond())
    assert reply["id"] == number
    return reply["decision"]


@pytest.mark.parametrize("phase", IDLE_FORMS)
def test_the_idle_form_of_the_phase_replaces_a_non_decision_and_answers_an_unreadable_view(phase):
    assert ask(Player(GAME, Idle()), 0, wire_view(phase)) == IDLE_FORMS[phase]
    assert ask(Player(GAME, Fixed("mine")), 0, wire_view(phase)) == IDLE_FORMS[phase]
    assert ask(Player(GAME, Champion()), 0, {"phase": phase, "turn": 0, "commons": 3}) == IDLE_FORMS[phase]


def test_a_rejected_batch_is_sent_once_more_with_only_the_confirmed_actions():
    player, view = Player(GAME, Fixed(Work((Build(1, 2), Mine("Carbon"))))), wire_view()
    mine = {"type": "mine", "resource": "Carbon"}
    assert ask(player, 0, view)["actions"] == [{"type": "build", "row": 1, "col": 2}, mine]
    assert ask(player, 1, view, "unknown action")["actions"] == [mine]
    assert ask(player, 2, view, "still no")["actions"] == []


def test_a_policy_may_return_the_wire_form():
    decision = {"kind": "work", "actions": [{"type": "sell", "items": {"Oxygen": 2}}]}
    assert ask(Player(GAME, Fixed(decision)), 0, wire_view()) == decision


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
    players = [Player(GAME, policy()) for policy in table]
    for player in players:
        player.receive(json.dumps({"type": "welcome", "protocol": "cogweb.player.v1", "config": engine.config}))
    while not engine.done:
        ((seat, seen),) = engine.awaited().items()
        decision = ask(players[seat], engine.asking[1], PAYLOADS.write_view(seen.view), seat=seat)
        engine.step({seat: GAME.checked(decision)})
    assert engine.world.events == play(table, 4, model).world.events


def test_an_episode_has_40_prompts_for_a_seat_and_60_with_proposals():
    assert [play([Idle, Idle, third], 1).asking for third in (Idle, Marfa)] == [(0, 40), (0, 60)]
