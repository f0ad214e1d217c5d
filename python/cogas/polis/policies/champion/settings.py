"""The champion's named numbers. `champion@name=value` sets any of them."""

from dataclasses import dataclass, fields

from cogas.game import InputError

FRACTIONS = ("founder_odds", "patience", "late_payout", "hope", "fuel_loss", "learning_rate", "expected_churn")
LARGEST = 1000


@dataclass
class Numbers:
    """Worths are in Hearts, for projects that pay one Heart for each unit of progress; the view scales them."""

    # Goals and projects
    goal_weight: float = 1.9  # A goal's Heart is sure, and a project's is only forecast.
    founder_odds: float = 0.9  # The chance of winning a founder share with the first action.
    lookahead: int = 6  # Turns.
    patience: float = 0.955  # What a Heart next turn is worth.
    haste: float = 0.3  # What progress counts extra if it is made this turn, since it frees a datacenter sooner.
    late_payout: float = 0.35  # The part of its progress that a project is taken to pay when it misses its deadline.
    hope: float = 0.09  # The chance that a project gets work beyond what is forecast.
    dilution: float = 1.1  # Turns of the rivals' spending on shares that may yet go into any one project.

    # Creds
    cred_worth: float = 0.55  # Of a project's payout, for each e-fold of Creds above `petty_creds`.
    petty_creds: float = 35.0
    quiet_creds: float = 0.5  # The part of their worth that Creds keep when no rival competes for shares.
    cred_turns: float = 5.0  # Creds lose their worth over this many last turns.
    unsold: float = 0.65  # Surplus minerals, as a part of what they would sell for.
    mining_for_shares: float = 1.4  # Mine actions whose yield it may sell to pay for shares in the same batch.
    fund_turns: float = 3.0  # Turns of fuel that it leaves the Commons the Creds to pay for.

    # Minerals
    mined_worth: float = 0.07  # A mineral that is needed soon, and need not be mined then.
    scarce_worth: float = 0.6  # The last Germanium there is.
    lesser_scarcity: float = 0.6  # The last Silicon or Carbon, as a part of that.
    stock_turns: float = 3.0  # Turns of need that are worth holding even if the mines will last.
    nanites_per_turn: float = 2.2  # What it expects to spend.
    goal_readiness: float = 1.0  # The part of the largest resource goal so far that it keeps once a mine runs low.
    mining_pace: float = 3.0  # Its mine actions on one mineral in a turn, to weigh against the rivals'.
    unseen_mining: float = 0.7  # What it adds to the rivals' pace, since they may yet start.

    # Fuel and datacenters
    commons_share: float = 0.93  # Fuel in the Commons, as a part of its worth in our own hands.
    fuel_loss: float = 0.6  # The part of that which is lost if rivals move every datacenter every turn.
    later_fuel: float = 0.4  # What fuel for later turns costs, as a part of its worth now.
    datacenter_worth: float = 0.075  # For each turn left, up to `enough_datacenters`.
    enough_datacenters: int = 5

    # Learning
    learning_rate: float = 0.45
    expected_churn: float = 0.17  # The part of the datacenters that rivals move in a turn, until they are seen.
    expected_mining: float = 2.8  # Their mine actions on one mineral in a turn, likewise.
    expected_spending: float = 30.0  # Their Creds for shares in a turn, likewise.

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(Numbers)):
            most = 1 if name in FRACTIONS else LARGEST
            if not 0 <= getattr(self, name) <= most:
                raise InputError(f"the champion's {name} must be from 0 to {most}, not {getattr(self, name)}")
