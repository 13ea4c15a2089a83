"""Weights for a maximum-entropy harmonic grammar (Goldwater and Johnson 2003)."""

import numpy as np
from scipy.optimize import minimize

from vpe_ot.rules.framework import RuleName
from vpe_ot.rules.matrix import Matrix, Vector


def learn_weights(matrix: Matrix, variance: float) -> dict[RuleName, float]:
    """The weights that make the right candidates likeliest, under a Gaussian prior."""

    def loss(weights: Vector) -> tuple[float, Vector]:
        surprise = matrix.surprise(weights)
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
