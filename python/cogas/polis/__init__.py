"""Polis: three cogs mine, point shared datacenters at projects, hold shares in them and vote on laws."""

from cogas.cogweb import DEADLINE, VERSIONS, Answer, CogwebHost, CogwebPacker, CogwebProtocol, is_replay_of
from cogas.game import Game, lazy
from cogas.polis.actions import (
    IDLE,
    Align,
    Amendment,
    Ballot,
    Build,
    BuyStake,
    Decision,
    Halt,
    MakeNanites,
    Mine,
    Propose,
    Sell,
    SellStake,
    Vote,
    Work,
)
from cogas.polis.fields import FIELDS
from cogas.polis.ledger import Ledger
from cogas.polis.observation import SEATS, Law, View
from cogas.polis.protocol import PAYLOADS, Observation
from cogas.polis.settings import Settings

__all__ = [
    "GAME",
    "IDLE",
    "Align",
    "Amendment",
    "Ballot",
    "Build",
    "BuyStake",
    "Decision",
    "Halt",
    "Law",
    "Ledger",
    "MakeNanites",
    "Mine",
    "Observation",
    "Propose",
    "Sell",
    "SellStake",
    "Settings",
    "View",
    "Vote",
    "Work",
]

GAME: Game[Observation, Answer, Settings] = Game(
    name="polis",
    title="Polis",
    settings=Settings,
    variants={"standard": {}, "blitz": {"horizon_turns": 8}, "marathon": {"horizon_turns": 40}},
    seeds=None,
    sides=lambda settings: [[seat] for seat in range(SEATS)],
    engine=lazy("cogas.polis.engine:PolisEngine"),
    policies={
        "champion": "cogas.polis.policies.champion:Champion",
        "starter": "cogas.polis.policies.starter:Starter",
        "baseline": "cogas.polis.policies.baseline:Baseline",
        "marfa": "cogas.polis.policies.marfa:Marfa",
        "idle": "cogas.polis.policies.idle:Idle",
        "raider": "cogas.polis.policies.sparring.traders:Raider",
        "speculator": "cogas.polis.policies.sparring.traders:Speculator",
        "strip-miner": "cogas.polis.policies.sparring.spoilers:StripMiner",
        "saboteur": "cogas.polis.policies.sparring.spoilers:Saboteur",
        "erratic": "cogas.polis.policies.sparring.spoilers:Erratic",
    },
    fields=FIELDS,
    checked=PAYLOADS.checked,
    protocol=lambda policy: CogwebProtocol(PAYLOADS),
    packer=lambda: CogwebPacker(View),
    host=CogwebHost,
    versions=VERSIONS,
    strictest="strict",
    deadline=lambda settings: DEADLINE,
    recognises=lambda replay: is_replay_of(PAYLOADS, replay),
    audit=lazy("cogas.polis.audit:audit"),
    timeline=lazy("cogas.polis.timeline:timeline"),
    script=lazy("cogas.polis.replay:script"),
    caveat="No Polis engine is public. These scores come from a model of the game and do not show league strength.",
)
