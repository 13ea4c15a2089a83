from vpe_ot import Candidate, Case, framework


@framework("A trigger in {value}")
def quotation(case: Case, candidate: Candidate) -> str:
    """Speech tends to answer speech, and to skip the narration between."""
    if case.quotation is None:
        return "narration takes " + ("narration" if candidate.quotation is None else "speech")
    if candidate.quotation is None:
        return "speech takes narration"
    return (
        "speech takes "
        + ("its own" if candidate.quotation == case.quotation else "another")
        + " quotation"
    )
