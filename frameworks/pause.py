from vpe_ot import Case, Part, form_framework


@form_framework("The phrase {value}")
def pause(case: Case, part: Part) -> list[str]:
    """What a comma or a dash sets off is seldom understood in the gap."""
    if part.place in ("left", "degree"):
        return []
    mark = case.passage.word(part.start - 1)
    if mark in (",", ";", ":", "—", "(") or part.words[0] == "(":
        label = "conjunct" if part.is_conjunct else part.node.label
        return [
            "is set off",
            f"is set off, and {part.place}",
            f"is a {label} set off",
            f"is set off by {mark if mark in ',;:—' else '('}",
        ]
    return []
