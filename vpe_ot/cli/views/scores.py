"""The tables of `evaluate`."""

from collections.abc import Mapping

from rich import box
from rich.console import Group
from rich.table import Column, Table
from rich.text import Text

from vpe_ot.evaluation.scores import SCORES, Score, Scores
from vpe_ot.formats.plain import one_line


def score_tables(
    overall: Scores, classes: Mapping[str, Scores], settings: Mapping[str, str]
) -> Group:
    titles = [
        name.replace("end_to_end", "end-to-end").replace("_", "\n").replace("f1", "F1")
        for name in SCORES
    ]
    columns = (Column(title, justify="right", no_wrap=True) for title in ("cases", *titles))
    table = Table("trigger", *columns, box=box.SIMPLE_HEAD, pad_edge=False, padding=(0, 0, 0, 1))
    for name, (cases, scores) in {"all": overall, **classes}.items():
        if any(scores.values()):
            table.add_row(
                name,
                str(cases),
                *map(_cell, scores.values()),
                style="bold" if name == "all" else "",
            )
    return Group(
        table, *(Text(one_line(f"{name}: {value}"), "dim") for name, value in settings.items())
    )


def _cell(score: Score | None) -> Text:
    if score is None:
        return Text("-")
    return Text.assemble(
        f"{score.value:.1f}\n", (f"{score.low:.0f}-{score.high:.0f}", "dim not bold")
    )
