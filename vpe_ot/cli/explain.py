"""`vpe-ot explain`."""

from pathlib import Path
from typing import Any

import click

from vpe_ot.cli import options, streams
from vpe_ot.cli.views.cases import CaseView


@click.command()
@click.argument("inputs", nargs=-1, type=options.PATH, metavar="[FILE|-]...")
@click.option(
    "--format",
    "form",
    type=click.Choice(["terminal", "otsoft"]),
    default="terminal",
    show_default=True,
)
@options.output
@options.given_triggers
@options.engine_options(options.RESOLVERS[1:])
def explain(
    inputs: list[Path], form: str, output: Path | None, given_triggers: bool, **choices: Any
) -> None:
    """Show the tableau behind each decision.

    The resolvers `paper` and `ranked` give a tableau of violations, and `weighted` each rule's
    contribution.
    """
    from vpe_ot import explanation
    from vpe_ot.cli.views.tableau import explanation_view
    from vpe_ot.formats.otsoft import otsoft_lines
    from vpe_ot.pipeline import Pipeline
    from vpe_ot.resolvers import Strict, Weighted

    streams.protect([choices["rules"], *choices["framework_files"]], output)
    records = streams.read_inputs(inputs, output, given_triggers=given_triggers)
    parser, resolver, grammar, _ = engine = options.make_engine(**choices)
    assert grammar and isinstance(resolver, Strict | Weighted)
    pipeline = Pipeline(parser, resolver, given_triggers)
    with streams.open_output(output) as stream:
        results = streams.each_with_progress(
            "Resolving",
            records,
            lambda record, _: [
                (each.ellipsis, explanation.explain(each, resolver))
                for each in pipeline.decisions(record)
            ],
        )
        if form == "otsoft":
            stream.writelines(
                otsoft_lines(
                    (why for result in results for _, why in result if why), resolver.selection
                )
            )
        else:
            screen = streams.console(stream)
            for record, result in zip(records, results, strict=True):
                view = CaseView(record)
                for ellipsis, why in result:
                    screen.print(view(ellipsis))
                    if why:
                        screen.print(explanation_view(why, resolver, grammar))
    if records:
        streams.note(engine.describe())
