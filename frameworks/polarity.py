from vpe_ot import Candidate, Case, framework


@framework("The trigger is {value}")
def polarity(case: Case, candidate: Candidate) -> list[str]:
    """A gap often contradicts its antecedent, but *neither* and *nor* agree with a negative one."""
    ours, theirs = (
        "negative" if clause.is_negated else "positive"
        for clause in (case.clause, candidate.clause)
    )
    values = [f"{ours} and the antecedent {theirs}"]
    if case.clause.introducer in ("but", "so", "nor", "neither"):
        values.append(f"{ours} after {case.clause.introducer}, and the antecedent {theirs}")
    return values
