from vpe_ot import Candidate, Case, framework


@framework("The antecedent {value}")
def complement(case: Case, candidate: Candidate) -> list[str]:
    """In *tried to leave*, either verb may be meant. A trigger that is governed alike decides."""
    values = [
        f"takes {'a finite' if other.clause.is_finite else 'a non-finite'} clause"
        for other in case.candidates
        if other.clause.governor == candidate.head and other.clause.role != "adverbial"
    ]
    ours, theirs = case.clause.governor, candidate.clause.governor
    if (
        ours is not None
        and theirs not in (None, ours)
        and case.passage.word(ours)[:4] == case.passage.word(theirs or 0)[:4]
    ):
        values.append("is governed by the word that governs the trigger")
    if (
        ours is not None
        and ours != candidate.head
        and case.passage.word(ours) == candidate.token.lower
    ):
        values.append("repeats the word that governs the trigger")
    return values
