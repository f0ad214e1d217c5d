"""The mission machina_1, as a configuration of the MettaGrid engine. Only `engine.py` imports this.

Tags say who owns a thing. `team:X` marks a side's things, `net:X` those that chain back to its hub or ships, and
`clips:ship:N` the junctions in that ship's lane.
"""

from typing import Any

from mettagrid.config import filter as when
from mettagrid.config import game_value as value
from mettagrid.config import mutation as then
from mettagrid.config.action_config import ActionsConfig, ChangeVibeActionConfig, MoveActionConfig
from mettagrid.config.event_config import EventConfig, periodic
from mettagrid.config.handler_config import Handler, allOf, firstMatch
from mettagrid.config.mettagrid_config import (
    AgentConfig,
    GameConfig,
    GridObjectConfig,
    InventoryConfig,
    MettaGridConfig,
    ResourceLimitsConfig,
    WallConfig,
)
from mettagrid.config.mutation.stats_mutation import logActorAgentStat, logStatToGame
from mettagrid.config.obs_config import GlobalObsConfig, ObsConfig
from mettagrid.config.query import closureQuery, materializedQuery, query
from mettagrid.config.reward_config import reward
from mettagrid.config.territory_config import TerritoryConfig, TerritoryControlConfig
from mettagrid.config.vibes import Vibe
from mettagrid.mapgen.mapgen import MapGen
from mettagrid.mapgen.scenes.biome_arena import SequentialBiomeArena
from mettagrid.mapgen.scenes.building_distributions import DistributionConfig, DistributionType
from mettagrid.mapgen.scenes.compound import Compound

from cogas.cogs_vs_clips import rules
from cogas.cogs_vs_clips.settings import Settings

ELEMENTS = ["oxygen", "carbon", "germanium", "silicon"]  # The engine's order, which sets the ids of features.
RIGS = {rig.name.lower(): dict(zip(rules.ELEMENTS, cost, strict=True)) for rig, cost in rules.RIG_COSTS.items()}
VIBES = ["default", "heart", "gear", "scrambler", "aligner", "miner", "scout"]  # Advertised; no seat can set one.
SHIPS = [f"clips:ship:{ship}" for ship in range(len(rules.METTAGRID.ships))]
MINER_LOAD = rules.METTAGRID.cargo_caps[rules.Rig.MINER]
CHAIN_RANGE = 25
MAP_DIAGONAL = 120

HUB = query("type:hub")
HAS_CARGO = when.actorHasAnyOf(ELEMENTS)
COGS_OWN, CLIPS_OWN = when.hasTag("team:cogs"), when.hasTag("team:clips")
HELD = [value.tag("net:cogs"), value.val(-1)]  # The hub has the tag too.


def mission(seed: int, settings: Settings) -> Any:
    stock = {f"team:{element}": value.QueryInventoryValue(query=HUB, item=element) for element in ELEMENTS}
    heal = Handler(filters=[when.sharedTagPrefix("team:")], mutations=[then.updateTarget({"hp": 100, "energy": 100})])
    hurt = Handler(filters=[when.isNot(when.sharedTagPrefix("team:"))], mutations=[then.updateTarget({"hp": -1})])
    held = value.SumGameValue(values=HELD)
    game = GameConfig(
        num_agents=rules.COGS,
        max_steps=settings.length,
        resource_names=[*ELEMENTS, "hp", "heart", "energy", *RIGS, "solar"],
        tags=["team:cogs", "team:clips", "net:cogs", "net:clips"],
        obs=ObsConfig(
            global_obs=GlobalObsConfig(last_action_move=True, local_position=True, obs=stock), territory=True
        ),
        actions=ActionsConfig(
            move=MoveActionConfig(consumed_resources={"energy": 4}),
            change_vibe=ChangeVibeActionConfig(vibes=[Vibe("", name) for name in VIBES]),
        ),
        agents=[_cog(settings.length) for _ in range(rules.COGS)],
        objects={
            "wall": WallConfig(),
            "c:hub": _hub(),
            "junction": _junction(settings.shared_junctions),
            **{ship: _source("ship", ship, 10, tags=["team:clips", ship]) for ship in SHIPS},
            **{f"{element}_extractor": _extractor(element) for element in ELEMENTS},
            **{f"c:{rig}": _station(rig) for rig in RIGS},
        },
        territories={"team_territory": TerritoryConfig(tag_prefix="team:", presence={"heal": heal, "hurt": hurt})},
        materialize_queries=[_net("cogs", HUB), _net("clips", query("type:ship"))],
        events={event.name: event for event in [*_waves(), *_daylight()]},
        on_tick=Handler(name="count_held", mutations=[logStatToGame("cogs/aligned.junction.held", source=held)]),
        map_builder=_map(seed if settings.map_seed is None else settings.map_seed % 2**32),
    )
    return MettaGridConfig(label=settings.mode.mission, game=game)


def _map(seed: int) -> Any:
    arena = SequentialBiomeArena.Config(
        spawn_count=rules.COGS,
        hub=Compound.Config(hub_object="c:hub", cross_distance=7, stations=[f"c:{rig}" for rig in RIGS]),
        building_weights=dict.fromkeys(["junction", *(f"{element}_extractor" for element in ELEMENTS)], 0.3),
        building_distributions={"junction": DistributionConfig(type=DistributionType.POISSON)},
        map_corner_placements=[(ship, corner) for corner, ship in enumerate(SHIPS)],
        map_corner_offset=1,
    )
    return MapGen.Config(instance=arena, width=88, height=88, seed=seed)


def _cog(length: int) -> Any:
    limits = {
        "hp": ResourceLimitsConfig(base=100, resources=["hp"], modifiers={"scrambler": 200, "scout": 400}),
        "heart": ResourceLimitsConfig(base=rules.MAX_HEARTS, resources=["heart"]),
        "energy": ResourceLimitsConfig(base=20, resources=["energy"], modifiers={"scout": 100}),
        "cargo": ResourceLimitsConfig(base=rules.HAND_LOAD, resources=ELEMENTS, modifiers={"miner": MINER_LOAD}),
        "gear": ResourceLimitsConfig(base=1, resources=list(RIGS)),
    }
    charge = then.SetGameValueMutation(value=value.inv("energy"), source=value.inv("solar"))
    each_tick = [
        Handler(name="drain", mutations=[then.updateActor({"hp": -1})]),
        Handler(name="fall", filters=[when.isNot(when.actorHas({"hp": 1}))], mutations=[_drop("heart"), _drop("gear")]),
        Handler(name="charge", mutations=[charge]),
    ]
    return AgentConfig(
        tags=["team:cogs"],
        inventory=InventoryConfig(limits=limits, initial={"hp": 50, "energy": 100, "solar": 1}),
        rewards={"aligned_junction_held": reward(HELD, weight=1 / length, per_tick=True)},
        on_tick=allOf(each_tick),
    )


def _drop(limit: str) -> Any:
    return then.ClearInventoryMutation(target=then.EntityTarget.ACTOR, limit_name=limit)


def _hub_has(amounts: dict[str, int]) -> list[Any]:
    return [
        when.GameValueFilter(
            target=when.HandlerTarget.TARGET, value=value.QueryInventoryValue(query=HUB, item=item), min=amount
        )
        for item, amount in amounts.items()
    ]


def _pay(amounts: dict[str, int]) -> Any:
    return then.queryDelta(HUB, {item: -amount for item, amount in amounts.items()})


def _deposit() -> Any:
    everything = then.queryDeposit(HUB, dict.fromkeys(ELEMENTS, MINER_LOAD), stat_prefix="cogs/")
    return Handler(name="deposit", filters=[COGS_OWN, HAS_CARGO], mutations=[everything])


def _source(name: str, map_name: str, strength: int, **fields: Any) -> Any:
    """A thing that projects its owner's territory."""
    control = TerritoryControlConfig(territory="team_territory", strength=strength)
    return GridObjectConfig(name=name, map_name=map_name, territory_controls=[control], **fields)


def _hub() -> Any:
    has_room = when.isNot(when.actorHas({"heart": rules.MAX_HEARTS}))
    prices = {"take_heart": {"heart": 1}, "make_heart": dict.fromkeys(ELEMENTS, rules.HEART_COST)}
    hearts = [
        Handler(
            name=name, filters=[has_room, *_hub_has(price)], mutations=[_pay(price), then.updateActor({"heart": 1})]
        )
        for name, price in prices.items()
    ]
    inventory = InventoryConfig(
        limits={"resources": ResourceLimitsConfig(base=10_000, resources=ELEMENTS)},
        initial={**dict.fromkeys(ELEMENTS, rules.FIRST_STOCK), "heart": rules.FIRST_HEARTS},
    )
    use = firstMatch([_deposit(), *hearts])
    return _source("hub", "c:hub", 20, tags=["team:cogs"], inventory=inventory, on_use_handler=use)


def _station(rig: str) -> Any:
    keep = Handler(name="keep_rig", filters=[when.actorHas({rig: 1})])
    change = Handler(
        name="change_rig",
        filters=_hub_has(RIGS[rig]),
        mutations=[_drop("gear"), _pay(RIGS[rig]), then.updateActor({rig: 1})],
    )
    return GridObjectConfig(
        name=rig, map_name=f"c:{rig}", tags=["team:cogs"], on_use_handler=firstMatch([keep, change])
    )


def _extractor(element: str) -> Any:
    drill = Handler(
        name="drill",
        filters=[when.actorHas({"miner": 1})],
        mutations=[then.withdraw({element: 10}, remove_when_empty=True)],
    )
    dig = Handler(name="dig", mutations=[then.withdraw({element: 1}, remove_when_empty=True)])
    return GridObjectConfig(
        name=f"{element}_extractor",
        inventory=InventoryConfig(default_limit=200, initial={element: 200}),
        on_use_handler=firstMatch([drill, dig]),
    )


def _junction(shared_junctions: bool) -> Any:
    spend_heart = then.updateActor({"heart": -1})
    in_range = when.anyOf([when.isNear("net:cogs", rules.JUNCTION_RANGE), when.isNear(HUB, rules.HUB_RANGE)])
    taken = COGS_OWN if shared_junctions else when.hasTagPrefix("team:")
    align = Handler(
        name="align",
        filters=[when.isNot(taken), when.actorHas({"aligner": 1, "heart": 1}), in_range],
        mutations=[
            spend_heart,
            logActorAgentStat("junction.aligned_by_agent"),
            then.addTag("team:cogs"),
            then.addTag("net:cogs"),
            then.recomputeMaterializedQuery("net:cogs"),
        ],
    )
    scramble = Handler(
        name="scramble",
        filters=[CLIPS_OWN, when.actorHas({"scrambler": 1, "heart": 1})],
        mutations=[
            spend_heart,
            logActorAgentStat("junction.scrambled_by_agent"),
            then.removeTag("net:clips"),
            then.recomputeMaterializedQuery("net:clips"),
        ],
    )
    cut_off = {f"net:{team}": Handler(mutations=[then.removeTag(f"team:{team}")]) for team in ("cogs", "clips")}
    use = firstMatch([align, scramble, _deposit()])
    return _source("junction", "junction", 10, on_use_handler=use, on_tag_remove=cut_off)


def _chain(start: Any, tag: str, hop: int) -> Any:
    """The start, and the junctions with the tag that chain to it."""
    return closureQuery(start, query("type:junction", when.hasTag(tag)), when.maxDistance(hop))


def _net(team: str, start: Any) -> Any:
    return materializedQuery(f"net:{team}", _chain(start, f"team:{team}", CHAIN_RANGE))


def _waves() -> list[Any]:
    """Events of one tick fire in the order of their names: all four scrambles, then all four captures."""
    events = []
    renew = then.recomputeMaterializedQuery("net:")
    for number, ship in enumerate(SHIPS):
        scramble = [then.removeTagPrefix("net:"), then.removeTag(ship), renew]
        capture = [then.addTag("team:clips"), then.addTag("net:clips"), then.addTag(ship), renew]
        events += _strike(f"a_scramble_{number}", ship, [COGS_OWN, when.isNot(CLIPS_OWN)], scramble)
        events += _strike(f"b_capture_{number}", ship, [when.isNot(when.hasTagPrefix("team:"))], capture)
    return events


def _strike(name: str, ship: str, filters: list[Any], mutations: list[Any]) -> list[Any]:
    """Hits the nearest junction in the ship's reach: an event for each radius, which falls back on the next."""
    origin = query("type:ship", when.hasTag(ship))
    in_reach = when.isNear(_chain(origin, ship, rules.JUNCTION_RANGE), rules.JUNCTION_RANGE)
    return [
        EventConfig(
            name=f"{name}_{radius}",
            timesteps=periodic(rules.METTAGRID.first_wave, rules.WAVE_PERIOD, rules.TICKS) if radius == 1 else [],
            target_query=query("type:junction", [*filters, when.isNear(origin, radius), in_reach]),
            max_targets=1,
            mutations=mutations,
            fallback=f"{name}_{radius + 1}" if radius < MAP_DIAGONAL else None,
        )
        for radius in range(1, MAP_DIAGONAL + 1)
    ]


def _daylight() -> list[Any]:
    """It has no effect on play, but shows in the tokens."""
    return [
        EventConfig(
            name=name,
            timesteps=periodic(start, 200, rules.TICKS),
            target_query=query("type:agent"),
            mutations=[then.updateTarget({"solar": change})],
        )
        for name, start, change in [("day", 0, 2), ("night", 100, -2)]
    ]
