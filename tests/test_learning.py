"""The learners and the filter, on tableaux small enough to work on paper."""

import math
import random

import numpy as np
import pytest

from vpe_ot.rules.confidence import confidences
from vpe_ot.rules.filter import Constraint, harmony, probabilities, steps, winner
from vpe_ot.rules.framework import RuleName
from vpe_ot.rules.learner import learn_rules
from vpe_ot.rules.matrix import Matrix
from vpe_ot.rules.ranking import learn_ranking
from vpe_ot.rules.tableaux import Tableau
from vpe_ot.rules.weights import learn_weights

A, B, C = (RuleName("test", value) for value in "abc")


def rows(*candidates):
    return [frozenset(RuleName("test", value) for value in values) for values in candidates]


def nested_loops(frameworks, cases):
    """Algorithm 1, line for line."""
    learned = {}
    for framework in frameworks:
        for case in cases:
            for rule in framework(case):
                if rule not in learned:
                    attempts = errors = 0
                    for other in cases:
                        attempts += 1
                        errors += rule not in framework(other)
                    learned[rule] = (attempts - errors) / attempts
    return learned


@pytest.mark.parametrize("seed", range(5))
def test_one_pass_equals_the_papers_nested_loops(seed):
    frameworks = [
        lambda case: [RuleName("remainder", str(case % 7))],
        lambda case: [RuleName("digit", digit) for digit in str(case)],
        lambda case: [RuleName("large", "yes")] * (case > 900),
    ]

    def row(case):
        return frozenset(rule for framework in frameworks for rule in framework(case))

    draw = random.Random(seed)
    candidates = [draw.sample(range(1000), 3) for _ in range(60)]
    tableaux = [Tableau([*map(row, each)], 1) for each in candidates]
    assert confidences(tableaux) == nested_loops(frameworks, [each[1] for each in candidates])


@pytest.mark.parametrize(
    ("ranking", "candidates", "expected"),
    [
        ([A, B, C], ["bc", "a"], 1),  # no number of lower rules outweighs a higher one
        ([A, B], ["", "b", "c"], 1),  # a rule that would leave nothing is passed over
        ([A, B], ["c", "a", "a"], 1),  # recency breaks the tie
        ([A, B], ["a", "b", "ab"], 2),
        ([], ["", "a"], 0),
    ],
)
def test_the_filter(ranking, candidates, expected):
    assert winner(map(Constraint, ranking), rows(*candidates)) == expected


def test_the_filter_reports_only_rules_that_rule_something_out():
    ranking = [Constraint(A), Constraint(B, prefer=False), Constraint(C)]
    assert list(steps(ranking, rows("ab", "a", "ac"))) == [(ranking[1], [1, 2]), (ranking[2], [2])]


def test_ranking_by_errors_beats_ranking_by_frequency():
    # `a` describes more right candidates, but `b` is never wrong.
    tableaux = [Tableau(rows("", "a"), 1)] * 20 + [Tableau(rows("a", "b"), 1)] * 12
    assert confidences(tableaux) == {A: 20 / 32, B: 12 / 32}
    matrix = Matrix(tableaux, [A, B])
    credit = np.isin(np.arange(64), matrix.right).astype(float)
    assert list(learn_ranking(matrix, credit, 1)) == [
        (Constraint(B), 12, 0),
        (Constraint(A), 20, 0),
    ]


def test_a_rule_of_losers_is_ranked_as_one_to_avoid():
    [rule] = learn_rules([Tableau(rows("c", ""), 1)] * 12, "selection")
    assert (rule.name, rule.support, rule.rank, rule.prefer) == (C, 0, 1, False)
    assert rule.weight < 0


def test_weights_match_the_odds_in_the_data():
    tableaux = [Tableau(rows("a", ""), 0)] * 3 + [Tableau(rows("a", ""), 1)]
    weights = learn_weights(Matrix(tableaux, [A]), variance=1e6)
    assert weights[A] == pytest.approx(math.log(3), abs=0.01)
    shares = probabilities([harmony(weights, row) for row in rows("a", "")])
    assert shares == pytest.approx([0.75, 0.25], abs=0.01)
