from vpe_ot import Candidate, Case, framework


@framework("The trigger's clause {value}")
def attachment(case: Case, candidate: Candidate) -> list[str]:
    """A subordinate gap looks to the clause it hangs from, but not to the verb that takes it."""
    if candidate.head in case.governors:
        return ["is the antecedent's own complement"]
    holders = [
        other
        for other in case.candidates
        if other.clause.node.covers(case.site) and other.head not in case.governors
    ]
    if candidate not in holders:
        return []
    size = {other: other.clause.node.end - other.clause.node.start for other in holders}
    level = "directly" if size[candidate] == min(size.values()) else "indirectly"
    around = [
        other
        for other in holders
        if case.position(other) == "around" and other.head not in case.governors
    ]
    smallest = [f"is {case.clause.role}, and the antecedent is the smallest phrase round it"] * (
        around[:1] == [candidate]
    )
    return [
        *smallest,
        f"is {case.clause.role} and hangs {level} from the antecedent's",
        f"hangs {level} from the antecedent's, which is {case.position(candidate)} it",
    ]
