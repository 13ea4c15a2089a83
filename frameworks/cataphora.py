from vpe_ot import Candidate, Case, framework


@framework("The antecedent follows {value}")
def cataphora(case: Case, candidate: Candidate) -> str | None:
    """Only a subordinate clause can look ahead, and only to the clause that it modifies."""
    if case.position(candidate) != "after":
        return None
    licensed = case.clause.role != "main" and candidate.clause.node.covers(case.site)
    return "a clause that modifies it" if licensed else "a clause that does not modify it"
