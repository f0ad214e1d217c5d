"""Records the champion's games, and fits the apprentice's network to them with scikit-learn."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier

import cogas
from cogas.cogs_vs_clips.rules import ELEMENTS

from .policy import ERRANDS, PATIENCE, WEIGHTS, features_of, goals_of, new_memory


def next_errands(replay: Any, seat: int) -> list[int | None]:
    """For each tick, the errand that the seat went on to finish next. Hindsight labels it, so any replay would do."""
    states = replay.timeline.states
    outcomes, rigs = (np.array(states[name].table)[states[name].cells[:, seat]] for name in ("last_outcome", "rig"))
    gains = np.diff([states[element].cells[:, seat] for element in ELEMENTS], prepend=0)
    mined = np.array(ELEMENTS)[gains.argmax(axis=0)]
    deeds = np.select([outcomes == "mined", outcomes == "fitted"], [mined, rigs], outcomes)
    errands: list[int | None] = [None]
    for deed in deeds[:0:-1]:
        errands.append(ERRANDS.index(deed) if deed in ERRANDS else errands[-1])
    return errands[::-1]


def examples(path: Path) -> Iterator[tuple[Any, int]]:
    """Features and a label, at the ticks on which the apprentice would choose."""
    replay = cogas.load_replay(path)
    seats = range(len(replay.audit.players))
    memories, labels = [new_memory() for _ in seats], [next_errands(replay, seat) for seat in seats]
    for decision in replay.decisions():
        memory, label = memories[decision.seat], labels[decision.seat][decision.tick]
        if (memory.update(decision.observation) or decision.tick % PATIENCE == 0) and label is not None:
            yield features_of(memory, goals_of(memory)), label


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--ticks", type=int, default=1500, help="of each game; the opening has most of the choices")
    options = parser.parse_args()
    rows: list[tuple[Any, int]] = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(1001, 1001 + options.games):
            path = Path(folder, f"{seed}.replay")
            cogas.run("cogs-vs-clips", "champion", seed=seed, settings={"max_steps": options.ticks}, replay=path)
            rows += examples(path)
    features, labels = map(np.array, zip(*rows, strict=True))
    cut = len(rows) * 9 // 10  # The last games are held out.
    model = MLPClassifier(
        (64,), batch_size=256, learning_rate_init=0.003, early_stopping=True, tol=1e-3, random_state=0
    )
    model.fit(features[:cut], labels[:cut])
    (hidden, output), (hidden_bias, output_bias) = model.coefs_, model.intercepts_
    np.savez(
        WEIGHTS, hidden=hidden, hidden_bias=hidden_bias, output=output, output_bias=output_bias, errands=model.classes_
    )
    print(f"{cut:,} examples; {model.score(features[cut:], labels[cut:]):.0%} right in other games; wrote {WEIGHTS}")


if __name__ == "__main__":
    main()
