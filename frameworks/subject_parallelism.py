from vpe_ot import Candidate, Case, framework


@framework("The subjects are {value}")
def subject_parallelism(case: Case, candidate: Candidate) -> list[str]:
    """The two subjects are often one thing, or two of a kind."""
    ours, theirs = case.clause.referent, candidate.clause.referent
    if ours is None or theirs is None:
        return []
    if case.turns_back(candidate.head) % 2 and {ours.person, theirs.person} == {1, 2}:
        return ["I and you, across a change of speaker"]
    if ours.word == theirs.word:
        return ["the same word", *["both it or there"] * (ours.word in ("it", "there"))]
    if "there" in (ours.word, theirs.word):
        return ["there and something else"]
    sorts = " and ".join("a pronoun" if each.is_pronoun else "a noun" for each in (ours, theirs))
    return [f"{sorts} that {'agree' if ours.agrees(theirs) else 'differ'}"]
