"""The one sale of a batch: fuel for the datacenters, and surplus for Creds."""

from math import ceil

from cogas.polis.actions import Sell
from cogas.polis.ledger import Ledger
from cogas.polis.observation import CREDS, MINERALS
from cogas.polis.rules import FUEL, MINE_YIELD, sale_price

from .intent import Intent
from .stocks import Stocks

MOST_RUNS = 40  # Of datacenters, that one sale fuels. It bounds the work whatever a server sends.


def sell(ledger: Ledger, intent: Intent, stocks: Stocks, runs: int, short: float) -> None:
    """Sells what the Commons lacks for `runs` of a datacenter, and enough besides if we are `short` of Creds."""
    with ledger.keeping_room(1):
        items = _gather_fuel(ledger, intent, runs)
        if items or short > 0 or intent.sell_surplus:
            _add_surplus(items, ledger, intent, stocks, short)
    if items:
        ledger.do(Sell(items))


def _gather_fuel(ledger: Ledger, intent: Intent, runs: int) -> dict[str, int]:
    """Mines for as many of `runs` as there is room, mineral and payment for."""
    commons = ledger.commons
    spare = {mineral: ledger.you.has(mineral) - intent.hold.get(mineral, 0) for mineral in FUEL}
    for mineral, burn in FUEL.items():
        minable = MINE_YIELD * int(min(ledger.room, commons.mines.get(mineral, 0)))
        runs = min(runs, MOST_RUNS, int((commons.has(mineral) + max(0, spare[mineral] + minable)) // burn))
    for count in range(runs, 0, -1):
        items = {
            mineral: ceil(lack) for mineral, burn in FUEL.items() if (lack := count * burn - commons.has(mineral)) > 0
        }
        mining = sum(max(0, ceil((qty - spare[mineral]) / MINE_YIELD)) for mineral, qty in items.items())
        if mining <= ledger.room and sale_price(items, commons) <= commons.has(CREDS):
            for mineral, qty in items.items():
                ledger.mine_up_to(mineral, qty + intent.hold.get(mineral, 0))
            return items
    return {}


def _add_surplus(items: dict[str, int], ledger: Ledger, intent: Intent, stocks: Stocks, short: float) -> None:
    """The dearest mineral first. Unless we need them, it leaves the Commons the Creds to pay for later fuel."""
    commons, prices = ledger.commons, ledger.commons.posted_prices
    bill = sale_price(items, commons)
    purse = min(commons.has(CREDS), max(short + stocks.dearest_price, commons.has(CREDS) - stocks.fuel_fund)) - bill
    kept = {
        mineral: max(stocks.minerals[mineral].keep, intent.hold.get(mineral, 0)) + items.get(mineral, 0)
        for mineral in MINERALS
    }
    spare = {mineral: max(0, int(ledger.you.has(mineral) - kept[mineral])) for mineral in MINERALS}
    lacking = short - bill - sale_price(spare, commons)
    for mineral in stocks.saleable:
        qty = spare[mineral]
        while lacking > 0 and ledger.mine(mineral):
            qty, lacking = qty + MINE_YIELD, lacking - MINE_YIELD * prices[mineral]
        if (qty := int(min(qty, purse / prices[mineral]))) > 0:
            items[mineral] = items.get(mineral, 0) + qty
            purse -= qty * prices[mineral]
