"""The seven goal checks that are known. A goal of any other check or shape is never met."""

from math import ceil

from cogas.polis.actions import Action, Align, Build, BuyStake, Halt
from cogas.polis.observation import CREDS, LARGEST, Cog, Commons, Goal
from cogas.polis.rules import perform

FOUND = "foundedProjectThisTurn"
HALT = "haltsThisTurnGte"
ALIGN = "alignsThisTurnGte"
BUILD = "facilitiesBuiltGte"
HOLD = "resourceGte"
SAVE = "creditsGte"
AMEND = "amendmentPassedThisTurn"

_COUNTED: dict[type, str] = {Halt: HALT, Align: ALIGN, Build: BUILD}


class Tally:
    """What a cog has done this turn, counted by the check that asks for it."""

    def __init__(self) -> None:
        self.counts: dict[str, int] = {}

    def add(self, check: str) -> None:
        self.counts[check] = self.counts.get(check, 0) + 1

    def perform(self, action: Action, cog: Cog, commons: Commons) -> None:
        """Does an action and counts it, or raises `WorkError`."""
        founds = is_founding(action, commons)
        perform(action, cog, commons)
        if check := FOUND if founds else _COUNTED.get(type(action)):
            self.add(check)

    def meet(self, goal: Goal, cog: Cog) -> bool:
        resource = resource_of(goal)
        return (cog.has(resource) if resource else self.counts.get(goal.check, 0)) >= threshold_of(goal)


def is_founding(action: Action, commons: Commons) -> bool:
    """Whether an action would take a founder share."""
    project = commons.find(action.project_id) if isinstance(action, BuyStake) else None
    return project is not None and not project.founder_claimed


def threshold_of(goal: Goal) -> int:
    """The least whole amount that meets a goal. Out of all reach if it cannot be read."""
    threshold = (goal.params or {}).get("threshold", 1)
    return ceil(threshold) if isinstance(threshold, int | float) and 0 < threshold < LARGEST else LARGEST


def resource_of(goal: Goal) -> str | None:
    """What a goal asks the cog to hold; None if it asks for an action."""
    resource = CREDS if goal.check == SAVE else (goal.params or {}).get("resource") if goal.check == HOLD else None
    return resource if isinstance(resource, str) else None


def goal_of(cog: Cog, check: str) -> Goal | None:
    return next((goal for goal in cog.goals if goal.check == check), None)
