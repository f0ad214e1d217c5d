"""Plausible versions of the hosted game, each as its differences from the default model.

A policy that is tuned on the model should hold up on all of them: `benchmarks/polis_grid.py` plays them.
"""

GRID: dict[str, dict[str, float | str]] = {
    "default": {},
    "mines-refill": {"mine_stock": 12, "mine_refill": 12},
    "mines-trickle": {"mine_stock": 20, "mine_refill": 3},
    "mines-small": {"mine_stock": 15},
    "mines-deep": {"mine_stock": 200},
    "poor-start": {"start_creds": 30, "start_minerals": 0, "start_nanites": 0, "commons_creds": 50, "commons_fuel": 20},
    "rich-start": {"start_creds": 300, "start_minerals": 30, "start_nanites": 6, "commons_creds": 1000},
    "incomes": {"cred_income": 10, "party_creds": 5, "commons_cred_income": 20, "commons_fuel_income": 8},
    "many-datacenters": {"start_datacenters": 12, "start_aligned": 4, "commons_fuel": 300, "fuel_order": "random"},
    "long-projects": {"projects": 2, "bar": 40, "payout": 25, "deadline": 25},
    "short-projects": {
        "projects": 5,
        "bar": 6,
        "payout": 4,
        "deadline": 5,
        "deadline_counts_down": True,
        "late_payout": 0,
    },
    "fixed-projects": {
        "projects": 6,
        "replace_projects": False,
        "deadline": 30,
        "majority_bonus": 0.2,
        "whole_hearts": False,
    },
    "lasting-goals": {"goals_held": 3, "goal_turns": 5, "goals_repeat": False, "goal_hearts": 2, "founder_chance": 0.4},
    "hard-goals": {"goal_count": 4, "goal_stock": 40, "unknown_goals": 8, "votes_to_pass": 2, "min_bid": 3},
    "moving-prices": {"mineral_price": 3, "price_drift": 0.2, "poorest_by": "Creds", "mine_refill": 6},
    "blitz": {"horizon_turns": 8},
    "marathon": {"horizon_turns": 40, "mine_refill": 4},
}
