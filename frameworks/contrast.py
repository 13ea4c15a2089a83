from vpe_ot import Case, Part, form_framework
from vpe_ot.lexicon import word_set

TIME = word_set(
    "now then today yesterday tomorrow tonight ago before earlier later once year years month "
    "months week weeks day days night morning evening time century when monday tuesday wednesday "
    "thursday friday saturday sunday"
)


@form_framework("The phrase {value}")
def contrast(case: Case, part: Part) -> list[str]:
    """A phrase after the gap replaces its counterpart in the antecedent."""
    if part.place in ("left", "degree") or part.start > case.site > part.candidate.head:
        return []
    values = []
    last = part.end >= min(part.candidate.end, case.clause.start - 1) - 1
    for remnant in case.remnants:
        words = case.passage.words(remnant.start, remnant.end)
        alike = remnant.label == part.node.label
        if alike and words[0] == part.words[0]:
            values += ["opens like a phrase after the gap"]
        elif alike:
            values += [
                f"is a {remnant.label}, like one after the gap, and {'last' if last else 'not last'}"
            ]
        if TIME.intersection(words) and TIME.intersection(part.words) and len(part.words) < 6:
            values += ["tells the time, like a phrase after the gap"]
        if alike and case.kind == "pseudogapping":
            values += ["matches the remnant of a pseudogap"]
    return values
