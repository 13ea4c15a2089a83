"""Cross-validate the frameworks on a corpus's `train` split, leaving out one at a time.

python benchmarks/ablation.py corpora/brown.jsonl
"""

import math
import random
import sys
from collections.abc import Iterator, Sequence
from multiprocessing import Pool
from pathlib import Path

from common import percent, print_row, read_cases

from vpe_ot.rules.filter import Constraint, harmony, probabilities, winner
from vpe_ot.rules.framework import Task
from vpe_ot.rules.grammar import by_rank
from vpe_ot.rules.learner import learn_rules
from vpe_ot.rules.registry import for_learning
from vpe_ot.rules.tableaux import Tableau, form_tableaux, selection_tableau

FOLDS = 10
REPEATS = 3

Example = tuple[str, list[Tableau]]
"""A case's record, and the tableaux that must all be won for the case to be right."""


def cross_validate(examples: Sequence[Example], task: Task) -> tuple[float, float, float]:
    """Accuracy under the ranking, and accuracy and mean log loss under the weights."""
    ranked, weighted, losses = zip(*_held_out(examples, task), strict=True)
    return percent(ranked), percent(weighted), sum(losses) / len(losses)


def _held_out(examples: Sequence[Example], task: Task) -> Iterator[tuple[bool, bool, float]]:
    records = sorted({record for record, _ in examples})
    for seed in range(REPEATS):
        random.Random(seed).shuffle(records)
        for fold in range(FOLDS):
            held = set(records[fold::FOLDS])
            seen = [
                each for record, tableaux in examples if record not in held for each in tableaux
            ]
            rules = learn_rules(seen, task)
            weights = {rule.name: rule.weight for rule in rules}
            ranking = [*map(Constraint.of, by_rank(rules))]
            for tableaux in (tableaux for record, tableaux in examples if record in held):
                shares = [
                    probabilities([harmony(weights, row) for row in rows]) for rows, _ in tableaux
                ]
                rights = [right for _, right in tableaux]
                yield (
                    [winner(ranking, rows) for rows, _ in tableaux] == rights,
                    [each.index(max(each)) for each in shares] == rights,
                    -sum(math.log(each[right]) for each, right in zip(shares, rights, strict=True)),
                )


def without(name: str, examples: Sequence[Example]) -> list[Example]:
    def reduced(tableau: Tableau) -> Tableau:
        rows = [frozenset(rule for rule in row if rule.framework != name) for row in tableau.rows]
        return Tableau(rows, tableau.right)

    return [(record, [*map(reduced, tableaux)]) for record, tableaux in examples]


def main(corpus: Path) -> None:
    frameworks = for_learning()
    examples: dict[Task, list[Example]] = {"selection": [], "form": []}
    for record, case, label, right in read_cases([corpus], "train"):
        if right:
            examples["selection"].append((record, [selection_tableau(frameworks, case, right)]))
            examples["form"].append((record, form_tableaux(frameworks, case, right, label)))
    for task, cases in examples.items():
        print_row(f"{task}, {len(cases)} cases", "ranked", "weighted", "log loss")
        ranked, weighted, loss = cross_validate(cases, task)
        print_row("all frameworks", ranked, weighted, f"{loss:.3f}")
        names = [each.name for each in frameworks if each.task == task]
        with Pool() as pool:
            results = pool.starmap(cross_validate, [(without(name, cases), task) for name in names])
        for name, less in zip(names, results, strict=True):
            print_row(
                f"`{name}`",
                f"{less[0] - ranked:+.1f}",
                f"{less[1] - weighted:+.1f}",
                f"{less[2] - loss:+.3f}",
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
