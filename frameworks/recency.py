from vpe_ot import Candidate, Case, framework


@framework("The antecedent is {value}")
def recency(case: Case, candidate: Candidate) -> list[str]:
    """Nearness counted in candidates, not words. Each value is a threshold, so that they add up."""
    if case.position(candidate) == "after":
        return []
    ranks = [f"among the nearest {limit}" for limit in (1, 2, 3, 5, 8) if candidate.recency < limit]
    return ranks + [f"{rank}, for a trigger of class {case.trigger_class}" for rank in ranks[:4]]
