"""Give a reading the verb form and the voice that its trigger asks for."""

from vpe_ot.candidates.case import Case
from vpe_ot.candidates.heads import head_of
from vpe_ot.candidates.referent import PRONOUNS
from vpe_ot.lexicon import BE, HAVE, TIMES
from vpe_ot.parsing.tree import Node
from vpe_ot.readings.draft import Draft, Item, Source, copy, replaced
from vpe_ot.readings.inflection import inflect

FORMS_OF_DO = {"did": "VBD", "does": "VBZ", "done": "VBN", "doing": "VBG"}
_LONGEST_OBJECT = 4


def is_pro_verb(case: Case) -> bool:
    """Whether the reading takes the trigger's place: *did so*, *had done*, *might do*."""
    after_auxiliary = case.token.lower == "do" and bool(case.clause.auxiliaries)
    return case.kind == "so" or case.token.lower in ("done", "doing") or after_auxiliary


def wanted_form(case: Case) -> str | None:
    """The tag that the gap's verb must have. None after *be*, which takes several."""
    if is_pro_verb(case):
        return FORMS_OF_DO.get(case.token.lower, "VB")
    return {"be": None, "have": "VBN"}.get(case.trigger_class, "VB")


def fit_verbs(source: Source, draft: Draft, wanted: str | None) -> Draft:
    first = next((item for item in draft if not source.tag(item).startswith("RB")), draft[0])
    word, tag = source.word(first), source.tag(first)
    if wanted is None:
        return _after_be(source, draft, first)
    if word in BE:
        return _inflected(source, draft, first, wanted)
    if source.candidate.category != "VP":
        return [Item(_be(source.case, wanted)), *draft]
    if word in HAVE and tag != "VBN" and source.case.trigger_class == "have" and len(draft) > 1:
        own_tense = first.position in source.clause.auxiliaries or not source.clause.auxiliaries
        if own_tense and not source.case.clause.auxiliaries:  # *I have none, but she has*
            return [item for item in draft if item is not first]
    if _is_passive(source) and first.position == source.head:
        if source.case.trigger_class not in ("do", "so") and _same_subject(source):
            return [Item(_be(source.case, wanted)), *draft]
        draft = _with_object(source, _without_agent(source, draft))
    if word == "got" and source.case.token.lower in ("do", "does") and source.clause.auxiliaries:
        return [replaced(item, "have") if item is first else item for item in draft]  # *I've got*
    return _inflected(source, draft, first, wanted)


def _after_be(source: Source, draft: Draft, first: Item) -> Draft:
    if source.word(first) in BE and source.word(first) != "being" and len(draft) > 1:
        return [item for item in draft if item is not first]
    if source.candidate.category != "VP" or source.tag(first) == "VBG" or _is_passive(source):
        return draft
    theme = direct_object(source)
    ours = source.case.clause.referent
    doer = _same_subject(source) or (ours and ours.pronoun in ("i", "we", "you", "he", "she"))
    if theme and not doer:  # *told to shred the files, but they never were*
        kept = [item for item in draft if not theme.covers(item.position or 0)]
        return _inflected(source, kept, first, "VBN")
    return _inflected(source, draft, first, "VBG")


def _inflected(source: Source, draft: Draft, first: Item, wanted: str) -> Draft:
    """Inflect the first verb, and each one that is coordinated with it."""

    def changed(item: Item) -> Item:
        if source.word(item) in BE:
            return replaced(item, _be(source.case, wanted))
        following = source.case.passage.word((item.position or 0) + 1)
        return replaced(item, inflect(source.word(item), source.tag(item), wanted, following))

    return [
        changed(item) if item is first or _is_coordinated(source, first, item) else item
        for item in draft
    ]


def _is_coordinated(source: Source, first: Item, item: Item) -> bool:
    if first.position is None or item.position is None or item.position < first.position:
        return False
    node = source.token(item.position).node
    if not node.is_verb:
        return False
    while node.parent and node.parent.label == "VP":
        before = node.siblings_before()
        if node.parent.covers(first.position):
            return any(
                other.label in ("CC", ",", "CONJP")
                for other in before
                if other.start > first.position
            )
        if (
            any(other.is_verb or other.label in ("MD", "TO") for other in before)
            and before[-1].label != "CC"
        ):
            return False
        node = node.parent
    return False


def _be(case: Case, wanted: str) -> str:
    pronoun = case.clause.referent.pronoun if case.clause.referent else None
    past = "were" if pronoun in ("we", "you", "they") else "was"
    return {"VBN": "been", "VBG": "being", "VBZ": "is", "VBD": past}.get(wanted, "be")


def _is_passive(source: Source) -> bool:
    auxiliaries = source.clause.auxiliary_words
    if source.token(source.head).tag != "VBN":
        return False
    # With a subject and no auxiliary, it is a past tense that the tagger took for a participle.
    return auxiliaries[-1] in BE if auxiliaries else source.clause.own_subject is None


def _same_subject(source: Source) -> bool:
    ours, theirs = source.case.clause.referent, source.clause.referent
    if ours is None or theirs is None:
        return True
    return ours.word == theirs.word or (ours.is_pronoun and ours.agrees(theirs))


def direct_object(source: Source) -> Node | None:
    after = [node for node in source.candidate.core.siblings_after() if node.label != "PRT"]
    return after[0] if after and after[0].label == "NP" else None


def _without_agent(source: Source, draft: Draft) -> Draft:
    """The gap's subject takes the place of *by the police*, but not of *by noon* or *by hand*."""
    for phrase in source.candidate.core.siblings_after():
        if phrase.label == "PP" and source.token(phrase.start).lower == "by":
            noun = source.token(head_of(phrase))
            bare = phrase.end - phrase.start == 2 and noun.tag == "NN"
            if noun.tag.startswith(("NN", "PRP")) and not bare and noun.lower not in TIMES:
                return [item for item in draft if not phrase.covers(item.position or 0)]
    return draft


def _with_object(source: Source, draft: Draft) -> Draft:
    """A passive's subject becomes its object: *the fault was reported* gives *report the fault*."""
    subject, referent = source.clause.subject, source.clause.referent
    if subject is None or referent is None or direct_object(source):
        return draft
    if referent.is_pronoun or subject.end - subject.start > _LONGEST_OBJECT:
        words = [Item(PRONOUNS[referent.pronoun or "it"].object)]
    else:
        words = [
            Item(item.text, None, item.before)
            for item in copy(source.case, range(subject.start, subject.end))
        ]
    after = 1 + [item.position for item in draft].index(source.head)
    return draft[:after] + words + draft[after:]
