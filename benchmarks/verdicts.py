"""How often `eval` says "better", on simulated differences."""

from collections.abc import Callable

import numpy as np

from cogas.lab.statistics import SequentialTest, direction
from timing import show

TRIALS = 4000
rng = np.random.default_rng(0)

DIFFERENCES: dict[str, tuple[Callable[[int], np.ndarray], float]] = {
    "Rare losses": (lambda n: np.where(rng.random(n) < 0.05, -1900.0, 100.0) + rng.normal(0, 10, n), 50),
    "Normal, no gain": (lambda n: rng.normal(0, 100, n), 50),
    "Normal, a gain of half a deviation": (lambda n: rng.normal(50, 100, n), 50),
}


def accepts(differences: np.ndarray, gain: float) -> bool:
    test = SequentialTest(gain)
    any(map(test.add, differences.tolist()))
    return bool(test.found)


def main() -> None:
    rows = []
    for name, (draw, gain) in DIFFERENCES.items():
        rates = [np.mean([direction(draw(seeds)) > 0 for _ in range(TRIALS)]) for seeds in (30, 60, 200)]
        rates.append(np.mean([accepts(draw(1000), gain) for _ in range(TRIALS)]))
        rows.append([name, *(f"{rate:.1%}" for rate in rates)])
    show('Trials that say "better"', ["Differences", "30 seeds", "60", "200", "`--sprt 50`, up to 1,000"], rows)


if __name__ == "__main__":
    main()
