from vpe_ot import Candidate, Case, framework

OPENERS = ("if", "whether", "when", "that", "but", "and", "because", "as")


@framework("The antecedent's clause opens with {value}")
def opening(case: Case, candidate: Candidate) -> str | None:
    """*if* and *whether* leave a question open, and *as* only compares."""
    word = candidate.clause.introducer
    return f"'{word}'" if word in OPENERS else None
