"""Tableaux stacked into one candidate-by-rule matrix."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from vpe_ot.rules.framework import RuleName
from vpe_ot.rules.tableaux import Tableau

Vector = NDArray[np.float64]


class Matrix:
    """`holds` has a row a candidate and a column a rule.

    For each tableau, `first` is its first row and `right` its right row. For each row, `owner` is
    its tableau. `members` is the tableau-by-row matrix that sums rows by tableau.
    """

    def __init__(self, tableaux: Sequence[Tableau], rules: Sequence[RuleName]) -> None:
        columns = {rule: column for column, rule in enumerate(rules)}
        rows = [
            sorted(columns[rule] for rule in row if rule in columns)
            for each in tableaux
            for row in each.rows
        ]
        cells = np.array([column for row in rows for column in row], dtype=np.int64)
        limits = np.cumsum([0, *map(len, rows)])
        sizes = [len(each.rows) for each in tableaux]
        self.rules = rules
        self.holds = sparse.csr_array((np.ones(len(cells)), cells, limits), (len(rows), len(rules)))
        self.first = np.cumsum([0, *sizes[:-1]])
        self.right = self.first + [each.right for each in tableaux]
        self.owner = np.repeat(np.arange(len(tableaux)), sizes)
        self.members = sparse.csr_array((np.ones(len(rows)), (self.owner, np.arange(len(rows)))))

    def surprise(self, weights: Vector) -> Vector:
        """Minus the log of each candidate's probability in its tableau, under some weights."""
        harmony = self.holds @ weights
        surprise: Vector = np.logaddexp.reduceat(harmony, self.first)[self.owner] - harmony
        return surprise
