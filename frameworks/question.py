from vpe_ot import Candidate, Case, framework


@framework("The antecedent is {value}")
def question(case: Case, candidate: Candidate) -> str | None:
    """A short answer repeats what was asked or ordered."""
    if not case.sentences_back(candidate):
        return None
    if candidate.clause.is_imperative and not candidate.clause.depth:
        return "an earlier order"
    if candidate.clause.is_question:
        return f"{'embedded in' if candidate.clause.depth else 'the point of'} an earlier question"
    return None
