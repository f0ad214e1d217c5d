"""Cogherence: four cogs on a hex board turn coherence into energy, and bid it for a hundred hearts."""

from functools import partial

from cogas.cogherence.actions import IllegalOrderError, Orders
from cogas.cogherence.board import BOARD, NEIGHBOURS, Hex, distance
from cogas.cogherence.fields import FIELDS
from cogas.cogherence.observation import View, ViewPacker
from cogas.cogherence.protocol import PAYLOADS
from cogas.cogherence.settings import Settings
from cogas.cogweb import DEADLINE, VERSIONS, Answer, CogwebHost, CogwebProtocol, Observation, is_replay_of
from cogas.game import Game, lazy

__all__ = ["BOARD", "GAME", "NEIGHBOURS", "Hex", "IllegalOrderError", "Orders", "View", "distance"]

GAME: Game[Observation[View], Answer, Settings] = Game(
    name="cogherence",
    title="Cogherence",
    settings=Settings,
    variants={"standard": {}},
    seeds=None,
    sides=lambda settings: [[seat] for seat in range(settings.seats)],
    engine=lazy("cogas.cogherence.engine:CogherenceEngine"),
    policies={
        "champion": "cogas.cogherence.policies.champion:Champion",
        "starter": "cogas.cogherence.policies.starter:Starter",
        "baseline": "cogas.cogherence.policies.published:Anchor",
        "idle": "cogas.cogherence.policies.published:Idle",
        "alkonost": "cogas.cogherence.policies.published:Alkonost",
        "tri3": "cogas.cogherence.policies.triangles:Tri3",
        "tri8": "cogas.cogherence.policies.triangles:Tri8",
        "pacer": "cogas.cogherence.policies.triangles:Pacer",
        "striker": "cogas.cogherence.policies.triangles:Striker",
        "sniper": "cogas.cogherence.policies.sparring.snipers:Sniper",
        "dodger": "cogas.cogherence.policies.sparring.evaders:Dodger",
        "flipper": "cogas.cogherence.policies.sparring.evaders:Flipper",
        "jumper": "cogas.cogherence.policies.sparring.evaders:Jumper",
        "shuffler": "cogas.cogherence.policies.sparring.evaders:Shuffler",
        "hoarder": "cogas.cogherence.policies.sparring.bidders:Hoarder",
    },
    fields=FIELDS,
    checked=PAYLOADS.checked,
    protocol=lambda policy: CogwebProtocol(PAYLOADS),
    packer=ViewPacker,
    host=CogwebHost,
    versions=VERSIONS,
    strictest="strict",
    deadline=lambda settings: DEADLINE,
    episode_seconds=20 * 60,  # Newer manifests allow 90 minutes, but the league may run an older one.
    recognises=partial(is_replay_of, PAYLOADS),
    audit=lazy("cogas.cogherence.audit:audit"),
    timeline=lazy("cogas.cogherence.timeline:timeline"),
    script=lazy("cogas.cogherence.replay:script"),
)
