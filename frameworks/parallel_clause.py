from vpe_ot import Candidate, Case, framework


@framework("The two clauses {value}")
def parallel_clause(case: Case, candidate: Candidate) -> list[str]:
    """*Those who moved ... those who did not*: a subordinate gap echoes a like clause."""
    ours, theirs = case.clause, candidate.clause
    if ours.role == "main" or ours.role != theirs.role:
        return []
    same_opening = bool(ours.introducer) and ours.introducer == theirs.introducer
    return ["are subordinate in the same way", *["open with the same word"] * same_opening]
