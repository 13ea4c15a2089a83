from vpe_ot import Case, Part, form_framework


@form_framework("The phrase {value}", paper=True)
def form(case: Case, part: Part) -> str | None:
    """Smith and Rauchas: a phrase X after the antecedent stays, unless an X follows the ellipsis.

    They copy nothing from outside the verb phrase, and a phrase cannot be copied into itself.
    """
    if part.place in ("left", "outer"):
        return "is outside the verb phrase"
    if part.place == "right" and part.node.covers(case.site):
        return "holds the trigger"
    repeated = part.node.label in [node.label for node in case.remnants[:1]]
    is_last = all(node.label != part.node.label for node in part.node.siblings_after())
    if part.place == "right" and repeated and is_last:
        return "is of the type that follows the trigger"
    return None
