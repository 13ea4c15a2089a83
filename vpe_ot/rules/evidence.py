"""The cases of a corpus that speak for and against a rule."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vpe_ot.records import Span
from vpe_ot.rules.framework import Framework, RuleName
from vpe_ot.rules.tableaux import Labelled, labelled_parts


class Sighting(NamedTuple):
    """A phrase that the rule describes, and whether it is, or is in, the labelled antecedent."""

    labelled: Labelled
    phrase: Span
    is_right: bool


def evidence(framework: Framework, rule: RuleName, cases: Iterable[Labelled]) -> Iterator[Sighting]:
    """A case speaks against a selection rule if the rule holds for wrong candidates only."""
    for labelled in cases:
        _, case, label, right = labelled
        if right is None:
            continue
        if framework.task == "form":
            for part, kept in labelled_parts(case, right, label).items():
                if rule in framework.rules(case, part):
                    yield Sighting(labelled, part.span, kept)
        elif holders := [each for each in case.candidates if rule in framework.rules(case, each)]:
            yield Sighting(
                labelled, (right if right in holders else holders[0]).span, right in holders
            )
