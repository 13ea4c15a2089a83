from vpe_ot import Case, Part, form_framework


@form_framework("The phrase is {value}")
def phrase_type(case: Case, part: Part) -> list[str]:
    """Complements stay, and loose modifiers go."""
    label = "conjunct" if part.is_conjunct else part.node.label
    values = [part.place, f"{part.place} {label}"]
    if part.node.label == "SBAR" or part.is_conjunct:
        values.append(f"{part.place} {label} opened by {part.words[0]}")
    if part.place == "right" and part.start == part.candidate.core.end:
        values.append("next to the head")
    return values
