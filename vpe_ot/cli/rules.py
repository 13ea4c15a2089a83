"""`vpe-ot rules`."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vpe_ot.cli import options, streams
from vpe_ot.errors import InputError
from vpe_ot.formats.files import read_corpus
from vpe_ot.formats.plain import one_line

if TYPE_CHECKING:
    from vpe_ot.rules.grammar import Rule

ORDERS: dict[str, Callable[[Rule], float]] = {
    "confidence": lambda rule: -rule.confidence,
    "rank": lambda rule: rule.rank or float("inf"),
    "weight": lambda rule: -abs(rule.weight),
    "support": lambda rule: -rule.support,
}
EXAMPLES = 3


@click.command()
@click.argument("path", required=False, type=options.PATH, metavar="[RULES.json]")
@click.option(
    "--sort",
    type=click.Choice(list(ORDERS)),
    help="[default: the order that --resolver uses, or confidence]",
)
@click.option(
    "--resolver",
    type=click.Choice(options.RESOLVERS[1:]),
    help="Only the rules that this resolver uses.",
)
@click.option(
    "--task",
    type=click.Choice(["selection", "form"]),
    help="Only selection rules, or only form rules.",
)
@click.option(
    "--match", metavar="TEXT", default="", help="Only rules with this in their name or sentence."
)
@click.option("--limit", type=click.IntRange(min=1), help="At most this many rules of each task.")
@click.option(
    "--examples",
    type=options.PATH,
    metavar="CORPUS.jsonl",
    help="Show cases of this corpus for and against each rule that --match picks.",
)
@options.split_option("train")
@options.framework_files
def rules(
    path: Path | None,
    sort: str | None,
    resolver: str | None,
    task: str | None,
    match: str,
    limit: int | None,
    examples: Path | None,
    **corpus_choices: Any,
) -> None:
    """Show a grammar's rules."""
    from vpe_ot.cli.views.rules import rule_table
    from vpe_ot.rules.grammar import EMBEDDED, load_grammar

    if any(corpus_choices.values()) and not examples:
        raise InputError(
            "--split and --framework have no effect without --examples. Leave them out."
        )
    if examples and not (match or limit):
        raise InputError("--examples: say which rules, with --match or --limit.")
    grammar, name = load_grammar(path or EMBEDDED), options.grammar_name(path)
    used = {
        "paper": grammar.paper_ranking(),
        "ranked": [rule for rule in grammar.rules if rule.rank],
    }.get(resolver or "", grammar.rules)
    order = ORDERS[
        sort or {"ranked": "rank", "weighted": "weight"}.get(resolver or "", "confidence")
    ]
    matching = [
        rule
        for rule in sorted(used, key=order)
        if match.lower() in f"{rule.name} {grammar.sentence(rule.name)}".lower()
    ]
    shown = [
        rule
        for each in ([task] if task else ["selection", "form"])
        for rule in [rule for rule in matching if grammar.frameworks[rule.framework].task == each][
            :limit
        ]
    ]
    with streams.open_output(None) as stream:
        screen = streams.console(stream)
        screen.print(
            one_line(
                f"Grammar: {name}, learned from {grammar.cases} cases of {', '.join(grammar.corpora)}. {len(shown)} of its {len(grammar.rules)} rules:"
            )
        )
        screen.print(rule_table(grammar, shown))
        if examples and shown:
            from vpe_ot.cli.views.rules import example_views
            from vpe_ot.parsing.embedded import EmbeddedParser
            from vpe_ot.rules.evidence import evidence
            from vpe_ot.rules.registry import for_grammar
            from vpe_ot.rules.tableaux import labelled_cases

            frameworks = {
                each.name: each
                for each in for_grammar(grammar.frameworks, corpus_choices["framework_files"], name)
            }
            records = read_corpus([examples], corpus_choices["split"], "train")
            found = streams.each_with_progress(
                "Parsing", records, lambda record, _: list(labelled_cases(record, EmbeddedParser()))
            )
            for rule in shown:
                sightings = evidence(
                    frameworks[rule.framework], rule.name, chain.from_iterable(found)
                )
                screen.print(*example_views(grammar, rule, list(sightings), EXAMPLES), sep="\n")
