"""A reading in the making: the antecedent's words, which each step may change or drop."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vpe_ot.candidates.case import Candidate, Case
from vpe_ot.candidates.clause import Clause
from vpe_ot.candidates.passage import Token
from vpe_ot.lexicon import FILLERS
from vpe_ot.text.words import QUOTE, is_attached


class Item(NamedTuple):
    """One word as it will be written. A word that the reading adds has no `position`."""

    text: str
    position: int | None = None
    space_before: bool = True


Draft = list[Item]


@dataclass(frozen=True)
class Source:
    """The antecedent that a reading is made from: a candidate, and the positions that were kept."""

    case: Case
    candidate: Candidate
    positions: Sequence[int]

    @property
    def head(self) -> int:
        return self.candidate.head

    @property
    def clause(self) -> Clause:
        return self.candidate.clause

    def token(self, position: int) -> Token:
        return self.case.passage.tokens[position]

    def word(self, item: Item) -> str:
        """What an item was in the text, in plain lower case."""
        return "" if item.position is None else self.token(item.position).lower

    def tag(self, item: Item) -> str:
        return "" if item.position is None else self.token(item.position).tag

    def is_local(self, item: Item) -> bool:
        """Whether an item is outside every finite clause that the antecedent holds."""
        above = () if item.position is None else self.token(item.position).node.ancestors()
        return all(node.covers(self.head) for node in above if node.label == "SBAR")


def copy(case: Case, positions: Sequence[int]) -> Draft:
    """The words as written, less line breaks, hesitations, an opening capital and lone marks."""
    passage = case.passage
    words = [passage.word(position) for position in positions]
    unpaired = {QUOTE} if words.count(QUOTE) % 2 else set()
    unpaired |= {"(", ")"} if words.count("(") != words.count(")") else set()
    draft: Draft = []
    for position in positions:
        token, previous = passage.tokens[position], passage.tokens[position - 1]
        hesitates = token.lower == "," and not FILLERS.isdisjoint(
            passage.words(position - 1, position + 2)
        )
        if token.lower in unpaired or hesitates or token.lower in FILLERS:
            continue
        text = passage.text[token.start : token.end]
        follows = bool(draft) and draft[-1].position == position - 1
        if not follows and position and is_attached(passage.text, token, previous):
            text = {"'s": "is", "'m": "am", "'re": "are", "'ve": "have"}.get(
                token.lower, token.text
            )
        if _opens_sentence(case, position) and not token.tag.startswith("NNP") and text != "I":
            text = text.lower() if text[1:] == text[1:].lower() else text
        spaced = any(map(str.isspace, passage.text[previous.end : token.start]))
        draft.append(Item(text, position, spaced or not (follows or token.lower in (",", ";"))))
    return draft


def render(draft: Draft) -> str:
    return "".join(" " * item.space_before + item.text for item in draft).lstrip()


def replaced(item: Item, text: str) -> Item:
    """Another word in an item's place. It stands apart, even where the old one was a clitic."""
    return item._replace(text=text, space_before=item.space_before or not item.text[0].isalnum())


def _opens_sentence(case: Case, position: int) -> bool:
    tokens = case.passage.tokens
    before = tokens[case.passage.root(position).start : position]
    return all(token.is_punctuation for token in before) or before[-1].lower in (QUOTE, ":", "—")
