from vpe_ot import Candidate, Case, framework


@framework("The antecedent is {value}", paper=True)
def sentence_distance(case: Case, candidate: Candidate) -> str:
    """Smith and Rauchas: the antecedent is n sentences from the ellipsis."""
    distance = case.sentences_back(candidate)
    return {0: "in the same sentence", 1: "1 sentence back"}.get(
        distance, f"{distance} sentences back"
    )
