"""An error-driven ranking for the strict filter.

Recursive Constraint Demotion (Tesar and Smolensky 2000) ranks next the constraints that never
prefer a loser. Real labels leave none such, so this ranks next the one that comes closest.
"""

from typing import NamedTuple

import numpy as np

from vpe_ot.rules.filter import Constraint
from vpe_ot.rules.matrix import Matrix

CAUTION = 2.0


class Ranked(NamedTuple):
    """At its rank it `helps` where it rules out only losers, and `hurts` where the right one."""

    constraint: Constraint
    helps: int
    hurts: int


def learn_ranking(matrix: Matrix, caution: float = CAUTION) -> list[Ranked]:
    alive = np.ones(len(matrix.owner), dtype=bool)
    ranking: list[Ranked] = []
    right_holds = matrix.holds[matrix.right].toarray() > 0
    satisfied = np.hstack([right_holds, ~right_holds])
    while True:
        left = matrix.members @ alive
        holding = ((matrix.members * alive) @ matrix.holds).toarray()
        passing = np.hstack([holding, left[:, None] - holding])
        splits = (passing > 0) & (passing < left[:, None])
        helps, hurts = (splits & satisfied).sum(axis=0), (splits & ~satisfied).sum(axis=0)
        gain = np.where(splits & satisfied, 1 - passing / np.maximum(left, 1)[:, None], 0).sum(
            axis=0
        )
        merit = gain / (hurts + caution)
        best = int(merit.argmax())
        if merit[best] < 1:
            return ranking
        avoid, column = divmod(best, len(matrix.rules))
        ranking.append(
            Ranked(Constraint(matrix.rules[column], not avoid), int(helps[best]), int(hurts[best]))
        )
        violates = (matrix.holds[:, [column]].toarray()[:, 0] > 0) == bool(avoid)
        alive &= ~(violates & splits[matrix.owner, best])
        alive &= alive[matrix.right][matrix.owner]
