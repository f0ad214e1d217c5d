"""When a seeker pries, and which crate it names. It cannot see crates, so the name is a guess.

A wrong guess is free on a strict server, where the order becomes a `sweep` to its target. A lenient one sends the
seeker to the nearest locked crate instead, which may be far away.
"""

from cogas.lantern.actions import CRATE_IDS
from cogas.lantern.observation import SeekerView
from cogas.lantern.vault import CRATE_STARTS, PEN, SEEKER_SPAWNS, Point, dist

from .maps import DOOR, TOUCHING
from .settings import Settings

_STARTS: dict[str, Point] = dict(zip(CRATE_IDS, CRATE_STARTS, strict=True))
_FROM_PEN = sorted(_STARTS, key=lambda name: dist(_STARTS[name], DOOR))
_TEAM_INDEX = {name: rank % len(SEEKER_SPAWNS) for rank, name in enumerate(_FROM_PEN)}


class Prying:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._tries = dict.fromkeys(_STARTS, settings.pry_tries)  # How many each name has left.
        self._pen_suspect = False  # Whether hiders have been heard to push a crate by the pen.
        self._last: tuple[str, Point] | None = None  # The crate that it named in the last turn, and where it stood.

    def listen(self, view: SeekerView) -> None:
        pushes = (sound.pos for sound in view.sounds if sound.kind == "push")
        self._pen_suspect |= any(dist(at, DOOR) <= self._settings.pen_noise_reach for at in pushes)

    def crate(self, view: SeekerView, obstacle: Point | None, *, digging: bool) -> str | None:
        """The crate to pry now, if any. `obstacle` is one that has stopped this seeker."""
        self.listen(view)
        if self._last and (order := view.your_last_order):
            named, stood = self._last
            near = dist(stood, view.you.pos) <= self._settings.far_crate
            # A right guess may need another turn: getting there, or a teammate's jostling, can take up the first.
            self._tries[named] = self._tries[named] - 1 if near and order.crate == named else 0
            if order.intent == "pry" and order.crate != named and not near:  # The server is a lenient one.
                self._tries = dict.fromkeys(_STARTS, 0)
        crate: str | None = view.you.prying
        x, y = view.you.pos
        penned = abs(x - DOOR[0]) < PEN[2] // 2 and y > DOOR[1] - TOUCHING
        if penned and (self._pen_suspect or view.your_last_order):
            obstacle = DOOR
        if crate is None and obstacle:
            names = sorted(_STARTS, key=lambda name: dist(obstacle, _STARTS[name]))
            guesses = [
                name for name in names[: self._settings.dig_guesses if digging else None] if self._tries[name] > 0
            ]
            if penned:  # So are its teammates. Each goes through its own third of the names first.
                guesses.sort(key=lambda name: _TEAM_INDEX[name] != view.you.slot // 2)
            crate = guesses[0] if guesses else None
        self._last = (crate, view.you.pos) if crate else None
        return crate
