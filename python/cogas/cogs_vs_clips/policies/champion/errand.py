from enum import Enum, auto
from typing import NamedTuple

from cogas.cogs_vs_clips.rules import Cell


class Job(Enum):
    RIG = auto()
    HEARTS = auto()
    MINE = auto()
    DEPOSIT = auto()
    TAKE = auto()  # Align or scramble.
    DARE = auto()  # The same, at the price of the rig.
    EXPLORE = auto()
    PATROL = auto()
    GUARD = auto()  # Stand beside the goal and leave it alone.
    REST = auto()


class Errand(NamedTuple):
    """Go to a cell, or bump what stands on it. News ends an errand, and so does its time running out."""

    job: Job
    goal: Cell
    ticks: int
