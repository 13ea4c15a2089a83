from vpe_ot import Candidate, Case, framework


@framework("The trigger's clause {value}")
def attachment(case: Case, candidate: Candidate) -> list[str]:
    """A subordinate gap looks to the clause it hangs from, but not to the verb that takes it."""
    if candidate.head in case.governors:
        return ["is the antecedent's own complement"]
    rivals = [other for other in case.candidates if other.head not in case.governors]
    holders = [other.clause.node for other in rivals if other.clause.node.covers(case.site)]
    if candidate.clause.node not in holders:
        return []
    innermost = min(holders, key=lambda node: node.end - node.start)
    level = "directly" if candidate.clause.node is innermost else "indirectly"
    values = [
        f"is {case.clause.role} and hangs {level} from the antecedent's",
        f"hangs {level} from the antecedent's, which is {case.position(candidate)} it",
    ]
    if candidate is next((other for other in rivals if case.position(other) == "around"), None):
        values += [
            "is in no smaller phrase than the antecedent",
            f"is {case.clause.role}, and in no smaller phrase than the antecedent",
        ]
    return values
