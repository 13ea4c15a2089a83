from vpe_ot import Candidate, Case, framework
from vpe_ot.lexicon import DO, word_set

STATES = word_set("know knew has have had seems seem want wanted like liked need feel felt see saw")


@framework("The antecedent is {value}")
def verb_class(case: Case, candidate: Candidate) -> str | None:
    """*do so* stands for an action, not a state, and the main verb *do* invites a gap."""
    if candidate.token.lower in DO:
        return "the main verb do"
    if candidate.token.lower in STATES:
        return f"a state, for {'do so' if case.kind == 'so' else 'a bare auxiliary'}"
    return None
