"""Split text into paragraphs, speaker turns and sentences.

A single line break ends nothing, so hard-wrapped text reads like unwrapped text. No decision looks
at capital letters, so text in one case splits like any other.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vpe_ot.lexicon import SAYING, SUBJECT_PRONOUNS, word_set
from vpe_ot.text.words import QUOTE, Word, split_words

MAX_WORDS = 120
"""A longer sentence is worked in pieces, so that it fits the encoder."""

_PARAGRAPH_BREAK = re.compile(r"(?:\r\n|\r(?!\n)|\n)\s*[\r\n]|[\f\u2029]")
_SPEAKER = re.compile(
    r"(?:\A|(?<=[\r\n]))[ \t*_]*(?:\[[\d: ]+\] *)?"
    r"(?P<name>[^\W\d_][\w.'’-]{0,20}(?: [\w.'’-]{1,20}){0,2})[*_]*:[*_]*[ \t\u00a0]+(?=[^\s\"“‘'])"
)
_STOPS = word_set(". ! ?")
_CLOSERS = _STOPS | word_set('" ) ] ... ..')
_TITLES = word_set("prof rev gen gov sen rep lt col sgt capt messrs mme mlle mt hon supt cf viz v")
_ABBREVIATIONS = word_set(
    "etc ltd bros dept sr ave blvd rd ft lb lbs oz fig figs sec vol pp ch approx al ed eds "
    "jan feb apr aug sept oct nov dec calif fla conn"
)
_MAY_END_SENTENCE = re.compile(r"(?!e\.g|i\.e)(?:[a-z]\.){2,}|(?:jr|inc|corp|co)\.")
_OPENERS = SUBJECT_PRONOUNS | word_set("the this but so nor neither if however")


class Sentence(NamedTuple):
    """`paragraph` counts paragraphs and speaker turns; `speaker` is the turn's `Name:` label."""

    words: tuple[Word, ...]
    paragraph: int = 0
    speaker: str | None = None

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end


def split_sentences(text: str) -> list[Sentence]:
    return [
        Sentence(tuple(piece), paragraph, speaker)
        for paragraph, (start, end, speaker) in enumerate(split_turns(text))
        for words in _sentences(split_words(text, start, end))
        for piece in pieces(words)
    ]


def split_turns(text: str) -> Iterator[tuple[int, int, str | None]]:
    """Paragraphs, cut at each `Name:` that opens a line and does not continue a wrapped one."""
    breaks = [offset for match in _PARAGRAPH_BREAK.finditer(text) for offset in match.span()]
    for first, last in zip([0, *breaks[1::2]], [*breaks[::2], len(text)], strict=True):
        paragraph = text[first:last]
        start, speaker = 0, None
        for label in _SPEAKER.finditer(paragraph):
            before = paragraph[start : label.start()].rstrip()
            names_someone = (
                not _OPENERS & set(label["name"].lower().split()) or label["name"] == "You"
            )
            if names_someone and (speaker or not before or before[-1] in ".!?"):
                yield first + start, first + label.start(), speaker
                start, speaker = label.end(), label["name"].lower()
        yield first + start, last, speaker


def _sentences(words: list[Word]) -> Iterator[list[Word]]:
    start = end = 0
    for index, word in enumerate(words):
        if index < end or word.lower[-1] not in ".!?" or not _is_stop(words, index):
            continue
        end = index + 1
        while end < len(words) and _closes(words, end):
            end += 1
        if not _continues(words, index, end):
            yield words[start:end]
            start = end
    if start < len(words):
        yield words[start:]


def _is_stop(words: list[Word], index: int) -> bool:
    word, previous = words[index].lower, words[index - 1].lower if index else ""
    following = words[index + 1].lower if index + 1 < len(words) else ""
    if word != ".":
        return word in _STOPS or (following in _OPENERS and bool(_MAY_END_SENTENCE.fullmatch(word)))
    if previous in _TITLES or (previous == "no" and following[:1].isdigit()):
        return False
    if previous in _ABBREVIATIONS or (
        len(previous) == 1 and previous.isalpha() and previous != "i"
    ):
        return following in _OPENERS or following == QUOTE
    return True


def _closes(words: list[Word], index: int) -> bool:
    """Whether the mark at `index`, after a stop, still belongs to the sentence that stopped."""
    mark = words[index]
    if mark.lower != QUOTE:
        return mark.lower in _CLOSERS
    space_after = index + 1 == len(words) or words[index + 1].start > mark.end
    return space_after or mark.start == words[index - 1].end


def _continues(words: list[Word], stop: int, end: int) -> bool:
    """Whether the sentence goes on after all, as in *"Why?" she asked*."""
    following = [word.lower for word in words[end : end + 3]]
    if following and following[0] in (",", ";", ":"):
        return True
    quoted = any(word.lower == QUOTE for word in words[max(stop - 1, 0) : end])
    return (
        quoted
        and words[stop].lower != "."
        and QUOTE not in following[:1]
        and bool(SAYING & set(following))
    )


def pieces(words: list[Word]) -> Iterator[list[Word]]:
    """An over-long sentence, cut at the strongest punctuation in the second half of each piece."""
    strength = {";": 3, ":": 2, "—": 2, ",": 1}
    start = 0
    while len(words) - start > MAX_WORDS:
        choices = range(start + MAX_WORDS // 2, start + MAX_WORDS)
        end = 1 + max(choices, key=lambda index: (strength.get(words[index].lower, 0), index))
        yield words[start:end]
        start = end
    yield words[start:]
