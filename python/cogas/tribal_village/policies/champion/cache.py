"""A village's plan is a pure function of the seed, the settings and the lantern counts, which all six seats know.

Seats that happen to share a process therefore look its steps up in one cache. Each gets what it would have worked out.
"""

import threading
from weakref import WeakValueDictionary

from .atlas import Atlas
from .forecast import Forecast, Step
from .settings import Settings

Inputs = tuple[int | None, bool]  # Those of `Forecast.advance`.


class _Entry:
    """The steps for one history of inputs."""

    def __init__(self, settings: Settings, atlas: Atlas, team: int) -> None:
        self.forecast = Forecast(settings, atlas, team)
        self.inputs: list[Inputs] = []
        self.steps: list[Step] = []
        self.lock = threading.Lock()

    def step(self, tick: int, inputs: Inputs) -> Step | None:
        """None if this entry is for other inputs."""
        with self.lock:
            if tick == len(self.steps):
                self.steps.append(self.forecast.advance(*inputs))
                self.inputs.append(inputs)
        return self.steps[tick] if self.inputs[tick] == inputs else None


_entries = WeakValueDictionary[object, _Entry]()  # An entry lasts only as long as a seat uses it.


class Plan:
    """One seat's way through the plan. `step` must be called for each tick in turn."""

    def __init__(self, settings: Settings, game: tuple[int, int, int], team: int) -> None:
        self._settings, self._team = settings, team
        # Replaced roles are not known to be pure, so then each seat plans for itself, as in a league.
        values = [(name, value) for name, value in vars(settings).items() if not name.startswith("_")]
        self._key: object = object() if settings.replacements else (type(settings), *values, game, team)
        entry = _entries.get(self._key)
        self.atlas: Atlas = entry.forecast.atlas if entry else Atlas(*game)
        self._entry = entry or self._new_entry()

    def step(self, tick: int, lanterns: int | None, stalled: bool) -> Step:
        inputs = lanterns, stalled
        while (step := self._entry.step(tick, inputs)) is None:
            past = self._entry.inputs[:tick]
            self._key = (self._key, tick, inputs)
            self._entry = _entries.get(self._key) or self._new_entry()
            for earlier, each in enumerate(past):
                self._entry.step(earlier, each)
        return step

    def _new_entry(self) -> _Entry:
        entry = _entries[self._key] = _Entry(self._settings, self.atlas, self._team)
        return entry
