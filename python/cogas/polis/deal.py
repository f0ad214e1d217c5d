"""All that the model draws at random: the start state, projects, goals and prices."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from cogas.polis import goals
from cogas.polis.observation import (
    CREDS,
    MINERALS,
    NANITES,
    RESOURCES,
    SEATS,
    Amounts,
    Cog,
    Commons,
    Facilities,
    Goal,
    Project,
    cell_key,
)
from cogas.polis.rules import FUEL, NANITE_RECIPE
from cogas.polis.settings import Settings

T = TypeVar("T")

NAMES = ("Ada", "Bruno", "Cleo")
HIGHEST_PRICE = 10_000
GOAL_SPREAD = 0.5  # The amount that a goal asks a cog to hold is within this part of its parameter.


class Stream:
    """One stream of draws. It uses only `random()`, which Python keeps the same in every version."""

    def __init__(self, seed: int, purpose: str) -> None:
        self.random = Random(f"{seed:x}/{purpose}").random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def near(self, mean: float, spread: float) -> float:
        return mean * (1 + spread * (2 * self.random() - 1))

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(min(count, len(left)))]


class Dealer:
    """Each purpose has a stream of its own, so that two policies meet the same projects and goals on one seed."""

    def __init__(self, seed: int, settings: Settings) -> None:
        self._settings = settings
        self._start, self._projects, self._goals, self._prices, self.fuel = (
            Stream(seed, purpose) for purpose in ("start", "projects", "goals", "prices", "fuel")
        )
        self._projects_dealt = 0

    def start(self) -> tuple[list[Cog], Commons]:
        """The first project is already claimed: its shares are dealt at random, and datacenters work on it."""
        settings, stream = self._settings, self._start
        nothing: Amounts = dict.fromkeys(RESOURCES, 0)
        account = nothing | dict.fromkeys(MINERALS, settings.start_minerals)
        account |= {NANITES: settings.start_nanites, CREDS: settings.start_creds}
        cogs = [Cog(f"cog{seat}", NAMES[seat], account.copy()) for seat in range(SEATS)]

        projects = [self.project(0) for _ in range(settings.projects)]
        first = projects[0]
        first.shares_outstanding, first.founder_claimed = settings.start_shares, settings.start_shares > 0
        for _ in range(settings.start_shares):
            holder = cogs[stream.below(SEATS)]
            holder.stakes[first.id] = holder.shares(first) + 1

        size = settings.grid_size
        sites = stream.sample(range(size * size), settings.start_datacenters)
        cells = {
            cell_key(*divmod(site, size)): first.id if n < settings.start_aligned else None
            for n, site in enumerate(sites)
        }
        prices = {mineral: stream.near(settings.mineral_price, settings.price_spread) for mineral in MINERALS}
        return cogs, Commons(
            account=nothing | dict.fromkeys(FUEL, settings.commons_fuel) | {CREDS: settings.commons_creds},
            posted_prices=_posted(prices),
            mines=dict.fromkeys(MINERALS, settings.mine_stock),
            projects=projects,
            facilities=Facilities(size, size, cells),
        )

    def project(self, turn: int) -> Project:
        """A project that opens on `turn`. Its deadline is the last turn on which it can complete."""
        settings = self._settings
        bar, payout, turns = (
            round(self._projects.near(mean, settings.project_spread))
            for mean in (settings.bar, settings.payout, settings.deadline)
        )
        self._projects_dealt += 1
        return Project(
            id=f"p{self._projects_dealt}",
            name=f"Project {self._projects_dealt}",
            bar=max(1, bar),
            payout=payout,
            deadline=turn + max(1, turns) - 1,
            founder_claimed=False,
        )

    def goals(self) -> list[Goal]:
        """One cog's hand, with no check twice. An unknown check stands for the goals that no report names."""
        settings = self._settings
        checks = [goals.FOUND] if self._goals.random() < settings.founder_chance else []
        others = [goals.HALT, goals.ALIGN, goals.BUILD, goals.HOLD, goals.SAVE, goals.AMEND]
        others += [f"unknownCheck{n}" for n in range(settings.unknown_goals)]
        checks += self._goals.sample(others, settings.goals_held)
        return [
            Goal(check, check, self._params(check), settings.goal_hearts) for check in checks[: settings.goals_held]
        ]

    def prices(self, before: Amounts) -> Amounts:
        return _posted(
            {mineral: self._prices.near(before[mineral], self._settings.price_drift) for mineral in MINERALS}
        )

    def _params(self, check: str) -> dict[str, str | int]:
        settings, stream = self._settings, self._goals
        match check:
            case goals.HALT | goals.ALIGN:
                return {"threshold": 1 + stream.below(settings.goal_count)}
            case goals.BUILD:
                return {"threshold": 1}
            case goals.HOLD:
                mineral = MINERALS[stream.below(len(MINERALS))]
                return {"resource": mineral, "threshold": max(1, round(stream.near(settings.goal_stock, GOAL_SPREAD)))}
            case goals.SAVE:
                return {"threshold": max(1, round(stream.near(settings.goal_creds, GOAL_SPREAD)))}
        return {}


def _posted(mineral_prices: Amounts) -> Amounts:
    """Prices in sixteenths of a Cred, which add up exactly. A Nanite sells for what its minerals would."""
    prices = {mineral: round(min(price, HIGHEST_PRICE) * 16) / 16 for mineral, price in mineral_prices.items()}
    return prices | {NANITES: sum(prices[mineral] * amount for mineral, amount in NANITE_RECIPE.items())}
