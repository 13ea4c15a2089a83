"""Scores from counts, with bootstrap intervals over records."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vpe_ot.evaluation.tally import Tally
from vpe_ot.triggers.detector import TRIGGER_CLASSES

RESAMPLES = 1000
SEED = 0


class Ratio(NamedTuple):
    """A score: `factor` times one count, over the sum of others."""

    above: str
    below: tuple[str, ...]
    factor: float = 1


SCORES = {
    "detection_f1": Ratio("detected", ("labelled", "reported"), 2),
    "selection": Ratio("selected", ("cases",)),
    "exact_span": Ratio("exact", ("cases",)),
    "token_f1": Ratio("overlap millionths", ("cases",), 1e-6),
    "form": Ratio("formed", ("selected with readings",)),
    "end_to_end_f1": Ratio("resolved", ("labelled", "reported"), 2),
}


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
    records = [counts for counts in records if counts]
    scores = {name: _score(ratio, records) for name, ratio in SCORES.items()}
    return Scores(sum(counts["labelled"] for counts in records), scores)


def _score(ratio: Ratio, records: Sequence[Counter[str]]) -> Score | None:
    """Whole records are resampled, since the cases of one text are not independent."""
    above = np.array([100 * ratio.factor * counts[ratio.above] for counts in records])
    below = np.array([sum(counts[name] for name in ratio.below) for counts in records])
    if not below.any():
        return None
    random = np.random.default_rng(SEED)
    draws = (random.integers(len(records), size=len(records)) for _ in range(RESAMPLES))
    resampled = [above[draw].sum() / total for draw in draws if (total := below[draw].sum())]
    figures = above.sum() / below.sum(), *np.percentile(resampled, [2.5, 97.5])
    return Score(*(round(float(figure), 1) for figure in figures))
