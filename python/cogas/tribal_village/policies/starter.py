"""A short player to fork: the published villager's three roles, in Python.

A seat cannot see the world, so it plays its whole village in a copy of it, and sends its own action. That copy is right
for as long as the rivals play the bundled player's tape and no action is late.
"""

from typing import Annotated

from cogas._core.tribal_village_queries import Chart, DistanceField, Scenario, Villager, Walker
from cogas.game import Tunable, note, setting
from cogas.tribal_village import Mirror, Observation, Terrain, Thing, Verb
from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.rules import FULL_LOAD, HARVEST, MAX_TICKS, TEAM_SIZE

ROUTES = {"tumor": 4, "beside_tumor": 3, "shore": 1, "villager": 60}  # What a step onto such a cell costs extra.


class Starter(Tunable):
    """Lighters, Hunters and Farmers at the home loom. More than six are scaled down, and spare seats wait."""

    lighters: Annotated[int, setting("Villagers that weave and plant lanterns.", 0, 6)] = 4
    hunters: Annotated[int, setting("Villagers that strike tumors.", 0, 6)] = 1
    farmers: Annotated[int, setting("Villagers that sow wheat by the loom.", 0, 6)] = 1
    guard_range: Annotated[int, setting("How far from the loom a Hunter goes.", 1, 100)] = 20

    def __init__(self, **changes: object) -> None:
        super().__init__(**changes)
        roles = [self.light] * self.lighters + [self.hunt] * self.hunters + [self.farm] * self.farmers
        roles += [self.wait] * (TEAM_SIZE - len(roles))
        self.roles = [roles[seat * len(roles) // TEAM_SIZE] for seat in range(TEAM_SIZE)]
        self.walkers = [Walker(**ROUTES) for _ in self.roles]
        self.plan: list[list[int]] = []  # The village's actions on each tick so far.

    def act(self, observation: Observation) -> int:
        team, seat = divmod(observation.slot, TEAM_SIZE)
        if not self.plan:
            self.start(observation, team)
        tick = min(observation.tick, observation.max_ticks)
        while len(self.plan) <= tick:
            self.chart.look(self.world)
            crew = zip(self.roles, self.walkers, self.world.villagers(team), strict=True)
            self.plan.append([role(walker, me) or WAIT for role, walker, me in crew])
            self.world.order(team, self.plan[-1])
            self.world.step()
        note(self.roles[seat].__name__, goal=self.walkers[seat].goal)
        return self.plan[tick][seat]

    def start(self, observation: Observation, team: int) -> None:
        stock_game = Mirror(observation.seed, observation.teams, min(observation.max_ticks, MAX_TICKS))
        stock_game.run_stock()
        self.world = Scenario(stock_game, taped_teams=[rival for rival in range(observation.teams) if rival != team])
        self.chart = Chart(self.world, radius=13, garden=1, loom_colour=False)
        self.loom = DistanceField(self.world, self.world.buildings(Thing.LOOM)[team])

    def light(self, walker: Walker, me: Villager) -> int | None:
        if me.lantern:
            return walker.plant(self.chart, me.cell, self.loom)
        if me.wheat:
            return walker.use(self.chart, me.cell, self.loom)
        return walker.gather(self.chart, me.cell, Terrain.WHEAT, self.loom)

    def hunt(self, walker: Walker, me: Villager) -> int | None:
        tumor = self.chart.tumor_near(self.loom.cell, self.guard_range)
        return walker.reach(self.chart, me.cell, tumor, Verb.ATTACK) if tumor else None

    def farm(self, walker: Walker, me: Villager) -> int | None:
        """Watering a cell and sowing it turns one wheat into two."""
        near = self.loom.steps(me.cell) <= FULL_LOAD
        if near and me.wheat and (step := self.chart.tend(me.cell, has_water=me.water > 0)):
            return step
        if not me.water or (me.water < FULL_LOAD and not near):
            return walker.gather(self.chart, me.cell, Terrain.WATER, self.loom)
        if me.wheat < (1 if near else FULL_LOAD - HARVEST):
            return walker.gather(self.chart, me.cell, Terrain.WHEAT, self.loom)
        return None if near else walker.use(self.chart, me.cell, self.loom)

    def wait(self, walker: Walker, me: Villager) -> int | None:
        return None
