"""The comparison that a gap may stand in: *[much more] time [than] Bo did*."""

from typing import NamedTuple

from vpe_ot.candidates.clause import Clause
from vpe_ot.candidates.passage import Passage
from vpe_ot.lexicon import DEGREE_WORDS, word_set

_UNITS = word_set("lot little bit times percent %")
_INTENSIFIERS = (
    DEGREE_WORDS
    | _UNITS
    | word_set("any no just nearly almost twice half slightly somewhat significantly considerably")
)
_COMPARATIVES = word_set("more less rather differently")


class Comparison(NamedTuple):
    """Positions of the *than* or *as*, and of the word that it answers: *faster*, *more*, *as*.

    A plain *as* clause has no `degree`. `measure` holds the words that express only the degree.
    """

    marker: int
    degree: int | None = None
    measure: range = range(0)


def find_comparison(clause: Clause) -> Comparison | None:
    passage, marker = clause.passage, _marker(clause)
    if marker is None:
        return None
    earlier = range(marker - 1, passage.root(marker).start - 1, -1)
    degree = next((position for position in earlier if _answers(passage, marker, position)), None)
    if degree is None:
        return Comparison(marker)
    start, end = degree, degree + (passage.word(degree) in DEGREE_WORDS)
    while passage.word(start - 1) in _INTENSIFIERS:
        start -= 1
    if passage.word(start) in _UNITS and start and passage.tokens[start - 1].tag in ("CD", "DT"):
        start -= 1
    if passage.words(degree, degree + 2) in (["as", "much"], ["as", "many"], ["so", "much"]):
        end += 1
    return Comparison(marker, degree, range(start, end))


def _marker(clause: Clause) -> int | None:
    passage = clause.passage
    if clause.introducer in ("than", "as"):
        words = passage.words(0, clause.predicate.start)
        return len(words) - 1 - words[::-1].index(clause.introducer)
    for node in clause.predicate.ancestors():
        if node.label in ("SBAR", "PP") and passage.word(node.start) in ("than", "as"):
            return node.start
    return None


def _answers(passage: Passage, marker: int, position: int) -> bool:
    token, following = passage.tokens[position : position + 2]
    if passage.word(marker) == "than":
        return token.tag in ("JJR", "RBR") or token.lower in _COMPARATIVES
    graded = following.tag in ("JJ", "RB", "VBN", "VBG") or following.lower in DEGREE_WORDS
    return token.lower in ("same", "such") or (
        token.lower in ("as", "so") and token.tag == "RB" and graded
    )
