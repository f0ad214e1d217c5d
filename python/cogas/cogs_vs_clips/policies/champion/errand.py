from enum import Enum, auto
from typing import NamedTuple

from cogas.cogs_vs_clips import Pilot
from cogas.cogs_vs_clips.rules import Cell


class Job(Enum):
    RIG = auto()
    HEARTS = auto()
    QUEUE = auto()  # Wait near the hub for its stock.
    MINE = auto()
    DEPOSIT = auto()
    TAKE = auto()  # Align or scramble.
    DARE = auto()  # The same, at the price of the rig.
    EXPLORE = auto()
    PATROL = auto()
    GUARD = auto()  # Stand beside the goal and leave it alone.
    REST = auto()


# The changes that end an errand, besides those that end any.
HEEDS = dict.fromkeys(Job, Pilot.JUNCTIONS) | {
    Job.RIG: 0,
    Job.HEARTS: 0,
    Job.QUEUE: Pilot.STOCK,
    Job.MINE: 0,
    Job.DEPOSIT: 0,
    Job.EXPLORE: Pilot.JUNCTIONS | Pilot.EXTRACTORS,
}
IDLE = {Job.QUEUE, Job.PATROL, Job.GUARD, Job.REST}


class Errand(NamedTuple):
    """Go to a cell, or bump what stands on it. News ends an errand, and so does its time running out."""

    job: Job
    goal: Cell
    ticks: int | None = None  # None is the setting `review`.
