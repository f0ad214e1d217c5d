"""An evaluation's conclusion, in words that claim no more than its seeds can show."""

from collections.abc import Sequence
from statistics import fmean

from cogas.lab import statistics
from cogas.lab.evaluation.report import Comparison
from cogas.lab.statistics import ENOUGH_SEEDS, SequentialTest


def on_difference(
    differences: Sequence[float], ci95: tuple[float, float] | None, same_means: bool, test: SequentialTest | None
) -> list[str]:
    if not differences:
        return ["No pair of episodes has been played."]
    seeds, mean = len(differences), fmean(differences)
    gap = f"{abs(mean):.6g} {'more' if mean > 0 else 'less'}"
    scored = f"the candidate scored {gap if mean else 'the same'}"
    sequential = test is not None and test.gain is not None
    direction = statistics.direction(differences, SequentialTest.RISK if sequential else 0.05)
    lead = f"{'ahead' if mean > 0 else 'behind'} on these seeds"
    if seeds == 1:
        sentences = [f"On this seed {scored}. One seed gives no interval."]
    elif ci95 is None:
        start = "Every seed gave the same mean scores, and" if same_means else "On every seed"
        sentences = [f"{start} {scored}, so seeds add no evidence{f': it is {lead}' if mean else ''}."]
    elif ci95[0] <= 0 <= ci95[1]:
        sentences = [
            f"No clear difference: the candidate is {lead}, but the interval includes zero."
            if mean
            else "No clear difference."
        ]
    elif direction:
        sentences = [f"The candidate is {'better' if direction > 0 else 'worse'}: it scores {gap} on average."]
    else:
        cause = (
            f"{ENOUGH_SEEDS} seeds are needed to say more" if seeds < ENOUGH_SEEDS else "more seeds may yet undo that"
        )
        sentences = [f"The candidate is {lead}: it scored {gap} on average, but {cause}."]
    if seeds > 1 and (seeds < ENOUGH_SEEDS or ci95 is None):
        sentences.append(_unseen(seeds))
    if test and sequential:
        gain = f"a gain of {test.gain:g}"
        answer = {True: f"{gain} to none", False: f"no gain to {gain}", None: f"neither {gain} nor none"}[test.found]
        sentences.append(f"After {seeds} seeds, the sequential test prefers {answer}.")
    return sentences


def on_score(scores: Sequence[float]) -> list[str]:
    if not scores:
        return ["No episode has been played."]
    sentence = f"The candidate scored {fmean(scores):.6g} on average over {len(scores)} seed(s)."
    return [sentence, _unseen(len(scores))] if len(scores) < ENOUGH_SEEDS else [sentence]


def on_fields(fields: Sequence[Comparison]) -> list[str]:
    """A mean must not hide a collapse."""
    played = [field for field in fields if field.candidate is not None]
    if len(played) < 2:
        return []
    if played[0].difference is None:
        worst = min(played, key=lambda field: field.candidate or 0.0)
        return [f"Its worst field is {worst.name}, at {worst.candidate:.6g}."]
    worst = min(played, key=lambda field: field.difference or 0.0)
    return [f"Its worst field is {worst.name}, with a difference of {worst.difference:+.6g}."]


def _unseen(seeds: int) -> str:
    rate = 100 * statistics.unseen_rate(seeds)
    return f"A disaster that none of these seeds showed may still strike up to {rate:.2g}% of seeds."
