from vpe_ot import Case, Part, form_framework
from vpe_ot.lexicon import word_set

LOOSE = word_set(
    "too also either yet then now again already still soon anyway though however perhaps indeed "
    "certainly really just even only always usually often sometimes ever here"
)


@form_framework("The phrase is {value}")
def adverb(case: Case, part: Part) -> str | None:
    """Adverbs of time and focus belong to their own clause, and those of manner to the action."""
    if part.node.label not in ("ADVP", "RB") or part.place == "degree":
        return None
    side = "before" if part.place == "left" else "after"
    if part.words[-1] in LOOSE:
        return f"an adverb of time or focus, {side} the head"
    sort = "manner" if part.words[-1].endswith("ly") else "another sort"
    return f"an adverb of {sort}, {side} the head"
