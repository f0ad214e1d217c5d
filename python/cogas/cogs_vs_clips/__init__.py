"""Cogs vs Clips: teams of eight cogs hold as many junctions as they can, against four ships or each other."""

from cogas._core.cogs_vs_clips import Navigator, Pilot, Traffic
from cogas._core.grid import Pathfinder, Router
from cogas._core.polyworld import Batch, Mirror
from cogas.cogs_vs_clips.actions import Action, checked
from cogas.cogs_vs_clips.fields import FIELDS
from cogas.cogs_vs_clips.layout import Prior
from cogas.cogs_vs_clips.memory import Memory
from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.packer import CogsPacker
from cogas.cogs_vs_clips.protocol import CogsProtocol
from cogas.cogs_vs_clips.rules import Cell, Ground, Kind, Owner, Rig, Rules
from cogas.cogs_vs_clips.settings import Settings
from cogas.game import Game, League, lazy

__all__ = [
    "GAME",
    "Action",
    "Batch",
    "Cell",
    "Ground",
    "Kind",
    "Memory",
    "Mirror",
    "Mode",
    "Navigator",
    "Observation",
    "Owner",
    "Pathfinder",
    "Pilot",
    "Prior",
    "Rig",
    "Router",
    "Rules",
    "Settings",
    "Traffic",
]

_DAILY, _FOUR_SCORE, _FILLER = "polyworld-machina-daily", "polyworld-four-score", "bundled"

GAME: Game[Observation, int, Settings] = Game(
    name="cogs-vs-clips",
    title="Cogs vs Clips",
    settings=Settings,
    variants={
        _DAILY: {},
        _FOUR_SCORE: {"world": "four-score"},
        "machina-1-daily": {"world": "mettagrid"},
        "neutral-only": {"world": "mettagrid", "shared_junctions": False},
    },
    seeds=range(2**32),
    sides=Settings.sides,
    engine=lazy("cogas.cogs_vs_clips.engine:start"),
    engine_packages=["mettagrid"],
    policies={
        "champion": "cogas.cogs_vs_clips.policies.champion:Champion",
        "baseline": "cogas.cogs_vs_clips.policies.slanky:Slanky",
        "bundled": "cogas.cogs_vs_clips.policies.bundled:Bundled",
        "starter": "cogas.cogs_vs_clips.policies.starter:Starter",
        "idle": "cogas.cogs_vs_clips.policies.idle:Idle",
        "random": "cogas.cogs_vs_clips.policies.sparring.mates:Wanderer",
        "hoarder": "cogas.cogs_vs_clips.policies.sparring.mates:Hoarder",
        "crowder": "cogas.cogs_vs_clips.policies.sparring.mates:Crowder",
        "spender": "cogas.cogs_vs_clips.policies.sparring.mates:Spender",
        "digger": "cogas.cogs_vs_clips.policies.sparring.mates:Digger",
        "stranger": "cogas.cogs_vs_clips.policies.sparring.mates:Stranger",
    },
    fields=FIELDS,
    leagues={
        "cooperative": League(
            about="An entrant holds one of the eight seats.", seats=1, filler=_FILLER, variant=_DAILY
        ),
        "singles": League(about="An entrant holds all eight seats.", variant=_DAILY),
        "doubles": League(about="An entrant holds four seats.", seats=4, filler=_FILLER, variant=_DAILY),
        "four-score": League(about="An entrant holds one of 32 seats.", seats=1, filler=_FILLER, variant=_FOUR_SCORE),
    },
    checked=checked,
    packer=CogsPacker,
    protocol=lambda policy: CogsProtocol(),
    host=lazy("cogas.cogs_vs_clips.host:host"),
    deadline=lambda settings: settings.mode.deadline,
    recognises=lambda replay: "mg_config" in replay and "objects" in replay,
    signatures=(b"POLYWORLDREPLAY",),
    timeline=lazy("cogas.cogs_vs_clips.timeline:timeline"),
    script=lazy("cogas.cogs_vs_clips.reading:script"),
    audit=lazy("cogas.cogs_vs_clips.audit:audit"),
)
