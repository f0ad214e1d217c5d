"""The work actions: what each costs, needs and does. The model and the policies' ledger both run them from here.

No view states the numbers below. They come from one community player's code, so this is the table to correct.
"""

from collections.abc import Callable, Mapping
from typing import Any

from cogas.polis.actions import Action, Align, Build, BuyStake, Halt, MakeNanites, Mine, Sell, SellStake
from cogas.polis.observation import (
    CARBON,
    CREDS,
    GERMANIUM,
    MINERALS,
    NANITES,
    SILICON,
    Amounts,
    Cog,
    Commons,
    cell_key,
)

MINE_YIELD = 5
NANITE_RECIPE = {CARBON: 5, GERMANIUM: 5}
BUILD_NANITES = 3
ALIGN_NANITES = 1
HALT_NANITES = 1
FUEL = {SILICON: 2, GERMANIUM: 2}  # What a datacenter burns for 1 progress.
GOODS = (*MINERALS, NANITES)  # What the Commons buys.


class WorkError(Exception):
    """An action fails, and has changed nothing. The message says why."""


def perform(action: Action, cog: Cog, commons: Commons) -> None:
    """Does one action for `cog`, or raises `WorkError`."""
    _RULES[type(action)](action, cog, commons)


def fuel_runs(commons: Commons) -> int:
    """How many datacenters the fuel of the Commons can run for one turn."""
    return int(min(commons.has(mineral) // burn for mineral, burn in FUEL.items()))


def sale_price(items: Mapping[str, int], commons: Commons) -> float:
    return sum(commons.posted_prices.get(good, 0) * qty for good, qty in items.items())


def add(account: Amounts, resource: str, amount: float) -> None:
    account[resource] = account.get(resource, 0) + amount


def _need(cog: Cog, amounts: Mapping[str, float]) -> None:
    for resource, amount in amounts.items():
        if cog.has(resource) < amount:
            raise WorkError(f"not enough {resource}")


def _pay(cog: Cog, amounts: Mapping[str, float]) -> None:
    _need(cog, amounts)
    for resource, amount in amounts.items():
        add(cog.account, resource, -amount)


def _collect(creds: float, cog: Cog, commons: Commons) -> None:
    if commons.has(CREDS) < creds:
        raise WorkError("the Commons cannot pay")
    add(commons.account, CREDS, -creds)
    add(cog.account, CREDS, creds)


def _mine(action: Mine, cog: Cog, commons: Commons) -> None:
    if action.resource not in MINERALS:
        raise WorkError("no such mineral")
    if commons.mines.get(action.resource, 0) < 1:
        raise WorkError("the mine is empty")
    commons.mines[action.resource] -= 1
    add(cog.account, action.resource, MINE_YIELD)


def _make_nanites(action: MakeNanites, cog: Cog, commons: Commons) -> None:
    _pay(cog, {mineral: amount * action.qty for mineral, amount in NANITE_RECIPE.items()})
    add(cog.account, NANITES, action.qty)


def _build(action: Build, cog: Cog, commons: Commons) -> None:
    grid, key = commons.facilities, cell_key(action.row, action.col)
    if not (0 <= action.row < grid.rows and 0 <= action.col < grid.cols) or key in grid.cells:
        raise WorkError("no empty cell there")
    _pay(cog, {NANITES: BUILD_NANITES})
    grid.cells[key] = None


def _align(action: Align, cog: Cog, commons: Commons) -> None:
    cells, key = commons.facilities.cells, cell_key(action.row, action.col)
    if key not in cells:
        raise WorkError("no datacenter there")
    if commons.find(action.project_id) is None:
        raise WorkError("no such active project")
    _pay(cog, {NANITES: ALIGN_NANITES})
    cells[key] = action.project_id


def _halt(action: Halt, cog: Cog, commons: Commons) -> None:
    cells, key = commons.facilities.cells, cell_key(action.row, action.col)
    if cells.get(key) is None:
        raise WorkError("no aligned datacenter there")
    _pay(cog, {NANITES: HALT_NANITES})
    cells[key] = None


def _buy_stake(action: BuyStake, cog: Cog, commons: Commons) -> None:
    if (project := commons.find(action.project_id)) is None:
        raise WorkError("no such active project")
    cost = commons.share_curve.cost(project.shares_outstanding, action.qty)
    _pay(cog, {CREDS: cost})
    add(commons.account, CREDS, cost)
    gained = action.qty + (not project.founder_claimed)
    project.founder_claimed = True
    project.shares_outstanding += gained
    cog.stakes[project.id] = cog.shares(project) + gained


def _sell_stake(action: SellStake, cog: Cog, commons: Commons) -> None:
    if (project := commons.find(action.project_id)) is None:
        raise WorkError("no such active project")
    if cog.shares(project) < action.qty:
        raise WorkError("not enough shares")
    _collect(commons.share_curve.refund(project.shares_outstanding, action.qty), cog, commons)
    project.shares_outstanding -= action.qty
    cog.stakes[project.id] -= action.qty


def _sell(action: Sell, cog: Cog, commons: Commons) -> None:
    if not all(good in GOODS for good in action.items):
        raise WorkError("the Commons does not buy that")
    _need(cog, action.items)
    _collect(sale_price(action.items, commons), cog, commons)
    for good, qty in action.items.items():
        add(cog.account, good, -qty)
        add(commons.account, good, qty)


_RULES: dict[type, Callable[[Any, Cog, Commons], None]] = {
    Mine: _mine,
    MakeNanites: _make_nanites,
    Build: _build,
    Align: _align,
    Halt: _halt,
    BuyStake: _buy_stake,
    SellStake: _sell_stake,
    Sell: _sell,
}
