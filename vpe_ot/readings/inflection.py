"""Word forms, from LemmInflect. It is imported when first needed, because that takes a while."""

from functools import lru_cache

from vpe_ot.lexicon import BE, DO, HAVE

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


@lru_cache(maxsize=1 << 12)
def inflect(word: str, tag: str, wanted: str) -> str:
    """The lower-case verb `word`, which has the Penn tag `tag`, in the form `wanted`."""
    if tag == wanted or (word not in BE and tag in ("VB", "VBP") and wanted in ("VB", "VBP")):
        return word
    from lemminflect import getInflection

    prefix, hyphen, verb = word.rpartition("-")
    base = lemma(verb, tag)
    forms: tuple[str, ...] = (base,) if wanted == "VB" else getInflection(base, wanted)
    return prefix + hyphen + (verb if verb in forms or not forms else forms[0])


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
