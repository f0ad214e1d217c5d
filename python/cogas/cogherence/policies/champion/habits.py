"""A model of how a rival moves its triangle: a Bayesian average of several simple ones.

One counts how often the rival recycles or flips its strongest, middle and weakest tile. The others are evaders, which
recycle the strongest until we come within some distance, and then flip away from us.
"""

from collections.abc import Set

from cogas.cogherence.board import INDEX, Hex, free_corners, gap, reach
from cogas.cogherence.rules import HEALING, MAX_COHERENCE, TRIANGLE, Holding, pressure, strongest_first

from .forecast import Position, is_triangle, plain_prey
from .guard import can_strike
from .settings import Settings

Swap = tuple[Hex, Hex] | None  # The tile that is abandoned and the one that is aligned. None is any other move.
Scenario = tuple[float, Holding]  # A chance, and the rival's holding after its own orders.

# The distance at which each evader starts to flee, and how many of its tiles, from the strongest, it may give up.
EVADERS = [(alarm, tiles) for alarm in (2, 3, 4) for tiles in (1, TRIANGLE)]


class Habits:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # Recycles each tile, flips each, does anything else. By `_context`.
        self._counts: dict[tuple[bool, bool], list[float]] = {}
        self._prior = [1 - settings.oddness, *[settings.oddness / (2 * TRIANGLE)] * (2 * TRIANGLE)]
        self._evaders = [settings.evader_prior / len(EVADERS)] * len(EVADERS)  # The belief in each.
        self._plain = self._prior[0]
        self.calm = 0  # The plain moves that it has made in a row while we could have struck.
        self._varies = False  # It has once kept its strongest tile.
        self._grows_plainly = True  # With less than a triangle, it has always grown onto the first free tile.

    def learn(self, position: Position, now: Holding, occupied: Set[Hex]) -> None:
        """Takes in a turn that led from `position` to the rival's holding `now`, with no force of ours on it."""
        before, settings = position.prey, self._settings
        if len(before) < TRIANGLE:
            self._grows_plainly &= now.keys() <= plain_prey(position).keys()
        elif now and is_triangle(before):
            distance, swaps = gap(position.own, before), _swaps(position)
            seen = _swap_between(before, now, occupied)
            index = swaps.index(seen) if seen in swaps else len(swaps) - 1
            context = _context(position)
            frequencies = self._frequencies(*context)
            wary = [settings.wary_evidence * each for each in frequencies]
            first = wary if self.guards else self._frequencies(False, context[1])
            counts = [settings.habit_memory * count for count in self._counts.get(context, first)]
            counts[index] += 1
            self.calm = self.calm + 1 if context == (True, False) and index == 0 else 0
            self._varies |= index not in (0, TRIANGLE)
            self._plain += settings.plain_rate * ((index == 0) - self._plain)
            self._counts[context] = counts

            guesses = _evasions(position, distance, swaps)
            if index or any(guesses) or frequencies[0] < 1 / 2:  # Otherwise every model foresaw it.
                self._reweigh([index == guess for guess in guesses], frequencies[index])

    def liken(self, fallen: "Habits") -> None:
        """The rivals at a table are often of one kind, so one that has shown nothing yet may flee as another did."""
        if fallen.evades and not self._varies and not self.evades:
            share = self._settings.likeness
            pairs = zip(self._evaders, fallen._evaders, strict=True)
            self._evaders = [(1 - share) * own + share * theirs for own, theirs in pairs]

    def scenarios(self, position: Position) -> list[Scenario]:
        """The rival's likely orders, the likeliest first."""
        prey = position.prey
        if len(prey) < TRIANGLE and not self._grows_plainly:
            corners = free_corners(prey, [position.own, position.bystanders])
            return [(1 / len(corners), prey | {corner: 1}) for corner in corners] or [(1.0, prey)]
        if not is_triangle(prey):
            return [(1.0, plain_prey(position))]
        distance, swaps, counted = gap(position.own, prey), _swaps(position), 1 - sum(self._evaders)
        chances = [counted * each for each in self._frequencies(*_context(position))]
        for belief, guess in zip(self._evaders, _evasions(position, distance, swaps), strict=True):
            chances[guess] += belief
        likeliest = sorted(zip(chances, swaps, strict=True), key=lambda pair: -pair[0])
        return [(chance, _after(prey, swap)) for chance, swap in likeliest]

    def plainness(self) -> float:
        """How often it has recycled its strongest tile of late, unless it evades or guards."""
        return (1 - sum(self._evaders)) * self._plain * (self._grows_plainly and not self._varies)

    @property
    def evades(self) -> bool:
        return sum(self._evaders) >= self._settings.evader_belief

    @property
    def guards(self) -> bool:
        """Whether it varies its moves, and not just to flee. Chasing such a rival only keeps it alert."""
        return self._varies and not self.evades

    def _reweigh(self, hits: list[bool], frequency: float) -> None:
        """Bayes' rule, given which evaders foresaw a move and the chance that the counts gave it."""
        error = self._settings.evader_error
        noise, least = error / len(self._prior), error * self._settings.evader_prior / len(EVADERS)
        fits = [belief * ((1 - error) * hit + noise) for belief, hit in zip(self._evaders, hits, strict=True)]
        total = sum(fits) + (1 - sum(self._evaders)) * (frequency + noise)
        self._evaders = [least + (1 - least * len(EVADERS)) * fit / total for fit in fits]

    def _frequencies(self, exposed: bool, full: bool) -> list[float]:
        """Until it has been seen exposed, it is taken to move as it does otherwise, or else to guard."""
        if not (counts := self._counts.get((exposed, full))):
            usual = self._frequencies(False, full) if exposed else self._prior
            wariness = self._settings.wariness * exposed
            return [(1 - wariness) * each + wariness / len(usual) for each in usual]
        total = sum(counts)
        return [count / total for count in counts]


def _context(position: Position) -> tuple[bool, bool]:
    """Whether we could pay for a strike, and whether it must cash a tile now if no healing is to go to waste."""
    prey = position.prey
    return can_strike(position.own, position.energy, prey), max(prey.values()) + HEALING > MAX_COHERENCE


def _swaps(position: Position) -> list[Swap]:
    """Recycling each tile, from the strongest; flipping each, or else recycling it; and any other move."""
    tiles = strongest_first(position.prey)
    (q1, r1), (q2, r2), (q3, r3) = tiles
    swaps: list[Swap] = list(zip(tiles, tiles, strict=True))
    for tile in tiles:
        ahead = Hex(q1 + q2 + q3 - 2 * tile.q, r1 + r2 + r3 - 2 * tile.r)
        free = ahead in INDEX and ahead not in position.own and ahead not in position.bystanders
        swaps.append((tile, ahead if free else tile))
    return [*swaps, None]


def _evasions(position: Position, distance: int, swaps: list[Swap]) -> list[int]:
    """For each evader, the index of its swap."""
    if distance > EVADERS[-1][0]:
        return [0] * len(EVADERS)
    gains = [reach(position.own, swap[1]) - reach(position.own, swap[0]) for swap in swaps[TRIANGLE:] if swap]
    best = {tiles: max(gains[:tiles]) for tiles in (1, TRIANGLE)}
    return [
        TRIANGLE + gains.index(best[tiles]) if distance <= alarm and best[tiles] > 0 else 0 for alarm, tiles in EVADERS
    ]


def _swap_between(before: Holding, now: Holding, occupied: Set[Hex]) -> Swap:
    """The swap that explains a triangle's change."""
    gone, new = before.keys() - now.keys(), now.keys() - before.keys()
    if len(gone) == 1 and len(new) <= 1:
        tile = gone.pop()
        return tile, new.pop() if new else tile  # With no new tile, it was recycled and pressure took it.
    if not gone and not new:
        for tile in strongest_first(before):
            if now[tile] <= 1 + pressure(tile, now, occupied):  # Less, if a tile that pressed on it has gone.
                return tile, tile
    return None


def _after(prey: Holding, swap: Swap) -> Holding:
    if swap is None:
        return prey
    return {tile: coherence for tile, coherence in prey.items() if tile != swap[0]} | {swap[1]: 1}
