"""What the engine asks of a parser."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from vpe_ot.parsing.tree import Bracket
from vpe_ot.text.sentences import Sentence


class Parse(NamedTuple):
    """A tag for each word, and the phrases, outer before inner where two span the same words."""

    tags: Sequence[str]
    brackets: Sequence[Bracket]


class Parser(Protocol):
    @property
    def name(self) -> str:
        """How grammars and scores name this parser."""

    def split(self, text: str) -> list[Sentence]:
        """The sentences and words of a text, split as this parser expects them."""

    def parse(self, words: Sequence[str]) -> Parse:
        """The parse of one sentence."""
