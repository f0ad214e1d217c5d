"""What a seat answers: `Work` in the plan phase, `Propose` in the amend phase and `Vote` in the vote phase."""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta, Struct

from cogas.polis.observation import LARGEST, Law, Phase

MOST_AMENDMENTS = 3  # From one cog in a turn.
MOST_CHANGES = 10  # Additions and removals in one amendment.
LONGEST_TEXT = 2000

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


def objection(decision: Decision, phase: Phase, budget: int, proposals: Collection[int]) -> str | None:
    """Why a decision is rejected whole. An action that merely cannot be done fails alone, later."""
    if type(decision) is not type(IDLE[phase]):
        return f"the {phase} phase takes a decision of kind {IDLE[phase].__struct_config__.tag}"
    match decision:
        case Work(actions) if len(actions) > budget:
            return f"at most {budget} actions"
        case Propose(drafts) if len(drafts) > MOST_AMENDMENTS or not all(map(_is_short, drafts)):
            return f"at most {MOST_AMENDMENTS} amendments, of {MOST_CHANGES} changes and {LONGEST_TEXT} characters"
        case Vote(votes) if len({vote.amendment_id for vote in votes}.intersection(proposals)) < len(votes):
            return "at most one vote for each proposal on the floor"
    return None


def _is_short(draft: Amendment) -> bool:
    texts = [draft.rationale, *draft.removals, *(law.id + law.content for law in draft.additions)]
    return len(texts) - 1 <= MOST_CHANGES and sum(map(len, texts)) <= LONGEST_TEXT
