from vpe_ot import Candidate, Case, framework
from vpe_ot.lexicon import auxiliary_class


@framework("Trigger and antecedent have {value}")
def auxiliary_match(case: Case, candidate: Candidate) -> list[str]:
    """The gap tends to repeat the antecedent's auxiliary: *can ... can*, *was ... was*."""
    words = candidate.clause.auxiliary_words
    nearest = auxiliary_class(words[-1]) if words else "none"
    values = [f"the auxiliaries {case.trigger_class} and {nearest}"]
    if case.token.lower in words:
        values.append("the same auxiliary word")
    if case.trigger_class in map(auxiliary_class, words):
        values.append("auxiliaries of one class")
    return values
