from vpe_ot import Candidate, Case, framework


@framework("In a comparison, the antecedent {value}")
def comparative(case: Case, candidate: Candidate) -> list[str]:
    """A *than* or *as* clause repeats the phrase with its degree word, or the one it modifies."""
    if case.comparison is None:
        return []
    marker, degree, _ = case.comparison
    anchor = marker - 1 if degree is None else degree
    name = "the word before as" if degree is None else "the degree word"
    holders = [other for other in case.candidates if other.start <= anchor < other.end]
    if case.sentences_back(candidate):
        return ["is in an earlier sentence"]
    if marker < candidate.head < case.site:
        return ["is inside the comparing clause"]
    if candidate not in holders:
        return [f"does not hold {name}"]
    closest = candidate is max(holders, key=lambda holder: holder.start)
    return [f"holds {name}"] + [f"is the smallest phrase to hold {name}"] * closest
