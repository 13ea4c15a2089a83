"""Algorithm 1 of Smith and Rauchas, in one pass over the corpus."""

from collections import Counter
from collections.abc import Sequence

from vpe_ot.rules.framework import RuleName
from vpe_ot.rules.tableaux import Tableau


def support(tableaux: Sequence[Tableau]) -> Counter[RuleName]:
    """For each rule, the number of right candidates that it holds for."""
    return Counter(rule for rows, right in tableaux for rule in rows[right])


def confidences(tableaux: Sequence[Tableau]) -> dict[RuleName, float]:
    """(attempts - errors) / attempts.

    The paper attempts each new rule on every case, and counts an error where it does not hold. A
    rule holds exactly where that case would generate it, so counting generations gives the same.
    """
    return {rule: count / len(tableaux) for rule, count in support(tableaux).items()}
