"""Word forms, from LemmInflect. It is imported when first needed, because that takes a while."""

from functools import lru_cache

from vpe_ot.lexicon import BE, DO, HAVE, word_set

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
_POSITIVES = {"better": "good", "worse": "bad", "further": "far", "farther": "far"}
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
    for base, forms in (("be", BE), ("have", HAVE), ("do", DO)):
        if verb in forms:
            return base
    if tag in ("VBD", "VBN") and verb in _PASTS:
        return _PASTS[verb]
    from lemminflect import getLemma

    lemmas: tuple[str, ...] = getLemma(verb, "VERB")
    return verb if not lemmas or (tag in ("VB", "VBP") and verb in lemmas) else lemmas[0]


def positive(word: str, tag: str) -> str:
    """*older* without its degree."""
    if word in _POSITIVES:
        return (
            {"good": "well", "bad": "badly"}.get(_POSITIVES[word], "far")
            if tag == "RBR"
            else _POSITIVES[word]
        )
    from lemminflect import getLemma

    lemmas: tuple[str, ...] = getLemma(word, "ADJ")
    return lemmas[0] if lemmas else word
