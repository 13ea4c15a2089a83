"""What the benchmarks share."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from vpe_ot.formats.files import read_corpus
from vpe_ot.parsing.embedded import EmbeddedParser
from vpe_ot.rules.tableaux import Labelled, labelled_cases


def read_cases(paths: Sequence[Path], split: str) -> list[Labelled]:
    """The scored cases of `split`, and of records with no split."""
    records = read_corpus(paths, None, split)
    return [case for record in records for case in labelled_cases(record, EmbeddedParser())]


def percent(outcomes: Iterable[bool]) -> float:
    judged = list(outcomes)
    return 100 * sum(judged) / len(judged)


def print_row(*cells: object) -> None:
    """A row of a Markdown table."""
    shown = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(shown), "|", flush=True)
