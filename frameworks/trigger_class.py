from vpe_ot import Candidate, Case, framework
from vpe_ot.lexicon import BE, HAVE


@framework("A trigger of class {value}")
def trigger_class(case: Case, candidate: Candidate) -> list[str]:
    """Type-specific rules: *be* wants what follows *be*, and *do so* wants an action."""
    shape = candidate.token.tag if candidate.category == "VP" else candidate.category
    values = [f"{case.trigger_class} takes {shape}"]
    if candidate.token.lower in BE:
        values.append("any takes a be that has no predicate")
    if candidate.token.lower in HAVE:
        values.append(f"{case.trigger_class} takes the main verb have")
    if (case.trigger_class == "be") != candidate.follows_be:
        side = (
            "be takes a verb without"
            if case.trigger_class == "be"
            else "other than be takes what follows"
        )
        values.append(f"{side} be")
    return values
