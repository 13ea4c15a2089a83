from vpe_ot import Candidate, Case, framework
from vpe_ot.lexicon import SAYING, word_set

THINKING = word_set(
    "think thinks thought know knows knew believe believes believed suppose supposed guess hope "
    "hoped feel felt mean meant see saw wonder wondered tell tells told"
)


@framework("The antecedent {value}")
def saying(case: Case, candidate: Candidate) -> list[str]:
    """The gap usually repeats what was said or thought, not the saying or thinking."""
    values = []
    if candidate.token.lower in SAYING:
        values.append("is a verb of saying")
    if candidate.token.lower in THINKING:
        values.append("is a verb of thinking")
    governor = candidate.clause.governing_word
    if governor in SAYING or governor in THINKING:
        values.append("is what was said or thought")
    return values
