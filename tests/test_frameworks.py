"""The candidates of a case, and the paper's frameworks on them."""

from importlib.metadata import entry_points

import pytest
from conftest import ROOT
from markup import labelled

from vpe_ot.candidates.parts import pieces, shape
from vpe_ot.resolvers import Paper
from vpe_ot.rules.framework import row
from vpe_ot.rules.grammar import EMBEDDED, load_grammar
from vpe_ot.rules.registry import GROUP, for_learning

PAPER = [each for each in for_learning() if each.paper]


def test_every_file_is_registered_and_in_the_embedded_grammar():
    files = {path.stem for path in (ROOT / "frameworks").glob("[a-z]*.py")}
    assert files == set(entry_points(group=GROUP).names) == set(load_grammar(EMBEDDED).frameworks)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Ann has tried to [sing], but Bo {has} not.", [("sing", "VP"), ("tried", "VP")]),
        (
            "Ann is [a nurse]. She is tired and he is in bed. Bo {is} not.",
            [("bed", "PP"), ("tired", "ADJP"), ("nurse", "NP")],
        ),
        ("She smiled. If you {can}, [call me].", [("smiled", "VP"), ("call", "VP")]),
        ("Is she [happy]? I think she {is}.", [("think", "VP"), ("happy", "ADJP")]),
    ],
)
def test_candidates_come_nearest_first(marked, expected):
    case = labelled(marked).case
    assert [(candidate.token.text, candidate.category) for candidate in case.candidates] == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "Ann [left], but Bo {did} not.",
            [
                "A coordinating conjunction",
                "before the trigger in the same sentence",
                "in the same sentence",
                "2-10 words",
            ],
        ),
        (
            "Ann [left]. Bo {did} not.",
            ["No phrase", "before the trigger in an earlier sentence", "1 sentence back", "1 word"],
        ),
        (
            "She [ran] as fast as she {could}.",
            ["No phrase", "around the trigger", "in the same sentence", "0 words"],
        ),
        (
            "If you {can}, [call me].",
            [
                "No phrase",
                "after the trigger in the same sentence",
                "in the same sentence",
                "0 words",
            ],
        ),
    ],
)
def test_the_papers_selection_frameworks(marked, expected):
    _, case, _, candidate = labelled(marked)
    assert [rule.value for rule in sorted(row(PAPER, case, candidate))] == expected


@pytest.mark.parametrize(
    "marked",
    [
        "Spending will not [rise in the sixties]. I am sure that it {will}.",
        "Spending will not [rise] in the sixties. It {will} in the seventies.",
        "She [ran] as fast as she {could}.",
    ],
)
def test_the_papers_form_rule(marked):
    _, case, label, candidate = labelled(marked)
    paper = Paper(PAPER, [], [])
    assert (
        pieces(case, shape(case, candidate, lambda part: paper.keeps(case, part)))
        == label.antecedent
    )
