from vpe_ot import Case, Part, form_framework


@form_framework("The phrase {value}")
def length(case: Case, part: Part) -> list[str]:
    """Long antecedents are cut short."""
    distance, size = part.start - part.candidate.head, part.end - part.start
    return [f"starts over {limit} words from the head" for limit in (4, 10) if distance > limit] + [
        f"is over {limit} words long" for limit in (4, 10) if size > limit
    ]
