"""Tribal Village: villages of six plant lanterns among spreading tumors, and each seat is told only its own reward."""

from math import fsum

from cogas._core.tribal_village import Batch, Mirror
from cogas.game import Game, TypedPacker, lazy
from cogas.tribal_village import replay
from cogas.tribal_village.actions import Direction, Verb, action, checked_action
from cogas.tribal_village.fields import FIELDS
from cogas.tribal_village.observation import Observation
from cogas.tribal_village.protocol import VillageProtocol
from cogas.tribal_village.rules import Item, Terrain, Thing
from cogas.tribal_village.settings import SEEDS, VARIANTS, Settings

__all__ = ["GAME", "Batch", "Direction", "Item", "Mirror", "Observation", "Terrain", "Thing", "Verb", "action"]

GAME: Game[Observation, int, Settings] = Game(
    name="tribal-village",
    title="Tribal Village",
    settings=Settings,
    variants=VARIANTS,
    seeds=SEEDS,
    sides=Settings.sides,
    side_score=fsum,
    engine=lazy("cogas.tribal_village.engine:VillageEngine"),
    policies={
        "champion": "cogas.tribal_village.policies.champion:Champion",
        "baseline": "cogas.tribal_village.policies.baseline:Baseline",
        "starter": "cogas.tribal_village.policies.starter:Starter",
        "stalling": "cogas.tribal_village.policies.stalling:Stalling",
        "delayed": "cogas.tribal_village.policies.sparring.delayed:Delayed",
        "wanderer": "cogas.tribal_village.policies.sparring.wanderer:Wanderer",
        "idle": "cogas.tribal_village.policies.idle:Idle",
        "random": "cogas.tribal_village.policies.erratic:Random",
    },
    packer=lambda: TypedPacker(Observation),
    fields=FIELDS,
    checked=checked_action,
    protocol=lambda policy: VillageProtocol(),
    host=lazy("cogas.tribal_village.host:VillageHost"),
    deadline=lambda settings: 1 / settings.tick_rate,
    recognises=replay.recognises,
    audit=lazy("cogas.tribal_village.audit:audit"),
    timeline=lazy("cogas.tribal_village.timeline:timeline"),
    script=replay.script,
)
