from vpe_ot import Candidate, Case, framework

BANDS = {0: "0 words", 1: "1 word", 10: "2-10 words", 20: "11-20 words"}


@framework("The antecedent is {value} from the trigger", paper=True)
def word_distance(case: Case, candidate: Candidate) -> str:
    """Smith and Rauchas: the words between the phrase and the trigger, in their Table 4's bands."""
    words = sum(
        not case.passage.tokens[position].is_punctuation for position in case.between(candidate)
    )
    return next((band for limit, band in BANDS.items() if words <= limit), "over 20 words")
