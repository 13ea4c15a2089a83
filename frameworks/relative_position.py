from vpe_ot import Candidate, Case, framework


@framework("The antecedent is {value}", paper=True)
def relative_position(case: Case, candidate: Candidate) -> str:
    """Smith and Rauchas: before or after the ellipsis, or, as in their Table 4, around it."""
    position = case.position(candidate)
    if position == "around":
        return "around the trigger"
    where = "an earlier" if case.sentences_back(candidate) else "the same"
    return f"{position} the trigger in {where} sentence"
