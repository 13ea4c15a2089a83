"""Word forms, from LemmInflect. It is imported when first needed, because that takes a while."""

import re
from functools import lru_cache

from vpe_ot.lexicon import auxiliary_class, word_set

# The dictionary cannot tell these from other verbs' base forms; the tag can.
_PASTS = {
    "saw": "see",
    "found": "find",
    "fell": "fall",
    "lay": "lie",
    "felt": "feel",
    "bore": "bear",
    "wound": "wind",
    "ground": "grind",
    "bound": "bind",
}
_POSITIVES = {
    "better": ("good", "well"),
    "worse": ("bad", "badly"),
    "further": ("far", "far"),
    "farther": ("far", "far"),
}
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![mn])|u[st][aeiu]|eu|one\b)[aeiou]|hono|honest|hour|heir", re.I
)
# The dictionary's first form is not the usual one.
_USUAL = {("wake", "VBN"): "woken", ("bear", "VBN"): "borne", ("lie", "VBD"): "lied"}
_RECLINED = {"VBD": "lay", "VBN": "lain"}
_RECLINING = word_set("down still low awake asleep there here in on at beside under idle flat")


@lru_cache(maxsize=1 << 12)
def inflect(word: str, tag: str, wanted: str, following: str = "") -> str:
    """The lower-case verb `word`, which has the Penn tag `tag`, in the form `wanted`.

    The `following` word tells the two verbs *lie* apart.
    """
    if tag == wanted or (tag in ("VB", "VBP") and wanted == "VB"):
        return word
    from lemminflect import getInflection

    prefix, hyphen, verb = word.rpartition("-")
    base = lemma(verb, tag)
    if (
        base == "lie"
        and wanted in _RECLINED
        and (verb in ("lay", "lain") or following in _RECLINING)
    ):
        return _RECLINED[wanted]
    forms: tuple[str, ...] = (base,) if wanted == "VB" else getInflection(base, wanted)
    usual = verb if verb in forms or not forms else _USUAL.get((base, wanted), forms[0])
    return prefix + hyphen + usual


def lemma(verb: str, tag: str) -> str:
    if (base := auxiliary_class(verb)) in ("be", "have", "do"):
        return base
    if tag in ("VBD", "VBN") and verb in _PASTS:
        return _PASTS[verb]
    from lemminflect import getLemma

    lemmas: tuple[str, ...] = getLemma(verb, "VERB")
    return verb if not lemmas or (tag in ("VB", "VBP") and verb in lemmas) else lemmas[0]


def positive(word: str, tag: str) -> str:
    """*older* without its degree."""
    if irregular := _POSITIVES.get(word):
        adjective, adverb = irregular
        return adverb if tag == "RBR" else adjective
    from lemminflect import getLemma

    return _first(getLemma(word, "ADJ"), word)


def noun_form(word: str, plural: bool) -> str:
    from lemminflect import getInflection, getLemma

    return _first(getInflection(word, "NNS") if plural else getLemma(word, "NOUN"), word)


def article(word: str) -> str:
    return "an" if _VOWEL_SOUND.match(word) else "a"


def _first(forms: tuple[str, ...], default: str) -> str:
    return forms[0] if forms else default
