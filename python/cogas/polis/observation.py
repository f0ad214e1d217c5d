"""What a seat sees. No hosted frame is public, so unknown fields are ignored and nearly every field may be absent."""

import re
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, field, structs

Phase = Literal["plan", "amend", "vote"]
LARGEST = 10**12
Count = Annotated[int, Meta(ge=0, le=LARGEST)]
Number = Count | Annotated[float, Meta(ge=0, le=LARGEST)]  # A whole number stays whole, as in a local game.
Signed = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)] | Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Amounts = dict[str, Number]  # By resource. A missing key is 0.

CARBON, OXYGEN, GERMANIUM, SILICON = MINERALS = ("Carbon", "Oxygen", "Germanium", "Silicon")
NANITES, CREDS, HEARTS = "Nanites", "Creds", "Hearts"
RESOURCES = (*MINERALS, NANITES, CREDS, HEARTS)
SEATS = 3


class Goal(Struct, frozen=True):
    """Pays `hearts` at the end of the turn if its `check` holds. `cogas.polis.goals` knows the checks."""

    check: str = ""
    name: str = ""
    params: dict[str, Any] | None = None
    hearts: Number = 1


class Cog(Struct):
    """A seat's private holdings. `stakes` are shares by project id."""

    id: str = ""
    name: str = ""
    account: Amounts = field(default_factory=dict)
    stakes: dict[str, Count] = field(default_factory=dict)
    goals: list[Goal] = field(default_factory=list)

    def has(self, resource: str) -> float:
        return self.account.get(resource, 0)

    def shares(self, project: "Project") -> int:
        return self.stakes.get(project.id, 0)

    def copy(self) -> Self:
        """Shares only the goals, which work does not change."""
        return type(self)(self.id, self.name, self.account.copy(), self.stakes.copy(), self.goals)


class Project(Struct, rename="camel", gc=False):
    """Pays `payout` Hearts, split by shares, when `progress` reaches `bar`."""

    id: str
    name: str = ""
    status: str | None = "active"
    bar: Number = 0
    progress: Number = 0
    payout: Number = 0
    deadline: Signed | None = None
    shares_outstanding: Count = 0
    founder_claimed: bool = True

    @property
    def remaining(self) -> float:
        """The progress still needed; at least 1."""
        return max(1, self.bar - self.progress)


class Curve(Struct, frozen=True, gc=False):
    """The price of shares: with `n` outstanding, the next costs `base + slope * n` Creds."""

    base: Number = 5
    slope: Number = 2

    def cost(self, outstanding: float, qty: int) -> float:
        return qty * self.base + self.slope * (qty * outstanding + qty * (qty - 1) // 2)

    def refund(self, outstanding: int, qty: int) -> float:
        return self.cost(outstanding - qty, qty)


class Facilities(Struct):
    """The datacenters: each key `"row,col"` is a built cell, with the id of its project or None."""

    rows: Count = 10
    cols: Count = 10
    cells: dict[str, str | None] = field(default_factory=dict)


class Commons(Struct, rename="camel"):
    """All that is public. `mines` counts the mine actions that are left of each mineral."""

    account: Amounts = field(default_factory=dict)
    posted_prices: Amounts = field(default_factory=dict)
    share_curve: Curve = Curve()
    mines: dict[str, Number] = field(default_factory=dict)
    projects: list[Project] = field(default_factory=list)
    facilities: Facilities = field(default_factory=Facilities)

    def has(self, resource: str) -> float:
        return self.account.get(resource, 0)

    def active(self) -> list[Project]:
        return [project for project in self.projects if project.status == "active"]

    def find(self, project_id: str | None) -> Project | None:
        """The active project with this id."""
        for project in self.projects:
            if project.id == project_id and project.status == "active":
                return project
        return None

    def copy(self) -> Self:
        grid = self.facilities
        return type(self)(
            self.account.copy(),
            self.posted_prices.copy(),
            self.share_curve,
            self.mines.copy(),
            list(map(structs.replace, self.projects)),
            Facilities(grid.rows, grid.cols, grid.cells.copy()),
        )


class Standing(Struct, frozen=True, gc=False):
    id: str = ""
    name: str = ""
    hearts: Number = 0


class Law(Struct, frozen=True, gc=False):
    id: str = ""
    content: str = ""


class Proposal(Struct, frozen=True, rename="camel"):
    """An amendment on the floor. A removal is a law's id, or the law."""

    id: int
    author_cog_id: str = ""
    additions: tuple[Law, ...] = ()
    removals: tuple[str | Law, ...] = ()
    rationale: str = ""


class View(Struct, rename="camel"):
    """One seat's whole state. Turns count from 0."""

    phase: Phase
    you: Cog
    commons: Commons
    turn: Count = 0
    horizon_turns: Count = 20
    standings: list[Standing] = field(default_factory=list)
    laws: list[Law] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)

    @property
    def turns_left(self) -> int:
        """Counting this one."""
        return max(1, self.horizon_turns - self.turn)


def cell_key(row: int, col: int) -> str:
    return f"{row},{col}"


@lru_cache(maxsize=1024)
def cell_of(key: str) -> tuple[int, int] | None:
    """The row and column of a key such as `"2,4"`; None for a key of any other form."""
    row, _, col = key.partition(",")
    try:
        cell = int(row), int(col)
    except ValueError:
        return None
    return cell if cell_key(*cell) == key else None


def next_law_id(laws: list[Law]) -> str:
    """One above the highest leading integer in force. Adding an id that is in force would replace that law."""
    numbers = (re.match(r"[0-9]{1,18}", law.id) for law in laws)
    return str(1 + max((int(number[0]) for number in numbers if number), default=0))
