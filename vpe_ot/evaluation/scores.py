"""Scores from counts, with bootstrap intervals over records."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vpe_ot.evaluation.tally import Tally
from vpe_ot.triggers.detector import TRIGGER_CLASSES

RESAMPLES = 1000
SEED = 0

SCORES = {
    "detection_f1": (2, "detected", ("labelled", "reported")),
    "selection": (1, "selected", ("cases",)),
    "exact_span": (1, "exact", ("cases",)),
    "token_f1": (1e-6, "overlap millionths", ("cases",)),
    "form": (1, "formed", ("selected with readings",)),
    "end_to_end_f1": (2, "resolved", ("labelled", "reported")),
}
"""Each score is a factor times one count, over the sum of others."""


class Score(NamedTuple):
    """A percentage and its 95% interval."""

    value: float
    low: float
    high: float


class Scores(NamedTuple):
    """A score with nothing to divide by is None."""

    cases: int
    scores: dict[str, Score | None]

    def plain(self) -> dict[str, object]:
        scores = {name: score and score._asdict() for name, score in self.scores.items()}
        return {"cases": self.cases, "scores": scores}


def overall(tallies: Sequence[Tally]) -> Scores:
    return _scores([sum(tally.values(), Counter()) for tally in tallies])


def by_class(tallies: Sequence[Tally]) -> dict[str, Scores]:
    return {
        name: _scores([tally.get(name, Counter()) for tally in tallies]) for name in TRIGGER_CLASSES
    }


def _scores(records: Sequence[Counter[str]]) -> Scores:
    """Whole records are resampled, since the cases of one text are not independent."""
    records = [counts for counts in records if counts]
    above = np.array([[k * counts[top] for k, top, _ in SCORES.values()] for counts in records])
    below = np.array(
        [
            [sum(counts[name] for name in bottom) for *_, bottom in SCORES.values()]
            for counts in records
        ]
    )
    scores: dict[str, Score | None] = dict.fromkeys(SCORES)
    if records:
        random = np.random.default_rng(SEED)
        draws = (random.integers(len(records), size=len(records)) for _ in range(RESAMPLES))
        sums = np.array([(above[draw].sum(0), below[draw].sum(0)) for draw in draws])
        for column, name in enumerate(SCORES):
            tops, bottoms = sums[sums[:, 1, column] > 0, :, column].T
            if len(bottoms):
                value = above[:, column].sum() / below[:, column].sum()
                shares = value, *np.percentile(tops / bottoms, [2.5, 97.5])
                scores[name] = Score(*(round(100 * float(share), 1) for share in shares))
    return Scores(sum(counts["labelled"] for counts in records), scores)
