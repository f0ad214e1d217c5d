"""Every number of the champion. `champion@name=value` sets one, and `cogas tune` searches within the bounds.

Worths are in Hearts, for projects that pay one Heart for each unit of progress; the view scales them.
"""

from typing import Annotated

from cogas.game import Tunable, setting


class Settings(Tunable):
    # Goals and projects
    goal_weight: Annotated[float, setting("What a goal's sure Heart counts, beside a forecast one.", 0, 6)] = 1.9
    founder_odds: Annotated[float, setting("The chance of winning a founder share with action one.", 0, 1)] = 0.9
    lookahead: Annotated[int, setting("Turns for which a project's progress is forecast.", 0, 20)] = 6
    patience: Annotated[float, setting("What a Heart next turn is worth.", 0, 1)] = 0.955
    haste: Annotated[float, setting("What progress counts extra this turn, as it frees a datacenter.", 0, 3)] = 0.3
    late_payout: Annotated[float, setting("The part of its progress that a late project may pay.", 0, 1)] = 0.35
    hope: Annotated[float, setting("The chance that a project gets more work than is forecast.", 0, 1)] = 0.09
    near_miss: Annotated[float, setting("A forecast's error in progress, if rivals move all datacenters.", 0, 12)] = 4.0
    dilution: Annotated[float, setting("Turns of rivals' spending that may yet go into one project.", 0, 5)] = 1.1
    most_dilution: Annotated[float, setting("The most shares that they are expected to add.", 0, 20)] = 6.0
    projects_weighed: Annotated[int, setting("The most promising projects that it considers.", 1, 10)] = 5
    most_moves: Annotated[int, setting("It tries moving 1, 2, 4, ... datacenters, up to this many.", 1, 10)] = 4

    # Creds
    cred_worth: Annotated[float, setting("Project payouts that an e-fold of Creds is worth.", 0, 3)] = 0.55
    petty_creds: Annotated[float, setting("The Creds above which each further one is worth less.", 0, 200)] = 35.0
    quiet_creds: Annotated[float, setting("The part of their worth that Creds keep if no rival buys.", 0, 2)] = 0.5
    cred_turns: Annotated[float, setting("The last turns, over which Creds lose their worth.", 0, 20)] = 5.0
    unsold: Annotated[float, setting("What surplus minerals count, as a part of their price.", 0, 2)] = 0.65
    mining_for_shares: Annotated[float, setting("Mine actions that it may sell to pay for shares.", 0, 10)] = 1.4
    fund_turns: Annotated[float, setting("Turns of fuel that it leaves the Commons the Creds for.", 0, 10)] = 3.0

    # Minerals
    mined_worth: Annotated[float, setting("A mineral that is needed soon, and is already mined.", 0, 0.5)] = 0.07
    scarce_worth: Annotated[float, setting("The last Germanium there is.", 0, 3)] = 0.6
    lesser_scarcity: Annotated[float, setting("The last Silicon or Carbon, as a part of that.", 0, 2)] = 0.6
    stock_turns: Annotated[float, setting("Turns of need to hold, even if the mines will last.", 0, 10)] = 3.0
    nanites_per_turn: Annotated[float, setting("The Nanites that it expects to spend in a turn.", 0, 8)] = 2.2
    goal_readiness: Annotated[float, setting("The part of a resource goal to keep once a mine is low.", 0, 3)] = 1.0
    most_goal_stock: Annotated[int, setting("It keeps no minerals for a goal that asks for more.", 0, 200)] = 100
    mining_pace: Annotated[float, setting("Its mine actions on one mineral in a turn.", 0, 10)] = 3.0
    unseen_mining: Annotated[float, setting("What it adds to the rivals' pace, as they may yet start.", 0, 10)] = 0.7

    # Fuel and datacenters
    commons_share: Annotated[float, setting("Fuel in the Commons, as a part of its worth in hand.", 0, 2)] = 0.93
    fuel_loss: Annotated[float, setting("The part of that lost if rivals move all datacenters.", 0, 1)] = 0.6
    later_fuel: Annotated[float, setting("What fuel for later turns costs, as a part of its worth now.", 0, 2)] = 0.4
    refuel_turns: Annotated[int, setting("It tries fuelling the Commons for one turn, and this many.", 1, 10)] = 3
    datacenter_worth: Annotated[float, setting("A datacenter, for each turn left.", 0, 0.5)] = 0.075
    enough_datacenters: Annotated[int, setting("Further datacenters are worth nothing.", 0, 20)] = 5
    cells_skipped: Annotated[int, setting("Empty cells that a build skips, to avoid a rival's build.", 0, 50)] = 7

    # Laws
    first_raise: Annotated[int, setting("Its bid in Creds, once a draft with none was dropped.", 1, 20)] = 4
    most_bid: Annotated[int, setting("It doubles a dropped bid up to this.", 0, 100)] = 32

    # Learning
    learning_rate: Annotated[float, setting("The weight of the last turn in its model of the rivals.", 0, 1)] = 0.45
    expected_churn: Annotated[float, setting("Prior: the part of the datacenters that rivals move.", 0, 1)] = 0.17
    expected_mining: Annotated[float, setting("Prior: their mine actions on one mineral in a turn.", 0, 20)] = 2.8
    expected_spending: Annotated[float, setting("Prior: their Creds for shares in a turn.", 0, 150)] = 30.0
