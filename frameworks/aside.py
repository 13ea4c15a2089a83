from vpe_ot import Candidate, Case, framework


@framework("The antecedent lies within {value} that the trigger is outside")
def aside(case: Case, candidate: Candidate) -> set[str]:
    """Once a modifier or an indirect question has ended, what it held is hard to recall."""
    return {
        f"a {other.clause.role} clause"
        for other in case.candidates
        if other.clause.role in ("relative", "adverbial", "wh")
        and other.clause.node.covers(candidate.head)
        and not other.clause.node.covers(case.site)
    }
