from vpe_ot import Candidate, Case, framework


@framework("The antecedent takes {value}")
def matrix(case: Case, candidate: Candidate) -> list[str]:
    """In *tried to leave*, either verb may be meant. Doubt about the first favours the first."""
    clause = candidate.clause
    if not any(
        other.clause.governor == candidate.head and other.clause.is_complement
        for other in case.candidates
    ):
        return []
    moods = {"negated": clause.is_negated, "questioned": clause.is_question}
    return [f"a clause, and is {mood}" for mood in [*filter(moods.get, moods)] or ["asserted"]]
