"""The champion's named numbers. `champion@name=value` sets any of them."""

from dataclasses import dataclass


@dataclass
class Numbers:
    """Worths are in Hearts, for projects that pay one Heart for each unit of progress; the view scales them."""

    # Forecasts
    lookahead: int = 6  # Turns.
    patience: float = 0.96  # What a Heart next turn is worth.
    late_payout: float = 0.4  # The part of its progress that a project is taken to pay when it misses its deadline.
    hope: float = 0.1  # The chance that a project gets work beyond what is forecast.
    dilution: float = 1.0  # Turns of the rivals' spending on shares that may yet go into any one project.
    founder_odds: float = 0.9  # The chance of winning a founder share with the first action.

    # What holdings are worth
    cred_worth: float = 0.35  # Of a project's payout, for each e-fold of Creds above `petty_creds`.
    petty_creds: float = 60
    cred_turns: float = 4  # Creds lose their worth over this many last turns.
    mined_worth: float = 0.06  # A mineral that is needed soon, and need not be mined then.
    scarce_worth: float = 0.45  # The last Germanium there is. Silicon and Carbon count `lesser_scarcity` of it.
    lesser_scarcity: float = 0.4
    commons_share: float = 0.9  # The part of the Commons' fuel that is taken to burn for us.
    datacenter_worth: float = 0.1  # For each turn left, up to `enough_datacenters`.
    enough_datacenters: int = 5
    nanites_per_turn: float = 1.5  # What we expect to spend.
    stock_turns: float = 3  # Turns of need that are worth holding even if the mines will last.
    mining_pace: float = 2  # Our mine actions on one mineral in a turn, to weigh against the rivals'.

    # Learning
    learning_rate: float = 0.4
    expected_churn: float = 0.3  # The part of the datacenters that rivals move in a turn, until they are seen.
    expected_mining: float = 3  # Their mine actions on one mineral in a turn, likewise.
    expected_spending: float = 25  # Their Creds for shares in a turn, likewise.
    rival_doubt: float = 0.5
    fuel_loss: float = 0.7
    fund_turns: float = 2
    goal_readiness: float = 0.8
    mining_for_shares: float = 2
    fuel_cost: float = 0.8
