"""
The queries and rollouts of the champion.
"""
from __future__ import annotations
import cogas._core.tribal_village
import collections.abc
import typing
__all__: list[str] = ['Chart', 'Chase', 'DistanceField', 'ParticleFilter', 'Priors', 'Scenario', 'Villager', 'Walker']
class Villager:
    """
    A copy of one villager's state.
    """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    @property
    def armor(self) -> int:
        ...
    @property
    def battery(self) -> int:
        ...
    @property
    def bread(self) -> int:
        ...
    @property
    def cell(self) -> tuple[int, int]:
        ...
    @property
    def dead(self) -> bool:
        ...
    @property
    def hp(self) -> int:
        ...
    @property
    def lantern(self) -> int:
        ...
    @property
    def ore(self) -> int:
        ...
    @property
    def spear(self) -> int:
        ...
    @property
    def water(self) -> int:
        ...
    @property
    def wheat(self) -> int:
        ...
    @property
    def wood(self) -> int:
        ...
class Scenario:
    """
    A world under one guess about the rivals.
    """
    def __init__(self, stock_game: cogas._core.tribal_village.Mirror, taped_teams: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]) -> None:
        """
        At tick 0 of a Mirror that has played stock. These teams repeat its actions; others wait for orders.
        """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def active_tumors(self) -> list[tuple[int, int]]:
        ...
    def buildings(self, thing: typing.SupportsInt | typing.SupportsIndex) -> list[tuple[int, int]]:
        """
        The cells of those on bare ground, which work. Houses' are in team order.
        """
    def cooldown(self, cell: tuple[int, int]) -> int:
        """
        The ticks that must pass before the one in which a building can be used.
        """
    def differing_cell(self, other: Scenario, loom: tuple[int, int], radius: typing.SupportsInt | typing.SupportsIndex) -> tuple[int, int] | None:
        """
        The nearest cell, not touching the loom, that is free in only one of the two.
        """
    def lanterns(self, team: typing.SupportsInt | typing.SupportsIndex) -> int:
        ...
    def order(self, team: typing.SupportsInt | typing.SupportsIndex, actions: typing.Annotated[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex], "FixedSize(6)"]) -> None:
        """
        Sets a team's six actions for the coming tick.
        """
    def rewards(self, team: typing.SupportsInt | typing.SupportsIndex) -> typing.Annotated[list[float], "FixedSize(6)"]:
        """
        Those of the last tick.
        """
    def score(self, slot: typing.SupportsInt | typing.SupportsIndex) -> float:
        ...
    def spawners(self) -> list[tuple[int, int]]:
        ...
    def step(self) -> None:
        ...
    def villager(self, slot: typing.SupportsInt | typing.SupportsIndex) -> Villager:
        ...
    def villagers(self, team: typing.SupportsInt | typing.SupportsIndex) -> list[Villager]:
        ...
    @property
    def tick(self) -> int:
        ...
class DistanceField:
    """
    A fixed place, and the fewest steps to it round water, walls and buildings.
    """
    def __init__(self, scenario: Scenario, cell: tuple[int, int]) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def steps(self, cell: tuple[int, int]) -> int:
        """
        1,000 if there is no way.
        """
    @property
    def cell(self) -> tuple[int, int]:
        ...
class Chart:
    """
    The map that a villager steers by.
    """
    def __init__(self, scenario: Scenario, radius: typing.SupportsInt | typing.SupportsIndex, garden: typing.SupportsInt | typing.SupportsIndex, loom_colour: bool) -> None:
        """
        Plots lie beyond `garden` and within `radius` of a loom, on its own colour of a chequerboard or the other.
        """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def bed_beside(self, cell: tuple[int, int], loom: tuple[int, int]) -> int | None:
        """
        The direction of the best side to water and sow.
        """
    def expect_tumors(self, spawners: collections.abc.Sequence[tuple[int, int]], rate: typing.SupportsFloat | typing.SupportsIndex, variance: typing.SupportsFloat | typing.SupportsIndex, frost: typing.SupportsFloat | typing.SupportsIndex) -> None:
        """
        How tumors would spread unforeseen in one tick, and the cells that each freezes.
        """
    def foresee(self, cell: tuple[int, int], action: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        Moves a villager, so that later ones plan round it.
        """
    def forget_tumors(self) -> None:
        ...
    def forget_villagers(self, team: typing.SupportsInt | typing.SupportsIndex, rival_stays: typing.SupportsFloat | typing.SupportsIndex) -> None:
        """
        Takes the villagers off the map, and leaves doubt where the team's rivals stood.
        """
    def forget_wheat(self, cell: tuple[int, int], radius: typing.SupportsInt | typing.SupportsIndex) -> None:
        ...
    def frost(self, cell: tuple[int, int]) -> float:
        """
        The chance that they have frozen this cell.
        """
    def frozen(self, cell: tuple[int, int]) -> bool:
        ...
    def keep_clear(self, toll: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        Puts a toll on the cells near each fixed obstacle.
        """
    def keep_to_lanes(self, loom: tuple[int, int]) -> None:
        """
        Makes walkers prefer the colour of this loom's lanes.
        """
    def look(self, scenario: Scenario) -> None:
        """
        Copies the scenario's board.
        """
    def plot_beside(self, cell: tuple[int, int], loom: tuple[int, int]) -> int | None:
        """
        The direction of a free cell of the loom's chequerboard.
        """
    def raise_doubt(self, cell: tuple[int, int], chance: typing.SupportsFloat | typing.SupportsIndex) -> None:
        """
        The chance that the cell is taken is at least this.
        """
    def reclaim_wheat(self, second: bool) -> None:
        """
        Undoes `share_wheat`.
        """
    def share_land(self, loom: tuple[int, int], second: bool, radius: typing.SupportsInt | typing.SupportsIndex, toll: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        Within `radius`, puts a toll on the side of the loom's other keeper.
        """
    def share_wheat(self, second: bool) -> None:
        """
        Leaves every other cell of wheat to the loom's other keeper.
        """
    def share_yard(self, loom: tuple[int, int], second: bool | None, plot: typing.SupportsFloat | typing.SupportsIndex, lane: typing.SupportsFloat | typing.SupportsIndex, house: typing.SupportsFloat | typing.SupportsIndex, lane_radius: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        Leaves one side of a yard to another keeper, or all for None. Takes the chances that its cells are taken.
        """
    def steps_to(self, terrain: typing.SupportsInt | typing.SupportsIndex, field: DistanceField) -> int:
        """
        From the field to the nearest such terrain.
        """
    def supply(self, terrain: typing.SupportsInt | typing.SupportsIndex, cell: tuple[int, int], then: DistanceField, edge: typing.SupportsFloat | typing.SupportsIndex, frost: typing.SupportsFloat | typing.SupportsIndex, foreign: typing.SupportsFloat | typing.SupportsIndex) -> tuple[tuple[int, int], int] | None:
        """
        The best cell of a terrain on the way to `then`, and the steps of that way. Takes what each diagonal neighbour of another terrain costs, and what sure frost and the other keeper's land do.
        """
    def tend(self, cell: tuple[int, int], has_water: bool) -> int | None:
        """
        The action that sows a cell beside this one, or else waters it.
        """
    def tumor_density(self, cell: tuple[int, int]) -> float:
        """
        The unforeseen tumors that are expected on each cell there.
        """
    def tumor_near(self, cell: tuple[int, int], radius: typing.SupportsInt | typing.SupportsIndex) -> tuple[int, int] | None:
        """
        The nearest tumor within the radius.
        """
    @property
    def suspicion(self) -> float:
        """
        The chance that they do.
        """
    @suspicion.setter
    def suspicion(self, arg1: typing.SupportsFloat | typing.SupportsIndex) -> None:
        ...
class Walker:
    """
    One villager's errands. Each gives the next action, or None if it cannot be done.
    """
    def __init__(self, tumor: typing.SupportsInt | typing.SupportsIndex, beside_tumor: typing.SupportsInt | typing.SupportsIndex, shore: typing.SupportsInt | typing.SupportsIndex, villager: typing.SupportsInt | typing.SupportsIndex, doubt: typing.SupportsInt | typing.SupportsIndex = 0, off_lane: typing.SupportsInt | typing.SupportsIndex = 0, turn: typing.SupportsInt | typing.SupportsIndex = 0, risk: typing.SupportsInt | typing.SupportsIndex = 0, unseen_ahead: typing.SupportsFloat | typing.SupportsIndex = 0.0, unseen_beside: typing.SupportsFloat | typing.SupportsIndex = 0.0) -> None:
        """
        Takes what a step onto such a cell costs extra, and the ticks that an unseen tumor costs on its route and beside it.
        """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def gather(self, chart: Chart, cell: tuple[int, int], terrain: typing.SupportsInt | typing.SupportsIndex, then: DistanceField, limit: typing.SupportsInt | typing.SupportsIndex = 2999) -> int | None:
        """
        Harvests or draws where the whole way to `then` is shortest, if that is within `limit` steps.
        """
    def guard(self, chart: Chart, cell: tuple[int, int]) -> int | None:
        """
        A blow at a cell beside it that may hold a tumor.
        """
    def plant(self, chart: Chart, cell: tuple[int, int], loom: DistanceField) -> int | None:
        """
        Plants where it is least out of the way.
        """
    def reach(self, chart: Chart, cell: tuple[int, int], target: tuple[int, int], verb: typing.SupportsInt | typing.SupportsIndex) -> int | None:
        """
        Walks up to any cell and applies the verb to it.
        """
    def step(self, chart: Chart, cell: tuple[int, int], direction: typing.SupportsInt | typing.SupportsIndex) -> int:
        """
        The move that way, or a blow that must come first.
        """
    def use(self, chart: Chart, cell: tuple[int, int], building: DistanceField) -> int | None:
        ...
    @property
    def goal(self) -> tuple[int, int] | None:
        """
        The end of its route.
        """
    @property
    def wary(self) -> bool:
        """
        Whether it first strikes a tumor that it would step beside.
        """
    @wary.setter
    def wary(self, arg0: bool) -> None:
        ...
class Chase:
    """
    Picks a hunter's actions near growing tumors, by rollouts.
    """
    def __init__(self, ticks: typing.SupportsInt | typing.SupportsIndex, period: typing.SupportsInt | typing.SupportsIndex, ambushes: typing.SupportsInt | typing.SupportsIndex, kill: typing.SupportsFloat | typing.SupportsIndex, haste: typing.SupportsFloat | typing.SupportsIndex, wound: typing.SupportsFloat | typing.SupportsIndex, spear: typing.SupportsFloat | typing.SupportsIndex, turn: typing.SupportsFloat | typing.SupportsIndex, exposure: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        Takes how much it looks ahead, and what things are worth to it, in steps.
        """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def next(self, scenario: Scenario, slot: typing.SupportsInt | typing.SupportsIndex) -> int | None:
        """
        None if no plan kills anything and lives.
        """
class Priors:
    """
    The chances of what a seat is never told, and how its filter spends its effort.
    """
    def __init__(self, *, late: typing.SupportsFloat | typing.SupportsIndex, blocked: typing.SupportsFloat | typing.SupportsIndex, jostled: typing.SupportsFloat | typing.SupportsIndex, still_blocked: typing.SupportsFloat | typing.SupportsIndex, charted: typing.SupportsFloat | typing.SupportsIndex, loose: typing.SupportsFloat | typing.SupportsIndex, plot_taken: typing.SupportsFloat | typing.SupportsIndex, still_busy: typing.SupportsFloat | typing.SupportsIndex, busy_again: typing.SupportsFloat | typing.SupportsIndex, on_plan: typing.SupportsFloat | typing.SupportsIndex, loyalty: typing.SupportsFloat | typing.SupportsIndex, village_radius: typing.SupportsInt | typing.SupportsIndex, test_ticks: typing.SupportsInt | typing.SupportsIndex, particles: typing.SupportsInt | typing.SupportsIndex) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
class ParticleFilter:
    """
    Where a villager may be, going by its own actions and rewards.
    """
    def __init__(self, plan: Scenario, slot: typing.SupportsInt | typing.SupportsIndex, known: typing.SupportsInt | typing.SupportsIndex, tick: typing.SupportsInt | typing.SupportsIndex, chart: Chart, priors: Priors) -> None:
        """
        Follows the plan from tick `known`, when it was surely right, to `tick`. Copies the chart.
        """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def begin_search(self, building: tuple[int, int]) -> None:
        """
        Puts the particles to the test there.
        """
    def chance_at(self, cell: tuple[int, int]) -> float:
        ...
    def chance_behind(self, direction: typing.SupportsInt | typing.SupportsIndex) -> float:
        """
        That a step that way would bring it to the lead.
        """
    def chance_facing(self, terrain: typing.SupportsInt | typing.SupportsIndex, direction: typing.SupportsInt | typing.SupportsIndex) -> float:
        """
        That the next cell that way has this terrain.
        """
    def corner(self, goal: DistanceField, search: typing.SupportsFloat | typing.SupportsIndex, tumor: typing.SupportsFloat | typing.SupportsIndex, steps: typing.SupportsInt | typing.SupportsIndex) -> list[int]:
        """
        The directions of a walk into a corner that shortens the search for `goal`. Takes the ticks that a wrong particle costs there, the ticks that avoiding a tumor is worth, and the most steps.
        """
    def end_search(self, unusable: typing.SupportsFloat | typing.SupportsIndex) -> None:
        """
        Takes the chance that the building would have failed from any cell.
        """
    def planned(self) -> Villager:
        """
        The villager as the plan had it, when the filter took over.
        """
    def respawn(self) -> None:
        ...
    def scatter(self, chance: typing.SupportsFloat | typing.SupportsIndex, radius: typing.SupportsInt | typing.SupportsIndex, off_colour: typing.SupportsFloat | typing.SupportsIndex) -> None:
        """
        With this chance, the villager is up to this far from where a particle has it. `off_colour` scales the cells of the chequerboard's other colour.
        """
    def undo_failures(self, ticks: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        The failures that began within so many ticks had another cause, and mean nothing.
        """
    def untried(self) -> float:
        """
        The share of the weight that the failures of this search have left.
        """
    def update(self, sent: typing.SupportsInt | typing.SupportsIndex, outcome: typing.SupportsInt | typing.SupportsIndex, busy: typing.SupportsFloat | typing.SupportsIndex) -> None:
        """
        Takes in one tick. `busy` is the chance that the building of a search was in other hands.
        """
    @property
    def cell(self) -> tuple[int, int]:
        """
        That of the lead particle, which the villager acts on.
        """
    @property
    def chart(self) -> Chart:
        """
        The map as the villager has changed it.
        """
