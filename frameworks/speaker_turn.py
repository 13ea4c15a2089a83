from vpe_ot import Candidate, Case, framework


@framework("The antecedent is {value}")
def speaker_turn(case: Case, candidate: Candidate) -> str | None:
    """A reply looks to the end of the turn before it."""
    if case.turns_back(candidate.head) > 1:
        return "two or more turns back"
    if case.turns_back(candidate.head) == 0:
        return None
    last = next(
        other
        for other in case.candidates
        if other.token.paragraph == candidate.token.paragraph
        and (other.quotation is None) == (candidate.quotation is None)
    )
    final = last.token.sentence == candidate.token.sentence
    return f"{'in the last sentence of' if final else 'earlier in'} the turn before"
