"""Options that several commands share, and the engine that they set up."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from vpe_ot.errors import InputError

if TYPE_CHECKING:
    from vpe_ot.parsing.parser import Parser
    from vpe_ot.resolvers import Resolver
    from vpe_ot.rules.grammar import Grammar

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

PATH = click.Path(path_type=Path, allow_dash=True, readable=False)
RESOLVERS = ("recency", "paper", "ranked", "weighted")


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


parser_options = together(
    click.option(
        "--parser",
        type=click.Choice(["embedded", "stanza"]),
        default="embedded",
        show_default=True,
        help="Who splits, tags and parses the text.",
    ),
    click.option(
        "--stanza-models", metavar="PACKAGE|FOLDER", help="The models of --parser stanza."
    ),
)
framework_files = click.option(
    "--framework",
    "framework_files",
    type=PATH,
    multiple=True,
    metavar="FILE.py",
    help="A file with frameworks that the grammar uses.",
)
given_triggers = click.option(
    "--given-triggers",
    is_flag=True,
    help="Resolve the triggers in the input records, and look for no others.",
)
output = click.option("-o", "--output", type=PATH, help="Write to this file, not to the screen.")


def split_option(default: str) -> Decorator:
    return click.option(
        "--split",
        metavar="NAME",
        help=f"Where records have a split, read this one, or `all`.  [default: {default}]",
    )


def engine_options(resolvers: Sequence[str] = RESOLVERS) -> Decorator:
    return together(
        click.option(
            "--resolver",
            type=click.Choice(resolvers),
            default="weighted",
            show_default=True,
            help="How the antecedent is picked.",
        ),
        click.option(
            "--rules",
            type=PATH,
            metavar="RULES.json",
            help="A grammar from `learn`, in place of the embedded one.",
        ),
        framework_files,
        parser_options,
    )


class Engine(NamedTuple):
    """`settings` names the resolver, the grammar and the parser."""

    parser: Parser
    resolver: Resolver
    grammar: Grammar | None
    settings: dict[str, str]

    def describe(self) -> str:
        return ", ".join(f"{name}: {value}" for name, value in self.settings.items())


def make_parser(parser: str, stanza_models: str | None) -> Parser:
    if parser == "stanza":
        from vpe_ot.parsing.stanza import StanzaParser

        return StanzaParser(stanza_models)
    if stanza_models:
        raise InputError(
            "--stanza-models has no effect here. Add --parser stanza, or leave it out."
        )
    from vpe_ot.parsing.embedded import EmbeddedParser

    return EmbeddedParser()


def make_engine(
    resolver: str, rules: Path | None, framework_files: Sequence[Path], **parser_choice: Any
) -> Engine:
    from vpe_ot.resolvers import Recency, from_grammar
    from vpe_ot.rules.grammar import EMBEDDED, load_grammar
    from vpe_ot.rules.registry import for_grammar

    name = grammar_name(rules)
    grammar: Grammar | None = None
    chosen: Resolver = Recency()
    if resolver != "recency":
        grammar = load_grammar(rules or EMBEDDED)
        chosen = from_grammar(
            resolver, grammar, for_grammar(grammar.frameworks, framework_files, name)
        )
    elif rules or framework_files:
        raise InputError(
            "--rules and --framework have no effect on the resolver recency. Leave them out."
        )
    parser = make_parser(**parser_choice)
    settings = {"resolver": resolver, "grammar": name if grammar else "none", "parser": parser.name}
    return Engine(parser, chosen, grammar, settings)


def grammar_name(rules: Path | None) -> str:
    return str(rules) if rules else "embedded"
