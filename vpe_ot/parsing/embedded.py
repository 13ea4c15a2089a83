"""The parser that ships in the wheel."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vpe_ot.encoder import MODELS, Labels, Probabilities, all_spans, load_encoder
from vpe_ot.parsing.parser import Parse
from vpe_ot.parsing.tree import Bracket
from vpe_ot.text.sentences import Sentence, split_sentences

MIN_PROBABILITY = 0.3
CHAIN = "+"
"""Joins the labels of phrases over the same words, outermost first: `S+VP`."""


@dataclass(frozen=True)
class EmbeddedParser:
    folder: Path = MODELS
    name: str = "embedded"

    def split(self, text: str) -> list[Sentence]:
        return split_sentences(text)

    def parse(self, words: Sequence[str]) -> Parse:
        encoder = load_encoder(self.folder)
        return decode(encoder(words, parse=True), encoder.labels)


def decode(probabilities: Probabilities, labels: Labels) -> Parse:
    """Take the likely phrases, surest first, and pass over any that crosses one already taken."""
    spans = all_spans(len(probabilities.tags))
    is_phrase = 1 - probabilities.phrases[:, 0]
    likely = np.flatnonzero(is_phrase > MIN_PROBABILITY)
    likely = likely[np.argsort(-is_phrase[likely], kind="stable")]
    chains = 1 + probabilities.phrases[likely, 1:].argmax(axis=1)
    brackets: list[Bracket] = []
    for (start, end), chain in zip(spans[likely].tolist(), chains.tolist(), strict=True):
        if not any(start < a < end < b or a < start < b < end for a, b, _ in brackets):
            brackets += [Bracket(start, end, label) for label in labels.phrases[chain].split(CHAIN)]
    return Parse([labels.tags[tag] for tag in probabilities.tags.argmax(axis=1)], brackets)
