"""Decide which sites are triggers, and of which kind."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from vpe_ot.encoder import MODELS, Floats, load_encoder
from vpe_ot.lexicon import AUXILIARY_CLASSES, DO, auxiliary_class
from vpe_ot.records import KINDS, Kind, Span
from vpe_ot.text.sentences import Sentence
from vpe_ot.text.words import Word, is_attached, split_words
from vpe_ot.threads import in_threads
from vpe_ot.triggers.gate import Gate
from vpe_ot.triggers.lookalikes import is_lookalike

WORDS_BEFORE, WORDS_AFTER = 18, 8
MIN_PROBABILITY = 0.5

_ANAPHORS = (
    ("so",),
    ("likewise",),
    ("the", "same", "thing"),
    ("the", "same"),
    ("the", "opposite"),
)
TRIGGER_CLASSES = (*AUXILIARY_CLASSES, "so")


class Trigger(NamedTuple):
    """`confidence` is the probability that this is a trigger."""

    span: Span
    kind: Kind
    confidence: float = 1.0


@cache
def load_gate() -> Gate:
    return Gate.load(MODELS / "gate.json")


def context(length: int, site: int) -> range:
    """The words of a sentence that the encoder reads to judge one site."""
    return range(max(site - WORDS_BEFORE, 0), min(site + WORDS_AFTER + 1, length))


def find_triggers(text: str, sentences: Iterable[Sentence]) -> Iterator[Trigger]:
    """The triggers of a text, in order."""
    gate = load_gate()
    sites = [
        (words, site)
        for words, *_ in sentences
        for site in gate.passing(words)
        if not is_lookalike(words, site)
    ]
    taken = 0
    for (words, site), kinds in zip(
        sites, in_threads(lambda at: _kind_probabilities(*at), sites), strict=True
    ):
        confidence = 1 - float(kinds[0])
        if confidence >= MIN_PROBABILITY:
            kind = _best_kind(kinds, has_anaphor=_anaphor(words, site) is not None)
            span = _written_span(text, words, site, kind)
            if span.start >= taken:
                taken = span.end
                yield Trigger(span, kind, confidence)


def given_trigger(text: str, words: Sequence[Word], span: Span, kind: Kind | None) -> Trigger:
    """A trigger that the user has marked in a sentence. The *did* of *did so* takes in its *so*."""
    site = site_of(words, span)
    anaphor = _anaphor(words, site)
    if (
        kind is None
        and anaphor
        and span.end >= words[anaphor[-1]].end
        and span.start <= words[anaphor[0]].start
    ):
        kind = "so"
    kind = kind or _best_kind(_kind_probabilities(words, site), has_anaphor=anaphor is not None)
    if kind == "so" and anaphor:
        whole = _written_span(text, words, site, kind)
        span = Span.of(text, min(span.start, whole.start), max(span.end, whole.end))
    return Trigger(span, kind)


def site_of(words: Sequence[Word], span: Span) -> int:
    """The position of a trigger's auxiliary: the last one in its span, or else its first word."""
    inside = [index for index, word in enumerate(words) if span.overlaps(word.start, word.end)]
    return next(
        (index for index in reversed(inside) if auxiliary_class(words[index].lower)), inside[0]
    )


def trigger_class(trigger: Span, kind: Kind | None) -> str:
    """One of the six classes of Bos and Spenader (2011)."""
    classes = [auxiliary_class(word.lower) for word in reversed(split_words(trigger.text))]
    return "so" if kind == "so" else next(filter(None, classes), "modal")


def _kind_probabilities(words: Sequence[Word], site: int) -> Floats:
    near = context(len(words), site)
    kinds = load_encoder(MODELS)([words[index].text for index in near], parse=False).kinds
    row: Floats = kinds[site - near.start]
    return row


def _best_kind(probabilities: Floats, *, has_anaphor: bool) -> Kind:
    allowed = [kind for kind in KINDS if kind != "so" or has_anaphor]
    return max(allowed, key=lambda kind: float(probabilities[1 + KINDS.index(kind)]))


def _anaphor(words: Sequence[Word], site: int) -> range | None:
    """The words of *do so*, *so doing*, *do the same* and the like, if the site is their *do*."""
    if words[site].lower not in DO:
        return None
    following = tuple(word.lower for word in words[site + 1 : site + 4])
    for anaphor in _ANAPHORS:
        if following[: len(anaphor)] == anaphor:
            return range(site, site + 1 + len(anaphor))
    if site and (words[site - 1].lower, words[site].lower) == ("so", "doing"):
        return range(site - 1, site + 1)
    return None


def _written_span(text: str, words: Sequence[Word], site: int, kind: Kind) -> Span:
    if kind == "so" and (anaphor := _anaphor(words, site)):
        return Span.of(text, words[anaphor[0]].start, words[anaphor[-1]].end)
    first = last = site
    while first and is_attached(text, words[first], words[first - 1]):
        first -= 1
    while last + 1 < len(words) and is_attached(text, words[last + 1], words[last]):
        last += 1
    return Span.of(text, words[first].start, words[last].end)
