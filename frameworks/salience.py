from vpe_ot import Candidate, Case, framework
from vpe_ot.lexicon import SAYING


@framework("The antecedent is {value}")
def salience(case: Case, candidate: Candidate) -> list[str]:
    """The nearest candidate of a fitting sort, whatever stands between."""

    def fits(other: Candidate) -> bool:
        return (
            other.follows_be == (case.trigger_class == "be")
            and other.head < case.site
            and other.head not in case.governors
            and other.token.lower not in SAYING
        )

    ours = case.clause.referent
    if not fits(candidate):
        return []
    sorts = {
        "fitting phrase": lambda other: True,
        "fitting phrase of a finite clause": lambda other: other.clause.is_finite,
        "fitting phrase of a main clause": lambda other: other.clause.role == "main",
        "fitting phrase with a negation": lambda other: other.clause.is_negated,
        "fitting phrase with an agreeing subject": lambda other: (
            ours and other.clause.referent and ours.agrees(other.clause.referent)
        ),
    }
    fitting = list(filter(fits, case.candidates))
    return [
        f"the nearest {name}"
        for name, test in sorts.items()
        if next(filter(test, fitting), None) is candidate
    ]
