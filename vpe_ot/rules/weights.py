"""Weights for a maximum-entropy harmonic grammar (Goldwater and Johnson 2003)."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from vpe_ot.rules.framework import RuleName
from vpe_ot.rules.matrix import Matrix

PRIOR_VARIANCE = 0.5

Vector = NDArray[np.float64]


def learn_weights(matrix: Matrix, variance: float = PRIOR_VARIANCE) -> dict[RuleName, float]:
    """The weights that make the right candidates likeliest, under a Gaussian prior."""

    def loss(weights: Vector) -> tuple[float, Vector]:
        harmony = matrix.holds @ weights
        surprise = np.logaddexp.reduceat(harmony, matrix.first)[matrix.owner] - harmony
        excess = np.exp(-surprise)
        excess[matrix.right] -= 1
        return (
            surprise[matrix.right].sum() + weights @ weights / (2 * variance),
            matrix.holds.T @ excess + weights / variance,
        )

    best = minimize(loss, np.zeros(len(matrix.rules)), jac=True, method="L-BFGS-B")
    return {
        rule: round(weight, 3) for rule, weight in zip(matrix.rules, best.x.tolist(), strict=True)
    }
