"""The resolvers. Each chooses a candidate, and then judges its parts one by one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from vpe_ot.candidates.case import Candidate, Case
from vpe_ot.candidates.parts import Part
from vpe_ot.rules.filter import Constraint, harmony, probabilities, winner
from vpe_ot.rules.framework import Framework, RuleName, row
from vpe_ot.rules.grammar import Grammar
from vpe_ot.rules.tableaux import KEEP, form_rows


class Choice(NamedTuple):
    """A strict ranking has a winner but no `probability`."""

    candidate: Candidate
    probability: float | None = None


class Resolver(Protocol):
    def choose(self, case: Case) -> Choice:
        """The antecedent among the case's candidates, of which there is at least one."""

    def keeps(self, case: Case, part: Part) -> bool:
        """Whether a part of the chosen candidate belongs to the antecedent."""


class Recency:
    """The baseline: the nearest candidate, with its whole phrase."""

    def choose(self, case: Case) -> Choice:
        return Choice(case.candidates[0])

    def keeps(self, case: Case, part: Part) -> bool:
        return part.place not in ("left", "outer")


@dataclass(frozen=True)
class Strict:
    """The filter of Optimality Theory, over one ranking for selection and one for form."""

    frameworks: Sequence[Framework]
    selection: Sequence[Constraint]
    form: Sequence[Constraint]

    def choose(self, case: Case) -> Choice:
        rows = [row(self.frameworks, case, candidate) for candidate in case.candidates]
        return Choice(case.candidates[winner(self.selection, rows)])

    def keeps(self, case: Case, part: Part) -> bool:
        return winner(self.form, form_rows(self.frameworks, case, part)) == KEEP


class Paper(Strict):
    """Smith and Rauchas as published: form is fixed, not learned."""

    def keeps(self, case: Case, part: Part) -> bool:
        return not row(self.frameworks, case, part)


@dataclass(frozen=True)
class Weighted:
    """A maximum-entropy harmonic grammar."""

    frameworks: Sequence[Framework]
    weights: Mapping[RuleName, float]

    def choose(self, case: Case) -> Choice:
        shares = probabilities([self.harmony(case, candidate) for candidate in case.candidates])
        return Choice(case.candidates[shares.index(max(shares))], max(shares))

    def keeps(self, case: Case, part: Part) -> bool:
        return self.harmony(case, part) >= 0

    @property
    def selection(self) -> list[Constraint]:
        """The selection rules as constraints, heaviest first: a negative weight means "avoid"."""
        names = {each.name for each in self.frameworks if each.task == "selection"}
        rules = [
            rule for rule, weight in self.weights.items() if weight and rule.framework in names
        ]
        rules.sort(key=lambda rule: -abs(self.weights[rule]))
        return [Constraint(rule, self.weights[rule] > 0) for rule in rules]

    def harmony(self, case: Case, subject: Candidate | Part) -> float:
        return harmony(self.weights, row(self.frameworks, case, subject))


GrammarResolver = Strict | Weighted


def from_grammar(name: str, grammar: Grammar, frameworks: Sequence[Framework]) -> GrammarResolver:
    if name == "weighted":
        return Weighted(frameworks, {rule.name: rule.weight for rule in grammar.rules})
    if name == "ranked":
        selection, form = grammar.ranking("selection"), grammar.ranking("form")
        return Strict(frameworks, [*map(Constraint.of, selection)], [*map(Constraint.of, form)])
    published = [each for each in frameworks if each.paper]
    return Paper(published, [Constraint(rule.name) for rule in grammar.paper_ranking()], [])
