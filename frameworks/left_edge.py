from vpe_ot import Case, Part, form_framework
from vpe_ot.lexicon import auxiliary_class


@form_framework("On the left stands {value}")
def left_edge(case: Case, part: Part) -> str | None:
    """An auxiliary is needed only where the trigger does not supply it: *can* needs *be*."""
    if part.place != "left":
        return None
    word = part.words[-1]
    if part.start not in part.candidate.clause.auxiliaries:
        return "an adverb in -ly" if word.endswith("ly") else "a short adverb"
    if word == "being":
        return "being"
    supplied = case.trigger_class in ("be", "do", "so", auxiliary_class(word))
    return f"{auxiliary_class(word)}, which the trigger {'replaces' if supplied else 'lacks'}"
