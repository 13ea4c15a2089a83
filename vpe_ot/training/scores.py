"""Score a parser against a treebank, by the conventions of EVALB."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from vpe_ot.lexicon import word_set
from vpe_ot.parsing.parser import Parse

_PUNCTUATION = word_set(", : . `` ''")


def parser_scores(pairs: Iterable[tuple[Parse, Parse]]) -> dict[str, float]:
    """Percentages for (gold, predicted) parses. Punctuation is ignored, and PRT equals ADVP."""
    counts: Counter[str] = Counter()
    for gold, predicted in pairs:
        positions = [0, *accumulate(tag not in _PUNCTUATION for tag in gold.tags)]
        wanted, found = _brackets(gold, positions), _brackets(predicted, positions)
        for name, brackets in (("both", wanted + found), ("shared", wanted & found)):
            counts[name] += brackets.total()
            counts[f"{name} VP"] += sum(n for (_, _, label), n in brackets.items() if label == "VP")
        counts["words"] += len(gold.tags)
        counts["tags"] += sum(a == b for a, b in zip(gold.tags, predicted.tags, strict=True))
    return {
        "tag accuracy": 100 * counts["tags"] / counts["words"],
        "bracket F1": 200 * counts["shared"] / counts["both"],
        "verb phrase F1": 200 * counts["shared VP"] / counts["both VP"],
    }


def _brackets(parse: Parse, positions: list[int]) -> Counter[tuple[int, int, str]]:
    return Counter(
        (positions[start], positions[end], "ADVP" if label == "PRT" else label)
        for start, end, label in parse.brackets
        if positions[start] < positions[end]
    )
