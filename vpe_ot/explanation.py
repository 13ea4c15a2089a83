"""Why a resolver decided as it did, as plain data for the terminal and for export."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from vpe_ot.candidates.parts import Part, shape
from vpe_ot.pipeline import Decision
from vpe_ot.resolvers import GrammarResolver
from vpe_ot.rules.framework import Row, row


class Judged(NamedTuple):
    """A part of the winner, the form rules that hold for it, and whether it was kept."""

    text: str
    row: Row
    kept: bool


class Explanation(NamedTuple):
    """`candidates` are the phrases, nearest first, and `rows` the rules that hold for each."""

    sentence: str
    candidates: Sequence[str]
    rows: Sequence[Row]
    winner: int
    parts: Sequence[Judged]


def explain(decision: Decision, resolver: GrammarResolver) -> Explanation | None:
    """None for a gap that was given no antecedent."""
    _, case, chosen = decision
    if chosen is None:
        return None
    parts = []

    def keeps(part: Part) -> bool:
        parts.append(
            Judged(part.span.text, row(resolver.frameworks, case, part), resolver.keeps(case, part))
        )
        return parts[-1].kept

    shape(case, chosen, keeps)
    root = case.passage.root(case.site)
    return Explanation(
        case.passage.span(root.start, root.end).text,
        [candidate.span.text for candidate in case.candidates],
        [row(resolver.frameworks, case, candidate) for candidate in case.candidates],
        chosen.recency,
        parts,
    )


def letter(index: int) -> str:
    """a, b, ... z, a2, b2: how a tableau names its candidates."""
    lap, place = divmod(index, len(ascii_lowercase))
    return ascii_lowercase[place] + (str(lap + 1) if lap else "")
