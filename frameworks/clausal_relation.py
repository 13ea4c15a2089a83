from vpe_ot import Candidate, Case, framework

NAMES = {
    "PP": "A prepositional phrase",
    "PRN": "A parenthetical",
    "NP": "A noun phrase",
    "CC": "A coordinating conjunction",
    "ADVP": "An adverb phrase",
    "ADJP": "An adjective phrase",
    "SBAR": "A subordinate clause",
    "S": "A clause",
}


@framework("{value} separates the antecedent and the trigger", paper=True)
def clausal_relation(case: Case, candidate: Candidate) -> set[str]:
    """Smith and Rauchas: the largest phrases between the two, less the trigger's subject."""
    between = case.between(candidate)
    names = set()
    for position in between:
        leaf = case.passage.tokens[position].node
        inside = [
            node
            for node in (leaf, *leaf.ancestors())
            if node.start in between and node.end - 1 in between and node.parent
        ]
        if inside[-1].label in NAMES and inside[-1] is not case.clause.own_subject:
            names.add(NAMES[inside[-1].label])
    return names or {"No phrase"}
