"""Learn a grammar: give each rule its confidence, its rank and its weight."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from vpe_ot.rules.confidence import confidences, support
from vpe_ot.rules.framework import Framework, Task
from vpe_ot.rules.grammar import FrameworkEntry, Grammar, Rule, by_confidence
from vpe_ot.rules.matrix import Matrix
from vpe_ot.rules.ranking import learn_ranking
from vpe_ot.rules.tableaux import Labelled, Tableau, form_tableaux, selection_tableau
from vpe_ot.rules.weights import learn_weights

MIN_SIGHTINGS = 3
"""A rule that no right candidate generates is kept only if this many wrong ones do."""


class Settings(NamedTuple):
    """The ranking gives a label `label_share` of the credit. The weights share out the rest."""

    prior_variance: float
    caution: float
    label_share: float


# Chosen by cross-validation. Selection rules have many exceptions, which a ranking would fit if it
# took each label at its word. Form rules have few.
SETTINGS = {"selection": Settings(0.4, 1.0, 0.3), "form": Settings(2.0, 0.3, 1.0)}


def learn(
    cases: Iterable[Labelled],
    frameworks: Sequence[Framework],
    corpora: Sequence[str] = (),
    parser: str = "",
) -> Grammar:
    selection, form = [], []
    for _, case, label, right in cases:
        if right:
            selection.append(selection_tableau(frameworks, case, right))
            form += form_tableaux(frameworks, case, right, label)
    return Grammar(
        corpora=tuple(corpora),
        cases=len(selection),
        parser=parser,
        frameworks={
            each.name: FrameworkEntry(each.task, each.sentence, each.paper) for each in frameworks
        },
        rules=(*learn_rules(selection, "selection"), *learn_rules(form, "form")),
    )


def learn_rules(tableaux: Sequence[Tableau], task: Task) -> list[Rule]:
    supports = support(tableaux)
    sightings = Counter(rule for tableau in tableaux for row in tableau.rows for rule in row)
    names = sorted(
        rule for rule, count in sightings.items() if supports[rule] or count >= MIN_SIGHTINGS
    )
    if not names:
        return []
    if task == "selection":
        confidence = confidences(tableaux)
    else:  # a form rule is attempted only on the parts that it describes
        confidence = {name: supports[name] / sightings[name] for name in names}
    matrix = Matrix(tableaux, names)
    variance, caution, label_share = SETTINGS[task]
    weights = learn_weights(matrix, variance)
    credit = (1 - label_share) * np.exp(-matrix.surprise(np.array([*weights.values()])))
    credit[matrix.right] += label_share
    rules = {
        name: Rule(*name, supports[name], round(confidence.get(name, 0.0), 6), weights[name])
        for name in names
    }
    for rank, ((name, prefer), helps, hurts) in enumerate(
        learn_ranking(matrix, credit, caution), 1
    ):
        rules[name] = replace(rules[name], rank=rank, prefer=prefer, helps=helps, hurts=hurts)
    return by_confidence(rules.values())
