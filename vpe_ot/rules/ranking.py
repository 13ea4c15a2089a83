"""An error-driven ranking for the strict filter.

Recursive Constraint Demotion (Tesar and Smolensky 2000) ranks next the constraints that never
prefer a loser. Real labels leave none such, so this ranks next the one that rules out the most
losers for each error that it makes.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from vpe_ot.rules.filter import Constraint
from vpe_ot.rules.matrix import Matrix, Vector

MIN_GAIN = 0.45
"""The ranking ends when no rule is worth this much: about one tableau halved, with no error."""


class Ranked(NamedTuple):
    """At its rank it `helps` where it rules out only losers, and `hurts` where the right one."""

    constraint: Constraint
    helps: int
    hurts: int


def learn_ranking(matrix: Matrix, credit: Vector, caution: float) -> Iterator[Ranked]:
    """`credit` is each candidate's chance of being right: ruling it out is that much of an error.

    `caution` is added to every rule's errors, so that a rule needs support to rank high.
    """
    alive = np.ones(len(matrix.owner), dtype=bool)
    while (undecided := matrix.members[matrix.members @ alive > 1] * alive).nnz:
        surviving, total = _sums(matrix, undecided)
        credited, total_credit = _sums(matrix, undecided * credit)
        splits = (surviving > 0) & (surviving < total)
        gain = (splits * credited * (1 - surviving / total)).sum(axis=0)
        errors = (splits * (total_credit - credited)).sum(axis=0)
        merit = np.round(gain / (errors + caution), 6)
        best = int(merit.argmax())
        if merit[best] * caution < MIN_GAIN:
            return
        avoid, column = divmod(best, len(matrix.rules))
        satisfies = (matrix.holds[:, [column]].toarray()[:, 0] > 0) != bool(avoid)
        applies = matrix.members @ (alive & satisfies) > 0
        removed = alive & ~satisfies & applies[matrix.owner]
        decides = (matrix.members @ removed > 0) & alive[matrix.right]
        hurts = int(removed[matrix.right].sum())
        yield Ranked(Constraint(matrix.rules[column], not avoid), int(decides.sum()) - hurts, hurts)
        alive &= ~removed


def _sums(matrix: Matrix, shares: sparse.csr_array) -> tuple[Vector, Vector]:
    """By tableau, the shares of the candidates that satisfy each constraint, and of all of them.

    The columns are each rule preferred, and then each rule avoided.
    """
    holding, total = (shares @ matrix.holds).toarray(), shares.sum(axis=1)[:, None]
    return np.hstack([holding, total - holding]), total
