"""Episodes and views for the Polis tests."""

import json

from cogas.polis import GAME, Observation, Settings
from cogas.polis.engine import PolisEngine
from cogas.polis.observation import MINERALS
from cogas.polis.protocol import PAYLOADS

DEFAULT = Settings()


def play(policies, seed, settings=DEFAULT, record=False):
    """The engine after one episode of these policy classes."""
    engine, seats = PolisEngine(seed, settings, record), [policy() for policy in policies]
    while not engine.done:
        engine.step({seat: GAME.checked(seats[seat].act(seen)) for seat, seen in engine.awaited().items()})
    return engine


def score(policy, field, seed, settings=DEFAULT):
    """The policy's Hearts in a seat that turns with the seed."""
    seat = seed % 3
    return play([*field[:seat], policy, *field[seat:]], seed, settings).scores()[seat]


def wire_view(phase="plan", turn=0, account=None, stakes=None, goals=(), projects=(), cells=None, **commons):
    """A view as a host would send it."""
    return {
        "phase": phase,
        "turn": turn,
        "horizonTurns": 20,
        "you": {"id": "cog0", "name": "Ada", "account": account or {}, "stakes": stakes or {}, "goals": list(goals)},
        "commons": {
            "account": {"Creds": 200, "Silicon": 100, "Germanium": 100},
            "postedPrices": dict.fromkeys(MINERALS, 1.5),
            "shareCurve": {"base": 5, "slope": 2},
            "mines": dict.fromkeys(MINERALS, 0),
            "projects": list(projects),
            "facilities": {"rows": 10, "cols": 10, "cells": cells or {}},
        }
        | commons,
        "standings": [{"id": f"cog{seat}", "name": name, "hearts": 0} for seat, name in enumerate(("Ada", "Bo", "Cy"))],
        "laws": [],
    }


def project(name, shares=0, payout=10, bar=10, progress=0, **more):
    fields = {"id": name, "status": "active", "bar": bar, "progress": progress, "payout": payout}
    return fields | {"sharesOutstanding": shares, "founderClaimed": shares > 0} | more


def goal(check, **params):
    return {"name": check, "check": check, "params": params}


def observe(view, **config):
    return Observation(0, 0, PAYLOADS.read_view(view, 0), config)


def decide(policy, view, **config):
    """The wire form of a policy's decision on a wire view."""
    return json.loads(json.dumps(GAME.checked(policy.act(observe(view, **config))).decision))


def actions(policy, view, kind=None, **config):
    return [action for action in decide(policy, view, **config)["actions"] if kind in (None, action["type"])]
