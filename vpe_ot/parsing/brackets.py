"""Turn another library's tree into a `Parse`."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from vpe_ot.parsing.parser import Parse
from vpe_ot.parsing.tree import Bracket

Tree = TypeVar("Tree")


def parse_of(
    root: Tree, label: Callable[[Tree], str], children: Callable[[Tree], Sequence[Tree]]
) -> Parse:
    """The root's own label and all function tags (`NP-SBJ`) are dropped. Leaves are words."""
    tags: list[str] = []
    brackets: list[Bracket] = []

    def visit(node: Tree) -> None:
        below = children(node)
        if isinstance(below[0], str) or not children(below[0]):
            tags.append(label(node))
            return
        start, position = len(tags), len(brackets)
        for child in below:
            visit(child)
        brackets.insert(position, Bracket(start, len(tags), label(node).split("-")[0]))

    for child in children(root):
        visit(child)
    return Parse(tags, brackets)
