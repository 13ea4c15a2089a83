"""What a noun phrase refers to, as far as pronouns can tell: person, number and gender."""

from typing import NamedTuple

from vpe_ot.candidates.heads import head_of
from vpe_ot.candidates.passage import Passage
from vpe_ot.lexicon import word_set
from vpe_ot.parsing.tree import Node


class Pronouns(NamedTuple):
    subject: str
    object: str
    possessive: str
    independent: str
    reflexive: str


PRONOUNS = {
    forms[0]: Pronouns(*forms)
    for forms in map(
        str.split,
        (
            "i me my mine myself",
            "we us our ours ourselves",
            "you you your yours yourself",
            "thou thee thy thine thyself",
            "he him his his himself",
            "she her her hers herself",
            "it it its its itself",
            "they them their theirs themselves",
            "one one one's one's oneself",
        ),
    )
}
OWNERS = {form: name for name, forms in PRONOUNS.items() for form in forms} | {"yourselves": "you"}

_MALE = word_set(
    "mr. mr sir man boy father dad son brother husband uncle nephew grandfather grandson king "
    "prince lord gentleman waiter boyfriend chairman spokesman"
)
_FEMALE = word_set(
    "mrs. mrs ms. ms miss woman girl mother mum mom daughter sister wife aunt niece grandmother "
    "granddaughter queen princess lady maiden maid widow waitress actress hostess girlfriend bride"
)
_PLURAL = word_set("these those both all some many most few several others people")
_ANYONE = word_set(
    "nobody somebody anybody everybody someone anyone everyone none who whoever each neither"
)


class Referent(NamedTuple):
    """`pronoun` is the subject pronoun that stands for it, or None where gender is not known."""

    word: str
    pronoun: str | None

    @property
    def is_pronoun(self) -> bool:
        return self.word in OWNERS

    @property
    def is_indefinite(self) -> bool:
        """*nobody* is called *they*, but is not plural."""
        return self.word in _ANYONE

    @property
    def person(self) -> int:
        return {"i": 1, "we": 1, "you": 2, "thou": 2}.get(self.pronoun or "", 3)

    def agrees(self, other: "Referent") -> bool:
        singular = ("he", "she", "it", None)
        if None in (self.pronoun, other.pronoun):
            return self.pronoun in singular and other.pronoun in singular
        return self.pronoun == other.pronoun


def referent_of(passage: Passage, phrase: Node) -> Referent:
    head = passage.tokens[head_of(phrase)]
    if any(child.label == "CC" and passage.word(child.start) == "and" for child in phrase.children):
        words = passage.words(phrase.start, phrase.end)
        return Referent(head.lower, "we" if "i" in words else "you" if "you" in words else "they")
    if head.tag in ("PRP", "EX") or head.lower == "i":
        return Referent(head.lower, OWNERS.get(head.lower))
    if head.tag in ("NNS", "NNPS") or head.lower in _PLURAL | _ANYONE:
        return Referent(head.lower, "they")
    # A title shows the gender of a name, but the owner in *the king's horse* does not.
    named = {leaf.start for leaf in head.node.siblings_before() if leaf.label == "NNP"}
    nouns = {head.lower, *map(passage.word, named)}
    return Referent(head.lower, "he" if nouns & _MALE else "she" if nouns & _FEMALE else None)
