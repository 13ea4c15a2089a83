from vpe_ot import Candidate, Case, framework


@framework("The antecedent {value}")
def chain(case: Case, candidate: Candidate) -> str | None:
    """Gaps in a row tend to share one antecedent."""
    for earlier in reversed(case.earlier):
        if earlier.antecedent and candidate.head in case.passage.positions(
            [earlier.head or earlier.antecedent[0]]
        ):
            return "filled an earlier gap"
    holds = any(
        candidate.span.overlaps(each.trigger.start, each.trigger.end) for each in case.earlier
    )
    return "holds an earlier gap" if holds else None
