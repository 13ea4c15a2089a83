"""The way from a record's text to its resolved ellipses."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from vpe_ot.candidates.case import Candidate, Case
from vpe_ot.candidates.cases import given_triggers, make_cases
from vpe_ot.candidates.parts import pieces, shape
from vpe_ot.candidates.passage import Document
from vpe_ot.parsing.parser import Parser
from vpe_ot.readings.edits import make_edit
from vpe_ot.readings.reading import readings, source_of
from vpe_ot.readings.verbs import wanted_form
from vpe_ot.records import KINDS, UNFILLED, Edit, Ellipsis, Record
from vpe_ot.resolvers import Resolver
from vpe_ot.triggers.detector import find_triggers


class Decision(NamedTuple):
    """A resolved ellipsis, with the case behind it and the candidate chosen, if any was."""

    ellipsis: Ellipsis
    case: Case
    candidate: Candidate | None


@dataclass(frozen=True)
class Pipeline:
    """`kinds` are the kinds of ellipsis to rewrite, and `mark` brackets the added words."""

    parser: Parser
    resolver: Resolver
    given_triggers: bool = False
    kinds: Collection[str] = KINDS
    mark: bool = False

    def resolve(
        self, record: Record, reached: Callable[[int], None] = lambda offset: None
    ) -> Record:
        """`reached` is told how far into the text the work has come."""
        ellipses = []
        for ellipsis, _, _ in self.decisions(record):
            ellipses.append(ellipsis)
            reached(ellipsis.trigger.end)
        return replace(record, ellipses=tuple(ellipses))

    def decisions(self, record: Record) -> Iterator[Decision]:
        """One decision for each trigger, in the order of the text."""
        if self.given_triggers and not record.ellipses:
            return
        document = Document(record.text, self.parser)
        if self.given_triggers:
            triggers = given_triggers(document, record)
        else:
            triggers = find_triggers(record.text, document.sentences)
        earlier: list[Ellipsis] = []
        edited = -1
        for trigger, case in make_cases(document, triggers, earlier):
            decision = self.decide(case, trigger.confidence)
            if edit := decision.ellipsis.edit:
                if edit.start <= edited:  # the gap lies in words that an earlier edit moved
                    decision = decision._replace(ellipsis=replace(decision.ellipsis, edit=None))
                edited = max(edited, edit.end)
            earlier.append(decision.ellipsis)
            yield decision

    def decide(self, case: Case, detection: float = 1.0) -> Decision:
        """`detection` is the probability that the trigger is one."""
        bare = Ellipsis(kind=case.kind, trigger=case.trigger)
        if case.kind in UNFILLED:
            return Decision(bare, case, None)
        choice = self.resolver.choose(case) if case.candidates else None
        if choice is None or (not self.given_triggers and _points_outside(case, choice.candidate)):
            return Decision(replace(bare, kind="exophoric"), case, None)
        candidate, probability = choice
        antecedent = pieces(
            case, shape(case, candidate, lambda part: self.resolver.keeps(case, part))
        )
        source = source_of(case, candidate, antecedent)
        texts, certain = readings(source, wanted_form(case))
        edit: Edit | None = None
        if certain and case.kind in self.kinds:
            edit = make_edit(source, texts[0], mark=self.mark)
        ellipsis = replace(
            bare,
            antecedent=antecedent,
            head=case.passage.span(candidate.head, candidate.head + 1),
            readings=texts,
            confidence=probability and round(probability * detection, 3),
            edit=edit,
        )
        return Decision(ellipsis, case, candidate)


def _points_outside(case: Case, best: Candidate) -> bool:
    """*Don't!* and *You shouldn't have!* answer a deed, which plain narration only describes."""
    clause = case.clause
    reproach = case.passage.words(clause.start, clause.start + 2) == ["you", "should"]
    cry = case.quotation is not None and clause.is_negated and (clause.is_imperative or reproach)
    return cry and best.quotation is None and best.clause.role == "main"
