"""Which words are quoted, and by which quotation."""

from collections.abc import Iterable, Iterator

from vpe_ot.text.sentences import Sentence
from vpe_ot.text.words import QUOTE, Word

_SINGLE = ("'", "‘", "’", "`")


def quotations(text: str, sentences: Iterable[Sentence]) -> Iterator[int | None]:
    """For each word, the offset at which its outermost quotation opens, or None in narration."""
    paragraph = None
    opened: list[Word] = []
    for sentence in sentences:
        if sentence.paragraph != paragraph:
            paragraph, opened = sentence.paragraph, []
        for word in sentence.words:
            is_mark = word.text == QUOTE
            opens = is_mark and _opens(text, word, bool(opened))
            if opens:
                opened.append(word)
            yield opened[0].start if opened else None
            if is_mark and not opens:
                single = text[word.start : word.end] in _SINGLE
                alike = [
                    mark for mark in opened if (text[mark.start : mark.end] in _SINGLE) == single
                ]
                if alike:
                    del opened[opened.index(alike[-1]) :]


def _opens(text: str, mark: Word, inside: bool) -> bool:
    written = text[mark.start : mark.end]
    if written in ("“", "‘", "«", "„", "``", "”", "’", "»"):
        return written not in "”’»"
    before = text[max(mark.start - 1, 0) : mark.start].strip().strip("([_*")
    after = text[mark.end : mark.end + 1].strip()
    if bool(before) == bool(after):  # spacing does not tell
        return not inside
    return bool(after)
