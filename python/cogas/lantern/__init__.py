"""Lantern: three hiders against three seekers among walls and crates, with the roles swapped at half time."""

from cogas.game import Game, League, lazy
from cogas.lantern.actions import Order, checked
from cogas.lantern.fields import FIELDS
from cogas.lantern.frames import DEADLINES, VERSIONS, WALL_CLOCK
from cogas.lantern.geometry import Scene, coverage
from cogas.lantern.match import Match
from cogas.lantern.observation import HiderView, SeekerView, View, ViewPacker
from cogas.lantern.protocol import LanternProtocol
from cogas.lantern.registration import Prompt, introduce
from cogas.lantern.replay import is_replay
from cogas.lantern.settings import SEEDS, Settings
from cogas.lantern.stock import WardenSettings
from cogas.lantern.vault import SIDES, TURN_TICKS

__all__ = [
    "GAME",
    "HiderView",
    "Match",
    "Order",
    "Prompt",
    "Scene",
    "SeekerView",
    "View",
    "WardenSettings",
    "coverage",
]

GAME = Game(
    name="lantern",
    title="Lantern",
    settings=Settings,
    variants={
        "default": {},
        "sprint": {"prep_ticks": 480, "hunt_ticks": 1080},
        "certification": {"prep_ticks": 240, "hunt_ticks": 480},
    },
    seeds=SEEDS,
    sides=lambda settings: [list(side) for side in SIDES],
    side_score=lambda scores: scores[0],  # A team's seats score alike, and a mean would add rounding noise.
    engine=lazy("cogas.lantern.engine:LanternEngine"),
    policies={
        "champion": "cogas.lantern.policies.champion:Champion",
        "baseline": "cogas.lantern.policies.baseline:Baseline",
        "warden": "cogas.lantern.policies.simple:StockWarden",
        "moth": "cogas.lantern.policies.simple:StockMoth",
        "starter": "cogas.lantern.policies.starter:Starter",
        "plan": "cogas.lantern.policies.plan:Plan",
        "random": "cogas.lantern.policies.simple:Random",
        "idle": "cogas.lantern.policies.simple:Idle",
        "styled": "cogas.lantern.policies.sparring.styled:Styled",
        "book": "cogas.lantern.policies.sparring.book:Book",
    },
    fields=FIELDS,
    packer=ViewPacker,
    leagues={
        "mixed": League(about="An entrant holds one seat, and Wardens fill the rest.", seats=1, filler="warden"),
        "teams": League(about="An entrant holds a whole team."),
    },
    checked=checked,
    prompted=Prompt,
    introduce=introduce,
    protocol=LanternProtocol,
    host=lazy("cogas.lantern.host:LanternHost"),
    versions=VERSIONS,
    deadline=lambda settings: DEADLINES[0],
    episode_seconds=WALL_CLOCK,
    recognises=is_replay,
    audit=lazy("cogas.lantern.audit:audit"),
    timeline=lazy("cogas.lantern.timeline:timeline"),
    script=lazy("cogas.lantern.recording:script"),
    step_ticks=TURN_TICKS,
)
