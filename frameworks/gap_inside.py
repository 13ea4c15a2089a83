from vpe_ot import Case, Part, form_framework


@form_framework("The phrase {value}")
def gap_inside(case: Case, part: Part) -> list[str]:
    """Cut a gap out of its own antecedent, with what is compared or relativised."""
    if part.candidate.head < case.site < part.start:
        return ["follows the gap", f"is a {part.node.label} that follows the gap"]
    if part.end == case.clause.start and not case.clause.introducer and case.clause.role != "main":
        return ["is followed at once by the gap's clause"]
    if not part.node.covers(case.site):
        return []
    sort = "compared" if case.comparison is not None else case.clause.role
    return ["holds the gap", f"is a {part.node.label} that holds a {sort} gap"]
