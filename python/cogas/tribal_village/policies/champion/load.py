"""No harvest is rewarded, so all that a blind seat knows of its wheat are chances."""

from cogas.tribal_village.rules import FULL_LOAD


class Load:
    """The chance of each amount that a villager can hold."""

    def __init__(self, amount: int = 0) -> None:
        self.chances = [float(each == amount) for each in range(FULL_LOAD + 1)]

    def holds(self, least: int) -> float:
        return min(1.0, sum(self.chances[least:]))

    def mean(self) -> float:
        return sum(amount * chance for amount, chance in enumerate(self.chances))

    def change(self, by: int, chance: float = 1, *, least: int = 0) -> None:
        """With this chance the amount changes, if it is at least `least`."""
        after = [0.0] * len(self.chances)
        for amount, each in enumerate(self.chances):
            after[min(max(amount + by, 0), FULL_LOAD) if amount >= least else amount] += each
        self.mix(after, chance)

    def mix(self, other: list[float], chance: float) -> None:
        """With this chance, the other chances hold instead."""
        self.chances = [own + (each - own) * chance for own, each in zip(self.chances, other, strict=True)]

    def weigh(self, if_none: float) -> None:
        """Takes in evidence that is so many times as likely with none as with some."""
        weights = [self.chances[0] * if_none, *self.chances[1:]]
        total = sum(weights)
        self.chances = [each / total for each in weights] if total else Load(1).chances
