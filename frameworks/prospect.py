from vpe_ot import Candidate, Case, framework
from vpe_ot.lexicon import word_set

INTENDING = word_set(
    "want wants wanted promise promised plan plans planned hope hopes hoped try tries tried trying "
    "decide decided intend intends intended agree agreed threaten threatened ask asks asked tell "
    "tells told order ordered expect expects expected mean meant refuse refused urge urged beg "
    "begged offer offered going supposed wish wished vow vowed invite invited bade need needs "
    "needed"
)


@framework("The antecedent {value}")
def prospect(case: Case, candidate: Candidate) -> list[str]:
    """What was wanted, ordered or foreseen is left open, and the gap says how it turned out."""
    clause = candidate.clause
    auxiliaries = set(clause.auxiliary_words)
    outcome = (
        "an outcome"
        if case.clause.role == "main" and case.trigger_class in ("do", "so", "have")
        else "any other gap"
    )
    if "to" in auxiliaries and clause.governing_word in INTENDING:
        return ["was intended", f"was intended, before {outcome}"]
    if candidate.token.lower in INTENDING and any(
        other.clause.governor == candidate.head for other in case.candidates
    ):
        return [f"is the intending, before {outcome}"]
    if auxiliaries & {"would", "will", "'ll", "'d", "should", "might", "could"}:
        return [f"was foreseen, before {outcome}"]
    return []
