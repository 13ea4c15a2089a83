"""The parts of a candidate that an antecedent may keep or drop."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from vpe_ot.candidates.case import Candidate, Case
from vpe_ot.lexicon import BE, HAVE, NEGATIONS, word_set
from vpe_ot.parsing.tree import Node
from vpe_ot.records import Span

Place = Literal["left", "right", "outer", "inner", "degree"]
_MODIFIERS = word_set("PP SBAR ADVP PRN")
_PART_OF_A_PHRASE = word_set("$ £ € % & '")
_CONJUNCTIONS = word_set("CC CONJP")


@dataclass(frozen=True, eq=False)
class Part:
    """A phrase of a candidate, from position `start`, which takes in any conjunction before it.

    `place` is `left` of the head; `right` of it, in its own phrase; `outer`, in a verb phrase
    higher up; `inner`, within another part or the predicate; or a `degree` word in a comparison.
    A part that is dropped takes its own `parts` with it.
    """

    candidate: Candidate
    node: Node
    start: int
    place: Place
    parts: list["Part"] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.node.end

    @property
    def is_conjunct(self) -> bool:
        return self.start < self.node.start or (self.node.label == "VP" and self.place == "outer")

    @property
    def words(self) -> list[str]:
        return self.candidate.passage.words(self.start, self.end)

    @property
    def span(self) -> Span:
        return self.candidate.passage.span(self.start, self.end)

    @property
    def own(self) -> list[int]:
        """The positions that none of its own parts holds."""
        return _outside(range(self.start, self.end), self.parts)


def split(case: Case, candidate: Candidate) -> list[Part]:
    """The candidate's outermost parts, each holding its own."""
    clause, word = candidate.clause, case.passage.word
    parts = [
        Part(candidate, node, node.start, "left")
        for node in clause.premodifiers
        if (node.start in clause.auxiliaries and word(node.start) in BE | HAVE)
        or (
            node.label in ("ADVP", "RB")
            and word(node.start) not in NEGATIONS
            and _is_near(node, candidate)
        )
    ]
    parts += _inner(case, candidate, candidate.core)
    for level in clause.spine:
        if level is candidate.core or level is not clause.spine[-1]:
            place: Place = (
                "right"
                if level.end == candidate.core.end and level.start == candidate.start
                else "outer"
            )
            parts += [
                Part(candidate, node, start, place, _inner(case, candidate, node))
                for start, node in _phrases(case, level.siblings_after())
                if node is not clause.own_subject
            ]
    return parts


def shape(case: Case, candidate: Candidate, keeps: Callable[[Part], bool]) -> list[int]:
    """The antecedent's positions, given a judge of parts. The gap's own clause never stays."""
    parts = split(case, candidate)
    kept = set(_outside(range(candidate.core.start, candidate.core.end), parts))
    while parts:
        part = parts.pop(0)
        if case.site not in part.own and keeps(part):
            kept.update(part.own)
            parts[:0] = part.parts
    return sorted(kept.difference(_gap_clause(case, candidate)) | {candidate.head})


def pieces(case: Case, positions: Iterable[int]) -> tuple[Span, ...]:
    """Runs of positions as spans. Punctuation joins words, but neither starts nor ends a piece."""
    tokens = case.passage.tokens
    runs: list[list[int]] = []
    for position in positions:
        if tokens[position].is_punctuation and tokens[position].lower not in _PART_OF_A_PHRASE:
            continue
        if runs and all(token.is_punctuation for token in tokens[runs[-1][-1] + 1 : position]):
            runs[-1].append(position)
        else:
            runs.append([position])
    return tuple(case.passage.span(run[0], _closed(case, run[0], run[-1] + 1)) for run in runs)


def _closed(case: Case, start: int, end: int) -> int:
    """Take in the bracket or quotation mark that closes one opened inside the piece."""
    words, following = case.passage.words(start, end), case.passage.word(end)
    if following == '"':
        return end + words.count('"') % 2
    opening = {")": "(", "]": "["}.get(following, following)
    return end + 1 if words.count(opening) > words.count(following) else end


def _inner(case: Case, candidate: Candidate, node: Node) -> list[Part]:
    parts = []
    for index, (start, child) in enumerate(_phrases(case, node.children)):
        below = _inner(case, candidate, child)
        if child.covers(candidate.head):
            parts += below
        elif _is_degree(case, child):
            parts.append(Part(candidate, child, start, "degree"))
        elif index and (start < child.start or _is_optional(case, node, child, index)):
            parts.append(Part(candidate, child, start, "inner", below))
        else:
            parts += below
    return parts


def _is_optional(case: Case, parent: Node, child: Node, index: int) -> bool:
    if parent.label in ("PP", "SBAR") and index == 1:
        return False
    reduced = child.label in ("VP", "S") and parent.label in ("NP", "ADJP", "ADVP")
    after_pause = case.passage.word(child.start - 1) in (",", ";", ":", "—") and bool(
        child.children
    )
    return child.label in _MODIFIERS or reduced or after_pause or child is case.clause.node


def _is_degree(case: Case, node: Node) -> bool:
    measure = case.comparison.measure if case.comparison else range(0)
    return node.start in measure and node.end - 1 in measure


def _gap_clause(case: Case, candidate: Candidate) -> range:
    """The gap's clause from the word that opens it, even where the parser has split it up."""
    clause = case.clause
    if candidate.head > case.site:
        return range(case.gap)
    starts = [clause.start, clause.node.start]
    if case.passage.word(clause.start - 1) == clause.introducer:
        starts.append(clause.start - 1)
    if case.comparison:
        starts.append(case.comparison.marker)
    start = min((start for start in starts if start > candidate.head), default=case.site)
    end = clause.spine[-1].end if clause.node.covers(candidate.head) else clause.node.end
    return range(start, max(end, case.gap))


def _is_near(adverb: Node, candidate: Candidate) -> bool:
    between = range(adverb.end, candidate.start)
    return all(position in candidate.clause.auxiliaries for position in between)


def _phrases(case: Case, nodes: list[Node]) -> Iterator[tuple[int, Node]]:
    """Each node that is more than punctuation, starting at the conjunction before it, if any."""
    conjunction = None
    for node in nodes:
        if node.label in _CONJUNCTIONS:
            conjunction = node.start if conjunction is None else conjunction
        elif node.children or not case.passage.tokens[node.start].is_punctuation:
            yield node.start if conjunction is None else conjunction, node
            conjunction = None


def _outside(positions: range, parts: list[Part]) -> list[int]:
    return [p for p in positions if not any(part.start <= p < part.end for part in parts)]
