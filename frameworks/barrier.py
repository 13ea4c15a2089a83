from vpe_ot import Candidate, Case, framework


@framework("{value} stands between the antecedent's head and the trigger")
def barrier(case: Case, candidate: Candidate) -> str | None:
    """Strong punctuation ends a thought, as a full stop does."""
    between = case.passage.words(candidate.head, case.site)
    return "A semicolon, colon or dash" if {";", ":", "—"}.intersection(between) else None
