"""The clause round a verb or predicate: its subject, auxiliaries, polarity and introducer."""

from dataclasses import dataclass
from functools import cached_property

from vpe_ot.candidates.passage import Passage
from vpe_ot.candidates.referent import Referent, referent_of
from vpe_ot.lexicon import AUXILIARIES, NEGATIONS, SUBJECT_PRONOUNS, word_set
from vpe_ot.parsing.tree import Node

CLAUSES = word_set("S SQ SINV SBARQ")
_ONLY_SUBJECTS = word_set("i he she we they u")
_NOUNS = word_set("NP PRP EX NNP")
_INVERTERS = word_set("so neither nor as than")
_SUBORDINATORS = word_set(
    "than as if unless when whenever because although though while until before after since like"
)
_WH_WORDS = word_set("what whatever who whoever which where wherever how why whether")
_ASKING = word_set(
    "ask asks asked wonder wonders wondered wondering know knows knew see doubt sure"
)
_SEEMING = word_set("seem seems seemed look looks looked sound sounds sounded")
_CONNECTIVES = _SUBORDINATORS | word_set("and but or so nor neither yet")


@dataclass(frozen=True, eq=False)
class Clause:
    """The smallest clause whose predicate is `predicate`: a verb's node, or a phrase after *be*."""

    passage: Passage
    predicate: Node

    @cached_property
    def spine(self) -> list[Node]:
        """The predicate and the verb phrases above it."""
        spine = [self.predicate]
        for node in self.predicate.ancestors():
            if node.label != "VP":
                break
            spine.append(node)
        return spine

    @property
    def node(self) -> Node:
        """The node above the verb phrases: a clause, or the noun phrase a participle modifies."""
        return self.spine[-1].parent or self.spine[-1]

    @cached_property
    def premodifiers(self) -> list[Node]:
        """What stands before the predicate in its clause, less earlier conjuncts, in order."""
        found: list[Node] = []
        for node in self.spine:
            before = node.siblings_before()
            if node is self.spine[-1] or not any(other.label in ("CC", "VP") for other in before):
                found = before + found
        return found

    @cached_property
    def auxiliaries(self) -> list[int]:
        """The positions of the auxiliaries before the predicate."""
        return [
            node.start
            for node in self.premodifiers
            if (node.is_verb or node.label in ("MD", "TO"))
            and self.passage.word(node.start) in AUXILIARIES
        ]

    @property
    def auxiliary_words(self) -> list[str]:
        return [self.passage.word(position) for position in self.auxiliaries]

    @property
    def first_verb(self) -> int:
        """The position of the verb that carries the tense, if any does."""
        return min([*self.auxiliaries, self.predicate.start])

    @cached_property
    def fronted(self) -> int | None:
        """The position of a *so*, *nor* or *as* before the first verb: *So, too, did wages*."""
        position = self.first_verb - 1
        while self.passage.word(position) in (",", "too", "also", "indeed"):
            position -= 1
        return position if self.passage.word(position) in _INVERTERS else None

    @cached_property
    def own_subject(self) -> Node | None:
        """The subject, where the clause spells it out."""
        if self.node.label == "NP":
            return None
        before = [node for node in self.premodifiers if node.parent is self.node]
        nouns = [node for node in before if node.label in _NOUNS]
        following = [node for node in nouns if node.start > self.first_verb]
        if following or not self._stands_before_subject(before):
            return next(iter(following or nouns[::-1]), None)
        return self._following_noun()

    @property
    def start(self) -> int:
        """The position of the subject or the first verb, whichever comes first."""
        return min(self.first_verb, self.own_subject.start if self.own_subject else self.first_verb)

    @cached_property
    def subject(self) -> Node | None:
        """The subject, spelled out or understood from the clause above. An order has none."""
        if self.own_subject:
            return self.own_subject
        for node in [self.spine[-1], *self.spine[-1].ancestors()]:
            nouns = [other for other in node.siblings_before() if other.label == "NP"]
            if nouns and (self.is_relative or not self.is_finite):
                return nouns[-1]
        return None

    @cached_property
    def referent(self) -> Referent | None:
        """Who or what the subject is."""
        if self.subject:
            return referent_of(self.passage, self.subject)
        return Referent("you", "you") if self.is_imperative else None

    @property
    def is_finite(self) -> bool:
        return self.passage.tokens[self.first_verb].tag not in ("TO", "VBG", "VBN")

    @property
    def is_relative(self) -> bool:
        above = self.node.parent
        return bool(above and above.label == "SBAR" and above.parent and above.parent.label == "NP")

    @property
    def is_inverted(self) -> bool:
        return self.own_subject is not None and self.own_subject.start > self.first_verb

    @cached_property
    def is_imperative(self) -> bool:
        verb = self.passage.tokens[self.first_verb]
        bare = verb.tag == "VB" or verb.lower == "do"
        return bare and self.own_subject is None and not self.is_relative

    @cached_property
    def is_question(self) -> bool:
        if self.introducer in _INVERTERS:
            return False
        return self._stop() == "?" or self.node.label in ("SQ", "SBARQ")

    @cached_property
    def is_negated(self) -> bool:
        word, head = self.passage.word, self.predicate
        words = [
            word(leaf.start)
            for node in self.premodifiers
            if node.start >= self.start
            for leaf in node.leaves()[:2]
        ]
        if word(head.start) in AUXILIARIES:  # *did not*, *did he not*
            end = self.own_subject.end if self.own_subject and self.is_inverted else head.end
            words += {word(head.end), word(self.passage.skip_adverbs(end))} & {"not", "never"}
        return not NEGATIONS.isdisjoint(words) or self.introducer in ("neither", "nor")

    @cached_property
    def introducer(self) -> str:
        """The word that opens the clause, such as *than*, *if*, *who* or *but*, or nothing."""
        if self.fronted is not None and self.is_inverted:
            return self.passage.word(self.fronted)
        if (before := self.passage.word(self.start - 1)) in _INVERTERS:
            return before
        above = self.node.parent
        if above and above.label in ("SBAR", "SBARQ", "PP") and above.start < self.node.start:
            opener = self.node.siblings_before()[-1]
            return self.passage.word(opener.start)
        first = max(self.node.start - 1, self.passage.root(self.start).start)
        words = self.passage.words(first, self.start)
        return next((word for word in words if word in _CONNECTIVES), "")

    @cached_property
    def governor(self) -> int | None:
        """The position of the verb or adjective whose phrase holds this clause, if one does."""
        if self.passage.word(self.first_verb) == "to":
            before = [
                token
                for token in self.passage.tokens[: self.first_verb][-2:]
                if token.lower != "not"
            ]
            if before and (before[-1].node.is_verb or before[-1].tag == "JJ"):
                return before[-1].node.start
        for node in self.node.ancestors():
            if node.label in ("VP", "ADJP"):
                heads = [child for child in node.children if child.is_verb or child.label == "JJ"]
                return heads[0].start if heads else None
            # *talked about leaving*
            is_object = (
                node.label == "PP" and len(node.siblings_before()) == 1 and not self.is_finite
            )
            if node.label not in ("SBAR", "S") and not is_object:
                break
        return None

    @property
    def governing_word(self) -> str:
        """The governor in lower case, or nothing."""
        return "" if self.governor is None else self.passage.word(self.governor)

    @cached_property
    def role(self) -> str:
        """main, relative, wh, adverbial, complement, infinitive, gerund or participle."""
        if not self.is_finite:
            tag = self.passage.tokens[self.first_verb].tag
            return {"TO": "infinitive", "VBG": "gerund"}.get(tag, "participle")
        if self.is_relative:
            return "relative"
        if not self.depth:
            return "main"
        if self.introducer in _WH_WORDS:
            return "wh"
        seeming = self.governing_word in _SEEMING
        return "adverbial" if self.introducer in _SUBORDINATORS and not seeming else "complement"

    @property
    def is_complement(self) -> bool:
        """Whether its governor takes it, as *wonder* takes *where she could*."""
        asked = self.governing_word in _ASKING
        indirect_question = asked and self.introducer in ("if", "whether", "why", "how", "where")
        return indirect_question or self.role in ("complement", "infinitive", "gerund")

    @property
    def depth(self) -> int:
        """How many phrases other than coordinated clauses hold this clause."""
        return sum(
            node.label in CLAUSES and not _is_main(node)
            for node in [self.node, *self.node.ancestors()]
        ) + (self.node.label == "NP")

    def _stands_before_subject(self, before: list[Node]) -> bool:
        """Whether the first verb is inverted, even if the parse makes its subject an object."""
        previous, verb, following = (
            self.passage.word(self.first_verb + step) for step in (-1, 0, 1)
        )
        if verb not in AUXILIARIES or not self.is_finite or previous in ("who", "which"):
            return False
        if self.fronted is not None:
            return True
        if any(node.label in _NOUNS for node in before):
            return False
        opens = all(node.label in ("``", ",", "CC", "INTJ", "UH", "WHADVP") for node in before)
        asks = self.node.label in ("SQ", "SINV", "SBARQ") or (opens and self._stop() == "?")
        return asks or following in _ONLY_SUBJECTS

    def _stop(self) -> str:
        rest = self.passage.words(self.predicate.start, self.passage.root(self.predicate.start).end)
        return next((word for word in rest if word in (".", "?", "!", ";")), "")

    def _following_noun(self) -> Node | None:
        start = self.first_verb + 1
        while self.passage.word(start) in ("not", "also", "too"):
            start += 1
        if start == len(self.passage.tokens):
            return None
        leaf = self.passage.tokens[start].node
        if self.passage.word(start) in SUBJECT_PRONOUNS | _ONLY_SUBJECTS:
            return leaf
        nouns = [node for node in leaf.ancestors() if node.start == start and node.label == "NP"]
        return nouns[-1] if nouns else None


def _is_main(clause: Node) -> bool:
    parent = clause.parent
    if parent is None or parent.label == "ROOT":
        return True
    if any(node.label == "``" for node in clause.siblings_before()[-1:] + clause.children[:1]):
        return True  # direct speech
    first = clause.children[0]
    has_subject_or_order = first.label != "VP" or first.leaves()[0].label == "VB"
    return parent.label in CLAUSES and has_subject_or_order
