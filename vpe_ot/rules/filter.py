"""Choosing among candidates: the strict filter of Optimality Theory, and harmony under weights."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from vpe_ot.rules.framework import Row, RuleName
from vpe_ot.rules.grammar import Rule


class Constraint(NamedTuple):
    """A rule in a ranking: prefer the candidates for which it holds, or avoid them."""

    rule: RuleName
    prefer: bool = True

    @classmethod
    def of(cls, rule: Rule) -> "Constraint":
        return cls(rule.name, rule.prefer)

    def is_violated(self, row: Row) -> bool:
        return (self.rule in row) != self.prefer

    def __str__(self) -> str:
        return ("" if self.prefer else "*") + str(self.rule)


class Step(NamedTuple):
    """A constraint that ruled some candidates out, and the indices of those that it left."""

    constraint: Constraint
    survivors: list[int]


def steps(ranking: Iterable[Constraint], rows: Sequence[Row]) -> Iterator[Step]:
    """Algorithm 2 of Smith and Rauchas. A constraint that all survivors violate is passed over."""
    survivors = list(range(len(rows)))
    for constraint in ranking:
        if len(survivors) == 1:
            return
        accepted = [index for index in survivors if not constraint.is_violated(rows[index])]
        if 0 < len(accepted) < len(survivors):
            survivors = accepted
            yield Step(constraint, survivors)


def winner(ranking: Iterable[Constraint], rows: Sequence[Row]) -> int:
    """The first survivor. Candidates are listed nearest first, so recency breaks a tie."""
    taken = list(steps(ranking, rows))
    return taken[-1].survivors[0] if taken else 0


def harmony(weights: Mapping[RuleName, float], row: Row) -> float:
    return math.fsum(weights.get(rule, 0.0) for rule in row)


def probabilities(harmonies: Sequence[float]) -> list[float]:
    best = max(harmonies)
    odds = [math.exp(value - best) for value in harmonies]
    total = sum(odds)
    return [value / total for value in odds]
