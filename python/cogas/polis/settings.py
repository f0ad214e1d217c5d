"""The model's parameters. All but the first two stand for something that is not known of the hosted game."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Amount = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Price = Annotated[float, Meta(ge=0, le=1000)]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The defaults are calibrated to the public reports: see docs/polis.md, which describes each parameter."""

    horizon_turns: Annotated[int, Meta(ge=1, le=1000)] = 20
    actions_per_turn: Annotated[int, Meta(ge=1, le=100)] = 10

    mine_stock: Amount = 40
    mine_refill: Amount = 0

    start_creds: Amount = 100
    start_minerals: Amount = 10
    start_nanites: Amount = 2
    start_shares: Annotated[int, Meta(ge=0, le=100)] = 4
    grid_size: Annotated[int, Meta(ge=1, le=32)] = 10
    start_datacenters: Amount = 4
    start_aligned: Amount = 1
    commons_creds: Amount = 200
    commons_fuel: Amount = 100

    mineral_price: Price = 1.5
    price_spread: Fraction = 0.4
    price_drift: Annotated[float, Meta(ge=0, le=0.5)] = 0.0
    cred_income: Amount = 0
    party_creds: Amount = 0
    commons_cred_income: Amount = 0
    commons_fuel_income: Amount = 0

    projects: Annotated[int, Meta(ge=1, le=30)] = 3
    replace_projects: bool = True
    bar: Positive = 14
    payout: Amount = 6
    deadline: Positive = 12
    project_spread: Annotated[float, Meta(ge=0, le=0.9)] = 0.4
    deadline_counts_down: bool = False
    late_payout: Fraction = 0.5
    majority_bonus: Fraction = 0.0
    whole_hearts: bool = True
    fuel_order: Literal["grid", "random"] = "grid"

    goals_held: Annotated[int, Meta(ge=0, le=6)] = 2
    goal_turns: Positive = 1
    goals_repeat: bool = True
    goal_hearts: Amount = 1
    founder_chance: Fraction = 0.105
    unknown_goals: Annotated[int, Meta(ge=0, le=100)] = 2
    goal_count: Positive = 2
    goal_stock: Positive = 20
    goal_creds: Positive = 140

    poorest_by: Literal["Hearts", "Creds"] = "Hearts"
    votes_to_pass: Annotated[int, Meta(ge=1, le=3)] = 1
    min_bid: Amount = 0

    def __post_init__(self) -> None:
        if self.start_datacenters > self.grid_size**2:
            raise ValueError(f"start_datacenters={self.start_datacenters} do not fit grid_size={self.grid_size}")
