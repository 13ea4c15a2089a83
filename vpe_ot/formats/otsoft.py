"""Tableaux in OTSoft's format, which the MaxEnt Grammar Tool and maxent.ot also read."""

from collections.abc import Iterable, Iterator, Sequence

from vpe_ot.explanation import Explanation, letter
from vpe_ot.formats.plain import one_line
from vpe_ot.rules.filter import Constraint


def otsoft_lines(
    explanations: Iterable[Explanation], constraints: Sequence[Constraint]
) -> Iterator[str]:
    """Two header rows, then a row a candidate. The winner has frequency 1.

    Inputs start with a number and candidates with a letter, so that a spreadsheet takes no cell
    for a formula. Double quotes become single ones, so that no reader takes one for CSV quoting.
    """
    for number, explanation in enumerate(explanations, 1):
        if number == 1:
            yield _line("", "", "", *map(str, constraints))
            yield _line("", "", "", *(f"C{column}" for column in range(1, len(constraints) + 1)))
        for index, (candidate, row) in enumerate(
            zip(explanation.candidates, explanation.rows, strict=True)
        ):
            yield _line(
                "" if index else f"{number}. {explanation.sentence}",
                f"{letter(index)}. {candidate}",
                str(int(index == explanation.winner)),
                *(str(int(constraint.is_violated(row))) for constraint in constraints),
            )


def _line(*cells: str) -> str:
    return "\t".join(one_line(cell).replace('"', "'") for cell in cells) + "\n"
