"""`vpe-ot resolve`."""

from pathlib import Path
from typing import Any

import click

from vpe_ot.cli import options, streams
from vpe_ot.cli.views.cases import CaseView
from vpe_ot.errors import InputError
from vpe_ot.formats.files import JSON_LINES
from vpe_ot.formats.jsonl import format_record
from vpe_ot.records import KINDS, UNFILLED

REWRITTEN = [kind for kind in KINDS if kind not in UNFILLED]
BY_EXTENSION = dict.fromkeys(JSON_LINES, "jsonl") | {".txt": "text"}


@click.command()
@click.argument("inputs", nargs=-1, type=options.PATH, metavar="[FILE|DIR|-]...")
@click.option(
    "--format",
    "form",
    type=click.Choice(["terminal", "text", "jsonl"]),
    help="Each case, the resolved text, or records.  [default: by -o's extension]",
)
@options.output
@click.option("--mark", is_flag=True, help="Put square brackets round the inserted words.")
@click.option(
    "--kinds",
    multiple=True,
    metavar="KIND,...",
    help=f"Rewrite only these kinds: {', '.join(REWRITTEN)}.",
)
@options.given_triggers
@options.engine_options()
def resolve(
    inputs: list[Path],
    form: str | None,
    output: Path | None,
    mark: bool,
    kinds: list[str],
    given_triggers: bool,
    **choices: Any,
) -> None:
    """Find the ellipses in text or records, and fill them in."""
    from vpe_ot.pipeline import Pipeline

    rewritten = _kinds(kinds)
    streams.protect([choices["rules"], *choices["framework_files"]], output)
    records = streams.read_inputs(inputs, output, given_triggers=given_triggers)
    engine = options.make_engine(**choices)
    pipeline = Pipeline(engine.parser, engine.resolver, given_triggers, rewritten, mark)
    form = form or BY_EXTENSION.get(output.suffix.lower() if output else "", "terminal")

    with streams.open_output(output) as stream:
        results = streams.each_with_progress("Resolving", records, pipeline.resolve)
        screen = streams.console(stream)
        for record in results:
            if form == "jsonl":
                streams.write(stream, format_record(record))
            elif form == "text":
                unended = len(results) > 1 or not record.is_whole_file
                streams.write(
                    stream, record.resolved + "\n" * (unended and not record.text.endswith("\n"))
                )
            elif record.ellipses:
                screen.print(*map(CaseView(record), record.ellipses))
    if records:
        count = sum(len(record.ellipses) for record in results)
        streams.note(f"{count} {'ellipsis' if count == 1 else 'ellipses'} ({engine.describe()})")


def _kinds(lists: list[str]) -> list[str]:
    kinds = [kind.strip() for each in lists for kind in each.split(",")]
    for kind in kinds:
        if kind not in REWRITTEN:
            raise InputError(
                f"--kinds: {kind!r} is never rewritten. Choose from {', '.join(REWRITTEN)}."
            )
    return kinds or list(REWRITTEN)
