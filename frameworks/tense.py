from vpe_ot import Candidate, Case, framework

TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present", "MD": "modal"}


@framework("Trigger and antecedent are {value} in tense")
def tense(case: Case, candidate: Candidate) -> str:
    """Parallel clauses tend to share their tense."""
    ours, theirs = (
        TENSES.get(case.passage.tokens[clause.first_verb].tag, "untensed")
        for clause in (case.clause, candidate.clause)
    )
    return f"{ours} and {theirs}"
