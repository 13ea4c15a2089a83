"""A constituency tree over the words of one sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Bracket(NamedTuple):
    """A phrase, as its label and its words from `start` up to `end`."""

    start: int
    end: int
    label: str


@dataclass(eq=False)
class Node:
    """A phrase, or a word under its tag. Labels are the Penn Treebank's, without function tags."""

    label: str
    start: int
    end: int
    children: list["Node"] = field(default_factory=list, repr=False)
    parent: "Node | None" = field(default=None, repr=False)

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first, left to right."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if not node.children]

    def siblings_before(self) -> list["Node"]:
        return (
            [node for node in self.parent.children if node.end <= self.start] if self.parent else []
        )

    def siblings_after(self) -> list["Node"]:
        return (
            [node for node in self.parent.children if node.start >= self.end] if self.parent else []
        )

    @property
    def is_verb(self) -> bool:
        return self.label.startswith("VB")

    def covers(self, position: int) -> bool:
        return self.start <= position < self.end


def build_tree(tags: Sequence[str], brackets: Iterable[Bracket], offset: int = 0) -> Node:
    """The tree of brackets that do not cross, with its words counted from `offset`.

    Of two brackets over the same words, the earlier is the outer one.
    """
    nodes = [Node(label, offset + start, offset + end) for start, end, label in brackets]
    nodes += [Node(tag, index, index + 1) for index, tag in enumerate(tags, offset)]
    stack = [Node("ROOT", offset, offset + len(tags))]
    for node in sorted(nodes, key=lambda node: (node.start, -node.end)):
        while stack[-1].end <= node.start:
            stack.pop()
        node.parent = stack[-1]
        node.parent.children.append(node)
        stack.append(node)
    return stack[0]
