from vpe_ot import Case, Part, form_framework
from vpe_ot.lexicon import TIMES


@form_framework("The phrase {value}")
def contrast(case: Case, part: Part) -> set[str]:
    """A phrase after the gap replaces its counterpart in the antecedent."""
    if part.place in ("left", "degree") or part.start > case.site > part.candidate.head:
        return set()
    values = set()
    for remnant in case.remnants:
        words = case.passage.words(remnant.start, remnant.end)
        alike = remnant.label == part.node.label
        timed = [len(each) < 6 and not TIMES.isdisjoint(each) for each in (words, part.words)]
        is_object = remnant.label == "NP" and part.place == "right" and not any(timed)
        likenesses = {
            "tells the time, like a phrase after the gap": all(timed),
            "opens like a phrase after the gap": alike and words[0] == part.words[0],
            "is an object, like a phrase after the gap": alike and is_object,
            "matches the remnant of a pseudogap": alike and case.kind == "pseudogapping",
        }
        if any(likenesses.values()):
            values |= {"has a counterpart after the gap", *filter(likenesses.get, likenesses)}
        elif alike:
            last = part.end >= min(part.candidate.end, case.clause.start - 1) - 1
            values.add(
                f"is {remnant.label}, like one after the gap, and {'last' if last else 'not last'}"
            )
    return values
