"""The edit that puts a reading into the text as English."""

from vpe_ot.readings.draft import Source, copy, render
from vpe_ot.readings.reading import readings
from vpe_ot.readings.verbs import FORMS_OF_DO, is_pro_verb
from vpe_ot.records import Edit


def make_edit(source: Source, reading: str, *, mark: bool) -> Edit:
    """With `mark`, the words that the author did not write stand in square brackets."""
    case = source.case
    trigger = case.trigger

    def added(words: str) -> str:
        words = words.upper() if reading.isupper() else words
        return f"[{words}]" if mark else words

    if trigger.text.lower().endswith("opposite"):
        return Edit(trigger.end, trigger.end, " " + added("of " + readings(source, "VBG").texts[0]))
    if is_pro_verb(case):
        return Edit(trigger.start, trigger.end, added(_cased_like(trigger.text, reading)))
    subject, introducer = case.clause.own_subject, case.clause.introducer
    if subject and case.clause.is_inverted and introducer in ("so", "as", "than"):
        # *So did Ann* becomes *Ann fell too*, and *as has Ann* becomes *as Ann has fallen*.
        first = case.clause.first_verb
        opening = case.passage.span(first - (introducer == "so"), case.gap)
        verbs = [position for position in range(first, case.gap) if not subject.covers(position)]
        if case.trigger_class == "do" and len(verbs) == 1:
            verbs, reading = [], readings(source, FORMS_OF_DO.get(case.token.lower, "VB")).texts[0]
        moved = case.passage.span(subject.start, subject.end).text.removesuffix(",")
        described = any(
            child.label == "SBAR" and case.passage.word(child.start - 1) == ","
            for child in subject.children
        )
        words = [
            moved + "," * described,
            render(copy(case, verbs)),
            added(reading + " too" * (introducer == "so")),
        ]
        return Edit(
            opening.start, opening.end, _cased_like(opening.text, " ".join(filter(None, words)))
        )
    end = case.passage.tokens[case.gap - 1].end
    return Edit(end, end, " " + added(reading))


def _cased_like(old: str, new: str) -> str:
    return new[0].upper() + new[1:] if old[0].isupper() else new
