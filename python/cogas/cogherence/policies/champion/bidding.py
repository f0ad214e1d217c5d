"""What to bid, if the board move leaves enough."""

from cogas.cogherence.observation import View

from .market import Hunt, fair_bid, wealth
from .memory import Memory
from .settings import Settings


def offer(view: View, memory: Memory, hunt: Hunt | None, settings: Settings) -> float:
    fair = fair_bid(view, memory.rivals)
    if view.turn > 1 and not memory.earners:  # On turn 1 nobody earns yet.
        return fair * settings.eagerness  # The rivals' savings shrink while they wait.
    # A bid just below the price is free, and makes the winner pay in full.
    losing = min(fair, max(settings.cheap_bid, memory.market.price - 1))
    if hunt:
        return _while_hunting(view, memory, hunt, fair, losing, settings)
    saving = view.hearts_left > fair and view.energy < settings.bids_in_hand * fair
    return losing if saving else fair * settings.bid_scale


def _while_hunting(view: View, memory: Memory, hunt: Hunt, fair: float, losing: float, settings: Settings) -> float:
    prey, spare = memory.rivals[hunt.prey[0]], hunt.spare - settings.cushion
    if prey.habits.guards:  # The wait may be long, so it goes on buying with what an ambush does not need.
        ready = wealth(view) - fair > settings.strike_chest
        if memory.earners == 1:  # Our bid is its price.
            return fair if ready else settings.cheap_bid
        return fair * (settings.waiting_bid if ready else settings.bargain)
    if not prey.predictable:
        spare = min(spare, view.energy - settings.strike_chest)
    bargain = max(settings.cheap_bid, settings.bargain * fair)
    if memory.earners > 1 and memory.market.unsure:  # It finds out whether hearts are cheap after all.
        least = bargain
    elif memory.earners == len(hunt.prey) and spare < 0:  # A heart now would put off the time when all are cheap.
        least = settings.cheap_bid
    else:  # Two rivals set each other's price, so only a single one is worth draining.
        least = min(losing, bargain) if memory.earners > 1 else losing
    return max(least, min(fair, spare), spare * settings.spare_share)
