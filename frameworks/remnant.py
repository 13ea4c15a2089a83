from vpe_ot import Candidate, Case, framework


@framework("The antecedent {value} what follows the gap")
def remnant(case: Case, candidate: Candidate) -> str | None:
    """*on Friday* after the gap contrasts with an *on Monday* in the antecedent."""
    if not case.remnants or case.remnants[0].label not in ("PP", "SBAR"):
        return None
    opener = case.passage.word(case.remnants[0].start)
    words = case.passage.words(candidate.start, min(candidate.end, case.site))
    return ("has" if opener in words else "lacks") + " a phrase that opens like"
