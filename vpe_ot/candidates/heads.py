"""The head word of a phrase."""

from vpe_ot.parsing.tree import Node


def head_of(node: Node) -> int:
    """The position of a phrase's head word. For a prepositional phrase, that of its noun."""
    while node.children:
        children = node.children
        if node.label == "PP":
            node = next((child for child in children if child.label in ("NP", "S")), children[0])
        elif node.label == "NP" and (nouns := _first_run(children, ("NN", "PRP", "CD"))):
            node = nouns[-1]
        elif all(child.label in ("RB", "RBR", "QP") for child in children):  # *twice as fast*
            node = children[-1]
        else:
            preferred = ("JJ", "VB", "ADJP", "NP", "VP", "S", "RB")
            node = next(
                (
                    child
                    for label in preferred
                    for child in children
                    if child.label.startswith(label)
                ),
                children[0],
            )
    return node.start


def _first_run(children: list[Node], labels: tuple[str, ...]) -> list[Node]:
    """The children with these labels that come before any conjunction or modifying phrase."""
    found: list[Node] = []
    for child in children:
        if child.label.startswith(labels):
            found.append(child)
        elif found and child.label in ("CC", ",", "PP", "SBAR"):
            break
    return found
