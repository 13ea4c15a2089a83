from vpe_ot import Candidate, Case, framework


@framework("The antecedent is {value}")
def coordination(case: Case, candidate: Candidate) -> list[str]:
    """An antecedent that starts at the first conjunct can take in the others."""
    conjuncts = [other for other in case.candidates if other.clause.node is candidate.clause.node]
    if len(conjuncts) == 1:
        return []
    first = min(conjuncts, key=lambda conjunct: conjunct.head)
    place = "the first" if candidate is first else "a later"
    words = case.passage.words(first.head, max(conjunct.head for conjunct in conjuncts))
    if len(words) <= 3:
        return [f"{place} verb of a close pair, as in sign and date"]
    joint = "but" if "but" in words else "a comma" if "," in words else "and"
    return [f"{place} conjunct, joined by {joint}"]
