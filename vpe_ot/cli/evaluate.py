"""`vpe-ot evaluate`."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

import click

from vpe_ot.cli import options, streams
from vpe_ot.errors import InputError
from vpe_ot.formats.files import read_corpus


@click.command()
@click.argument("corpora", nargs=-1, required=True, type=options.PATH, metavar="CORPUS.jsonl...")
@click.option(
    "--format",
    "form",
    type=click.Choice(["terminal", "json"]),
    default="terminal",
    show_default=True,
)
@options.split_option("dev")
@options.engine_options()
def evaluate(corpora: list[Path], form: str, split: str | None, **choices: Any) -> None:
    """Score a resolver against labelled records."""
    from vpe_ot.cli.views.scores import score_tables
    from vpe_ot.encoder import fingerprint
    from vpe_ot.evaluation import scores
    from vpe_ot.evaluation.tally import resolve_and_tally

    records = read_corpus(corpora, split, "dev")
    if not records:
        raise InputError(
            f"{', '.join(map(str, corpora))}: nothing to score. Give labelled records."
        )
    for record in records:
        if "ellipses" not in record.fields:
            raise InputError(
                f"{record.source}: this record has no `ellipses`. Label it, with an empty list if "
                "it has no case, or remove it."
            )
    engine = options.make_engine(**choices)
    tallies = streams.each_with_progress(
        "Scoring",
        records,
        lambda record, _: resolve_and_tally(record, engine.parser, engine.resolver),
    )
    overall, classes = scores.overall(tallies), scores.by_class(tallies)
    settings = {
        "corpus": ", ".join(map(str, corpora)),
        "split": split or ("dev" if any("split" in record.fields for record in records) else "all"),
        **engine.settings,
        "model": fingerprint(),
        "version": version("vpe-ot"),
        "intervals": f"95%, {scores.RESAMPLES} resamples of records, seed {scores.SEED}",
    }
    with streams.open_output(None) as stream:
        if form == "json":
            by_class = {name: each.plain() for name, each in classes.items()}
            stream.write(
                json.dumps(
                    {"settings": settings, **overall.plain(), "by_class": by_class}, indent=1
                )
                + "\n"
            )
        else:
            screen = streams.console(stream)
            screen.width = max(screen.width, 80)  # better to wrap a figure than to cut it
            screen.print(score_tables(overall, classes, settings))
