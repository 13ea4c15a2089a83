from vpe_ot import Candidate, Case, framework

GROUPS = {
    "than or as": ("than", "as", "like"),
    "if or when": ("if", "unless", "when", "whenever", "until", "before", "after", "while"),
    "and or but": ("and", "but", "or", "yet", "although", "though", "because"),
    "so or nor": ("so", "nor", "neither"),
}


@framework("After {value}")
def introducer(case: Case, candidate: Candidate) -> str:
    """The word that opens the trigger's clause says where to look."""
    word = case.clause.introducer
    group = next((name for name, words in GROUPS.items() if word in words), "no conjunction")
    where = (
        "in an earlier sentence"
        if case.sentences_back(candidate)
        else f"{case.position(candidate)} the trigger"
    )
    return f"{group}, the antecedent is {where}"
