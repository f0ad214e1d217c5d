"""What a seat answers: `Work` in the plan phase, `Propose` in the amend phase and `Vote` in the vote phase."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cogas.polis.observation import LARGEST, Law, Phase

Quantity = Annotated[int, Meta(ge=1, le=LARGEST)]
Coordinate = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]


class _Action(Struct, frozen=True, rename="camel", tag_field="type", tag=lambda name: name[0].lower() + name[1:]):
    pass


class Mine(_Action, frozen=True):
    resource: str


class MakeNanites(_Action, frozen=True):
    qty: Quantity


class Build(_Action, frozen=True):
    row: Coordinate
    col: Coordinate


class Align(_Action, frozen=True):
    row: Coordinate
    col: Coordinate
    project_id: str


class Halt(_Action, frozen=True):
    row: Coordinate
    col: Coordinate


class BuyStake(_Action, frozen=True):
    project_id: str
    qty: Quantity


class SellStake(_Action, frozen=True):
    project_id: str
    qty: Quantity


class Sell(_Action, frozen=True):
    items: dict[str, Quantity]


Action = Mine | MakeNanites | Build | Align | Halt | BuyStake | SellStake | Sell


class Amendment(Struct, frozen=True):
    additions: tuple[Law, ...] = ()
    removals: tuple[str, ...] = ()
    rationale: str = ""
    bid: Annotated[int, Meta(ge=0, le=LARGEST)] = 0


class Ballot(Struct, frozen=True, rename="camel"):
    amendment_id: int
    choice: Literal["yes", "no"]


class Work(Struct, frozen=True, tag_field="kind", tag="work"):
    actions: tuple[Action, ...]


class Propose(Struct, frozen=True, tag_field="kind", tag="propose"):
    amendments: tuple[Amendment, ...]


class Vote(Struct, frozen=True, tag_field="kind", tag="vote"):
    votes: tuple[Ballot, ...]


Decision = Work | Propose | Vote

IDLE: dict[Phase, Decision] = {"plan": Work(()), "amend": Propose(()), "vote": Vote(())}
