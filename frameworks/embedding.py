from vpe_ot import Candidate, Case, framework


@framework("The antecedent's clause is {value}")
def embedding(case: Case, candidate: Candidate) -> list[str]:
    """What is asserted is recalled more readily than what is tucked into a modifier."""
    clause = candidate.clause
    where = "an earlier" if case.sentences_back(candidate) else "the same"
    return [
        clause.role,
        f"{clause.role}, in {where} sentence",
        f"{clause.role}, for a trigger of class {case.trigger_class}",
        f"at depth {min(clause.depth, 3)}",
    ]
