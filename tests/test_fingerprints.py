"""A digest of every built-in policy's actions, which a change that is not meant to alter play must keep.

After a change that is meant to, `python tests/test_fingerprints.py GAME` writes that game's digests again.
"""

import hashlib
import json
import sys
from pathlib import Path

import msgspec
import pytest

import cogas
from cogas.registry import find_game
from support import EVERY_GAME, SHORT

LONGER = {"tribal-village": {"max_steps": 400}, "cogs-vs-clips": {"max_steps": 500}}


def stored(game):
    return Path(__file__).with_name(game.replace("-", "_")) / "fingerprints.json"


def fingerprint(game, name):
    digest, found = hashlib.sha256(), find_game(game)

    class Traced:
        def __init__(self):
            self.inner = cogas.policy(game, name)
            self.observe = getattr(self.inner, "observe", lambda observation: None)

        def act(self, observation):
            action = self.inner.act(observation)
            digest.update(msgspec.json.encode(found.checked(action)))
            return action

    policies = [Traced, "baseline"][: len(found.sides(found.settings()))]
    result = cogas.run(game, policies, seed=7, settings=LONGER.get(game, SHORT[game]))
    return f"{digest.hexdigest()[:16]} {result.side_scores[0]:.6g}"


def fingerprints(game):
    return {name: fingerprint(game, name) for name in find_game(game).policies}


@pytest.mark.parametrize("game", EVERY_GAME)
def test_built_in_policies_play_as_recorded(game):
    assert fingerprints(game) == json.loads(stored(game).read_text())


if __name__ == "__main__":
    stored(sys.argv[1]).write_text(json.dumps(fingerprints(sys.argv[1]), indent=1) + "\n")
