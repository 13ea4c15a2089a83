from vpe_ot import Case, Part, form_framework


@form_framework("The phrase {value}")
def pause(case: Case, part: Part) -> list[str]:
    """What a comma or a dash sets off is seldom understood in the gap."""
    mark = "(" if part.words[0] == "(" else case.passage.word(part.start - 1)
    if part.place in ("left", "degree") or mark not in (",", ";", ":", "—", "("):
        return []
    label = "conjunct" if part.is_conjunct else part.node.label
    return [
        "is set off",
        f"is set off, and {part.place}",
        f"is a {label} set off",
        f"is set off by {mark}",
    ]
