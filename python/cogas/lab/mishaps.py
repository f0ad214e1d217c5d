"""What went wrong in many episodes, for a report to lead with."""

import collections
from collections.abc import Callable, Sequence

from msgspec import Struct

from cogas.lab.results import FAILURES, Incident, of_kind

LISTED = 1000  # Of errors and of slow episodes. Failures are all listed.

_SENTENCES = {
    "died": "{} died in {} episode(s), and got fallbacks from then on.",
    "hung": "{} hung in {} episode(s), and got fallbacks from then on.",
    "fault": "{} made a fault that would have failed a hosted episode, in {} episode(s).",
    "raised": "{} raised an error in {} episode(s).",
    "slow": "{} would have been late on a quarter of a core in {} episode(s).",
}


class Mishap(Struct):
    seed: int
    side: int  # The side under test.
    message: str
    command: str
    policy: str = ""
    detail: str = ""  # A traceback, or the end of a program's log.


class Mishaps:
    def __init__(self) -> None:
        self.failures: list[Mishap] = []
        self.errors: list[Mishap] = []
        self.slow: list[Mishap] = []
        self._counts = collections.Counter[tuple[str, str]]()

    def add(self, incidents: Sequence[Incident], seed: int, side: int, command: Callable[[], str]) -> None:
        """Takes those of one episode."""
        self._counts.update(dict.fromkeys(((each.kind, each.policy) for each in incidents), 1))
        for listed, kinds in ((self.failures, FAILURES), (self.errors, ["raised"]), (self.slow, ["slow"])):
            if (found := of_kind(incidents, *kinds)) and (listed is self.failures or len(listed) < LISTED):
                first = found[0]
                listed.append(Mishap(seed, side, first.headline, command(), first.policy, first.text))

    def sentences(self) -> list[str]:
        """The worst first."""
        return [
            sentence.format(f"Policy {policy}" if policy else "A policy", count)
            if policy or kind != "died"
            else f"{count} episode(s) crashed or hung, and release 0.1.0 kept no score of them."
            for kind, sentence in _SENTENCES.items()
            for (its_kind, policy), count in self._counts.items()
            if its_kind == kind
        ]
