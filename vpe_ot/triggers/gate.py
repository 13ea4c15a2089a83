"""The gate: a logistic regression on neighbouring words that drops the plain auxiliaries."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from vpe_ot.lexicon import AUXILIARIES, SUBJECT_PRONOUNS, word_set
from vpe_ot.text.words import Word

_EDGE = "|"
_SKIPPED = word_set("not also just still never ever really already always even now only then")
_LEFT_CUES = word_set("than as so nor neither if but what how where which who unless when")


def sites(words: Sequence[Word]) -> list[int]:
    """The positions of the words that could be triggers."""
    return [index for index, word in enumerate(words) if word.lower in AUXILIARIES]


@dataclass(frozen=True)
class Gate:
    """`classes` gives each known word the set of tags that it can take, such as `NN/VB`."""

    classes: Mapping[str, str]
    weights: Mapping[str, float]
    threshold: float

    @classmethod
    def load(cls, path: Path) -> "Gate":
        return cls(**json.loads(path.read_text(encoding="utf-8")))

    def passing(self, words: Sequence[Word]) -> list[int]:
        """The sites of a sentence that are worth the encoder's time."""
        return [site for site in sites(words) if self.score(words, site) >= self.threshold]

    def score(self, words: Sequence[Word], site: int) -> float:
        weight = self.weights.get
        return sum([weight(feature, 0.0) for feature in self.features(words, site)])

    def features(self, words: Sequence[Word], site: int) -> list[str]:
        own = words[site].lower
        left = [word.lower for word in words[max(site - 8, 0) : site]][::-1] + [_EDGE] * 2
        right = [word.lower for word in words[site + 1 : site + 7] if word.lower not in _SKIPPED]
        right += [_EDGE] * 3
        inverted = right[0] in SUBJECT_PRONOUNS
        cue = next((word for word in left if word in _LEFT_CUES), _EDGE)
        before, first, second = self._class(left[0]), self._class(right[0]), self._class(right[1])
        return [
            f"own {own}",
            f"-1 {left[0]}",
            f"-2 {left[1]}",
            f"+1 {right[0]}",
            f"+2 {right[1]}",
            f"-1c {before}",
            f"+1c {first}",
            f"+2c {second}",
            f"+3c {self._class(right[2])}",
            f"own+1 {own} {right[0]}",
            f"own-1 {own} {left[0]}",
            f"own+1c {own} {first}",
            f"-1c+1c {before} {first}",
            f"+1c+2c {first} {second}",
            f"inverted {inverted} {second}",
            f"cue {cue}",
            f"cue+1c {cue} {first}",
        ]

    def _class(self, word: str) -> str:
        return self.classes.get(word) or "-" + word[-2:]
