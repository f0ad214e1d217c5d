"""
The queries and rollouts of the champion.
"""
from __future__ import annotations
import cogas._core.tribal_village
import collections.abc
import typing
__all__: list[str] = ['Beacon', 'Belief', 'Chart', 'Chase', 'Scenario', 'Villager', 'Walker']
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
    def lanterns(self, team: typing.SupportsInt | typing.SupportsIndex) -> int:
        ...
    def order(self, team: typing.SupportsInt | typing.SupportsIndex, actions: typing.Annotated[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex], "FixedSize(6)"]) -> None:
        """
        Sets a team's six actions for the coming tick.
        """
    def reward(self, slot: typing.SupportsInt | typing.SupportsIndex) -> float:
        """
        That of the last tick.
        """
    def score(self, slot: typing.SupportsInt | typing.SupportsIndex) -> float:
        ...
    def spawners(self) -> list[tuple[int, int]]:
        ...
    def step(self) -> None:
        ...
    def telling_cell(self, other: Scenario, loom: tuple[int, int], radius: typing.SupportsInt | typing.SupportsIndex) -> tuple[int, int] | None:
        """
        The nearest cell, not touching the loom, that is free in only one of the two.
        """
    def villager(self, slot: typing.SupportsInt | typing.SupportsIndex) -> Villager:
        ...
class Beacon:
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
    def __init__(self, scenario: Scenario) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def foresee(self, cell: tuple[int, int], action: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        Moves a villager, so that later ones plan round it.
        """
    def frozen(self, cell: tuple[int, int]) -> bool:
        ...
    def go_blind(self, team: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        Takes the villagers off the map, and leaves doubt round tumors and rivals.
        """
    def look(self, scenario: Scenario) -> None:
        """
        Copies the scenario's board.
        """
    def plot_beside(self, cell: tuple[int, int], loom: tuple[int, int]) -> int | None:
        """
        The direction of a free cell of the loom's chequerboard.
        """
    def share(self, loom: tuple[int, int], second: bool) -> None:
        """
        Leaves one stand, every other plot and every other ear of wheat to the loom's other keeper.
        """
    def steps_to(self, terrain: typing.SupportsInt | typing.SupportsIndex, beacon: Beacon) -> int:
        """
        From the beacon to the nearest such terrain.
        """
    def tend(self, cell: tuple[int, int], has_water: bool) -> int | None:
        """
        The action that sows a cell beside this one, or else waters it.
        """
    def tumor_near(self, cell: tuple[int, int], radius: typing.SupportsInt | typing.SupportsIndex) -> tuple[int, int] | None:
        """
        The nearest tumor within the radius.
        """
class Walker:
    """
    One villager's errands. Each gives the next action, or None if it cannot be done.
    """
    def __init__(self, tumor: typing.SupportsInt | typing.SupportsIndex, beside_tumor: typing.SupportsInt | typing.SupportsIndex, shore: typing.SupportsInt | typing.SupportsIndex, villager: typing.SupportsInt | typing.SupportsIndex, doubt: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        Takes what a step onto such a cell costs extra.
        """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def gather(self, chart: Chart, cell: tuple[int, int], terrain: typing.SupportsInt | typing.SupportsIndex, then: Beacon, limit: typing.SupportsInt | typing.SupportsIndex = 999) -> int | None:
        """
        Harvests or draws where the whole way to `then` is shortest, if that is within `limit` steps.
        """
    def plant(self, chart: Chart, cell: tuple[int, int], loom: Beacon) -> int | None:
        """
        Plants where it is least out of the way.
        """
    def reach(self, chart: Chart, cell: tuple[int, int], target: tuple[int, int], verb: typing.SupportsInt | typing.SupportsIndex) -> int | None:
        """
        Walks up to any cell and applies the verb to it.
        """
    def use(self, chart: Chart, cell: tuple[int, int], building: Beacon) -> int | None:
        ...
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
    def __init__(self, ticks: typing.SupportsInt | typing.SupportsIndex, period: typing.SupportsInt | typing.SupportsIndex, ambushes: typing.SupportsInt | typing.SupportsIndex, kill: typing.SupportsFloat | typing.SupportsIndex, haste: typing.SupportsFloat | typing.SupportsIndex, wound: typing.SupportsFloat | typing.SupportsIndex, spear: typing.SupportsFloat | typing.SupportsIndex) -> None:
        """
        Takes how much it looks ahead, and what things are worth to it, in steps.
        """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def next(self, scenario: Scenario, slot: typing.SupportsInt | typing.SupportsIndex) -> int | None:
        """
        None if no plan kills anything and lives.
        """
class Belief:
    """
    Where a villager may be, going by its own actions and rewards alone.
    """
    def __init__(self, scenario: Scenario, slot: typing.SupportsInt | typing.SupportsIndex, late: typing.SupportsFloat | typing.SupportsIndex, blocked: typing.SupportsFloat | typing.SupportsIndex, reaped: typing.SupportsFloat | typing.SupportsIndex) -> None:
        """
        Takes the odds of each mishap.
        """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def aim_at(self, loom: tuple[int, int]) -> None:
        """
        Favours the accounts that this loom can soon put to the test.
        """
    def chance_at(self, cell: tuple[int, int]) -> float:
        """
        The chance that the villager is there.
        """
    def excuse(self) -> None:
        """
        The loom was in other hands, so the latest failure to weave means nothing.
        """
    def follow(self, scenario: Scenario, sent: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        Takes in a tick without news, which the scenario has just played.
        """
    def look(self, scenario: Scenario) -> None:
        """
        Takes the scenario's map.
        """
    def respawn(self) -> None:
        ...
    def trust(self, scenario: Scenario) -> None:
        """
        Takes the scenario's word for the villager.
        """
    def update(self, sent: typing.SupportsInt | typing.SupportsIndex, outcome: typing.SupportsInt | typing.SupportsIndex, busy: typing.SupportsFloat | typing.SupportsIndex) -> None:
        """
        Takes in one tick. `busy` is the chance that the loom was in other hands.
        """
    def villager(self) -> Villager:
        """
        Its cell, wheat and lantern by the likeliest account.
        """
    @property
    def chart(self) -> Chart:
        """
        The map by the likeliest account.
        """
