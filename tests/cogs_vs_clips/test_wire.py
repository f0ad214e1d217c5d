import contextlib
import json
import subprocess
import sys

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogas.cogs_vs_clips.actions import ACTION_NAMES
from cogas.cogs_vs_clips.mettagrid.engine import MettaGridEngine
from cogas.cogs_vs_clips.mettagrid.host import MettaGridHost
from cogas.cogs_vs_clips.protocol import CogsProtocol
from cogas.cogs_vs_clips.settings import Settings
from cogas.cogs_vs_clips.tables import TABLES
from cogas.game import End, HangUpError, Missed, Reply, Unreadable
from support import needs_mettagrid

CONFIG = msgspec.json.encode({"type": "player_config", "slot": 2, "observation": TABLES}).decode()
FRAME = {"type": "observation", "slot": 2, "step": 7, "observation": [[254, 1, 0]], "scores": [0.5] * 8}

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def host():
    return MettaGridHost(MettaGridEngine(0, Settings(world="mettagrid")))


def test_the_recorded_exchange_is_read_and_answered_alike(frames):
    protocol = CogsProtocol()
    assert protocol.decode(frames[0]) is None
    for frame, reply in zip(frames[1:-1:2], map(json.loads, frames[2:-1:2]), strict=True):
        ask, raw = protocol.decode(frame), json.loads(frame)
        assert (ask.observation.step, ask.observation.score) == (raw["step"], raw["scores"][0])
        assert list(ask.observation.tokens) == [byte for token in raw["observation"] for byte in token]
        assert json.loads(protocol.encode(ask, ACTION_NAMES.index(reply["action_name"]))) == reply
    assert isinstance(protocol.decode(frames[-1]), End)


@given(st.lists(st.sampled_from([[255, 255, 255], [254, 1, 255], [3, 6, 20]])), st.sampled_from([",", ", "]))
def test_tokens_are_kept_whatever_their_padding_and_spacing(tokens, comma):
    protocol = CogsProtocol()
    protocol.decode(CONFIG)
    ask = protocol.decode(json.dumps({**FRAME, "observation": tokens}, separators=(comma, ":")))
    assert list(ask.observation.tokens) == [byte for token in tokens for byte in token]


def test_a_failed_action_is_sent_as_a_wait():
    protocol = CogsProtocol()
    protocol.decode(CONFIG)
    reply = protocol.encode(protocol.decode(json.dumps(FRAME)), Missed.FAILED)
    assert json.loads(reply) == {"type": "action", "action_name": "noop", "request_id": "step-7"}


def test_an_observation_before_the_config_is_refused():
    with pytest.raises(ValueError, match="player_config"):
        CogsProtocol().decode(json.dumps(FRAME))


@given(st.sampled_from(sorted(FRAME)), values | st.just([[256, 0, 0]]) | st.just([[-1, 0, 0]]))
def test_a_garbled_frame_raises_only_value_error(key, value):
    protocol = CogsProtocol()
    protocol.decode(CONFIG)
    with contextlib.suppress(ValueError):
        read = protocol.decode(json.dumps({**FRAME, key: value}))
        assert json.loads(read.reply if isinstance(read, Unreadable) else protocol.encode(read, 0))["type"] == "action"


@needs_mettagrid
def test_the_host_sends_the_recorded_frames(host, frames):
    assert json.loads(host.greet(4)[0]) == json.loads(frames[0])
    assert json.loads(host.ask(4, host._engine.awaited()[4]).frame) == json.loads(frames[1])
    assert json.loads(host.final(4)).keys() <= json.loads(frames[-1]).keys()


@needs_mettagrid
@pytest.mark.parametrize(
    ("fields", "action"),
    [
        ({"action_name": "move_west"}, 3),
        ({"action_index": 4}, 4),
        ({"action_name": "move_north", "action_index": 4}, 1),
        ({"action_name": "change_vibe_heart"}, 0),
        ({"action_index": 7}, 0),
        ({"action_name": "move_west", "request_id": "step-1"}, None),
        ({"action_name": "move_west", "request_id": None}, None),
    ],
)
def test_the_host_reads_replies_as_the_league_does(host, fields, action):
    reply = host.read(0, json.dumps({"type": "action", "request_id": "step-0", **fields}))
    assert reply == (None if action is None else Reply(action))


@needs_mettagrid
@pytest.mark.parametrize("frame", ["", "[]", '{"type":"hello"}', '{"type":"action","action_name":3}', b"\xff"])
def test_the_host_hangs_up_on_what_is_no_reply(host, frame):
    with pytest.raises(HangUpError):
        host.read(0, frame)


def test_a_seat_and_the_pathfinder_need_no_mettagrid():
    script = f"""
import sys
sys.modules["mettagrid"] = None
import cogas
from cogas.cogs_vs_clips import GAME, Pathfinder
from cogas.net.player import Player
player = Player(GAME, cogas.policy("cogs-vs-clips"))
player.receive({CONFIG!r})
player.receive({json.dumps(FRAME)!r})
print(player.respond()[0], Pathfinder([[False, False]]).path((0, 0), (0, 1)).tolist())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.endswith('"step-7"} [[0, 0], [0, 1]]\n')
    assert not done.stderr
