"""Where a command's input comes from and its output goes, and the progress bar between."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, TypeVar

import click
from rich.console import Console

from vpe_ot.errors import InputError
from vpe_ot.formats.files import STDIN, atomic_write, expand, read_corpus, read_records
from vpe_ot.formats.plain import harmless, one_line
from vpe_ot.records import Record
from vpe_ot.threads import in_threads

if TYPE_CHECKING:
    from vpe_ot.parsing.parser import Parser
    from vpe_ot.rules.tableaux import Labelled

Result = TypeVar("Result")


def read_inputs(
    paths: Sequence[Path], output: Path | None, *, given_triggers: bool
) -> list[Record]:
    """Everything is read and checked before anything is written."""
    files = expand(paths or [STDIN])
    protect(files, output)
    records = [record for file in files for record in read_records(file)]
    if given_triggers and records and not any("ellipses" in record.fields for record in records):
        raise InputError(
            f"{records[0].source}: --given-triggers needs JSON Lines records with `ellipses`. "
            "Leave it out to have the triggers found."
        )
    return records


def read_labelled(corpora: Sequence[Path], split: str | None, parser: Parser) -> list[Labelled]:
    """The parsed cases of the corpora's `train` split, unless another is named."""
    from vpe_ot.rules.tableaux import labelled_cases

    records = read_corpus(corpora, split, "train")
    found = each_with_progress(
        "Parsing", records, lambda record, _: [*labelled_cases(record, parser)]
    )
    return [case for cases in found for case in cases]


def protect(inputs: Iterable[Path | None], output: Path | None) -> None:
    if (
        output
        and output.is_file()
        and any(path and path.exists() and path.samefile(output) for path in inputs)
    ):
        raise InputError(f"{output}: this is also an input. Give -o another name.")


@contextmanager
def open_output(path: Path | None) -> Iterator[TextIO]:
    """UTF-8, with line ends as given."""
    if path and path != STDIN:
        with atomic_write(path) as stream:
            yield stream
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
        yield sys.stdout
        sys.stdout.flush()


def write(stream: TextIO, text: str) -> None:
    stream.write(harmless(text) if stream.isatty() else text)


def console(stream: TextIO) -> Console:
    """A console on which no string is taken for markup."""
    return Console(file=stream, markup=False, emoji=False, highlight=False)


def note(message: str) -> None:
    click.echo(one_line(message), err=True)


def each_with_progress(
    title: str, records: Sequence[Record], work: Callable[[Record, Callable[[int], None]], Result]
) -> list[Result]:
    """`work` may report the offset that it has reached. Only a terminal's stderr shows the bar."""
    if not sys.stderr.isatty():
        return list(in_threads(lambda record: work(record, lambda offset: None), records))
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(title, total=sum(len(record.text) for record in records))

        def tracked(record: Record) -> Result:
            done = 0

            def reached(offset: int) -> None:
                nonlocal done
                progress.advance(task, offset - done)
                done = offset

            result = work(record, reached)
            reached(len(record.text))
            return result

        return list(in_threads(tracked, records))
