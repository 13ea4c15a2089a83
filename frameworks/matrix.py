from vpe_ot import Candidate, Case, framework


@framework("The antecedent takes {value}")
def matrix(case: Case, candidate: Candidate) -> list[str]:
    """In *tried to leave*, either verb may be meant. Doubt about the first favours the first."""
    clause = candidate.clause
    roles = {
        other.clause.role for other in case.candidates if other.clause.governor == candidate.head
    }
    if roles.isdisjoint({"infinitive", "complement", "gerund"}):
        return []
    moods = {"negated": clause.is_negated, "questioned": clause.is_question}
    return [f"a clause, and is {mood}" for mood in [*filter(moods.get, moods)] or ["asserted"]]
