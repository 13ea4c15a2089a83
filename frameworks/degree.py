from vpe_ot import Case, Part, form_framework
from vpe_ot.lexicon import DEGREE_WORDS

BEARERS = {"VB": "a verb", "NN": "a noun", "JJ": "an adjective"}


@form_framework("In a comparison, the phrase {value}")
def degree(case: Case, part: Part) -> list[str]:
    """The gap leaves the degree out, and with it an adverb that does nothing but bear it."""
    comparison = case.comparison
    if part.place == "degree":
        opens = part.start == part.candidate.start
        return [
            "opens the predicate with its degree"
            if opens
            else f"is the degree word {part.words[0]}"
        ]
    if comparison is None or comparison.degree is None or not part.node.covers(comparison.degree):
        return []
    tokens = [case.passage.tokens[position] for position in part.own]
    content = {token.tag[:2] for token in tokens if token.lower not in DEGREE_WORDS}
    bearer = next((name for tag, name in BEARERS.items() if tag in content), "no more")
    return [f"holds the degree and {bearer}"]
