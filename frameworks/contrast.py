from vpe_ot import Case, Part, form_framework
from vpe_ot.lexicon import word_set

TIME = word_set(
    "now then today yesterday tomorrow tonight ago before earlier later once year years month "
    "months week weeks day days night morning evening time century when monday tuesday wednesday "
    "thursday friday saturday sunday"
)
COUNTERPART = "has a counterpart after the gap"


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
        timed = [not TIME.isdisjoint(phrase) and len(phrase) < 6 for phrase in (words, part.words)]
        if all(timed):
            values += [COUNTERPART, "tells the time, like a phrase after the gap"]
        elif alike and words[0] == part.words[0]:
            values += [COUNTERPART, "opens like a phrase after the gap"]
        elif alike and remnant.label == "NP" and part.place == "right" and not any(timed):
            values += [COUNTERPART, "is an object, like a phrase after the gap"]
        elif alike:
            values += [
                f"is a {remnant.label}, like one after the gap, and {'last' if last else 'not last'}"
            ]
        if alike and case.kind == "pseudogapping":
            values += ["matches the remnant of a pseudogap"]
    return values
