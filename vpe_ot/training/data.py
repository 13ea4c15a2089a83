"""Read treebanks, labelled triggers and plain text for training."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import conllu
from nltk import Tree

from vpe_ot.parsing.brackets import parse_of
from vpe_ot.parsing.parser import Parse
from vpe_ot.records import Kind, Record
from vpe_ot.text.sentences import MAX_WORDS, split_sentences
from vpe_ot.text.words import Word, plain_spellings
from vpe_ot.triggers.detector import site_of
from vpe_ot.triggers.gate import sites

_ESCAPED = {"-LRB-": "(", "-RRB-": ")"}


class Parsed(NamedTuple):
    words: list[str]
    parse: Parse


class Sited(NamedTuple):
    """A sentence, with the kind of trigger, or None, at each site whose label is not in doubt."""

    words: Sequence[Word]
    kinds: dict[int, Kind | None]


def read_trees(path: Path) -> list[Parsed]:
    """A gzipped file of Penn Treebank brackets."""
    with gzip.open(path, "rt", encoding="utf-8") as stream:
        trees = Tree.fromstring(f"(FILE {stream.read()})")
    parsed = []
    for tree in trees:
        parse = parse_of(tree, lambda node: node.label(), list)
        words = plain_spellings([_ESCAPED.get(word, word) for word in tree.leaves()])
        words = [
            "'" if (w, t) == ('"', "POS") else w for w, t in zip(words, parse.tags, strict=True)
        ]
        parsed.append(Parsed(words, parse))
    return [sentence for sentence in parsed if len(sentence.words) <= MAX_WORDS]


def read_conllu(path: Path) -> list[conllu.TokenList]:
    with gzip.open(path, "rt", encoding="utf-8") as stream:
        return list(conllu.parse_incr(stream))


def word_classes(paths: Iterable[Path]) -> dict[str, str]:
    """For each word of some CoNLL-U treebanks, the tags that make a tenth or more of its uses."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for path in paths:
        for sentence in read_conllu(path):
            tokens = [token for token in sentence if isinstance(token["id"], int) and token["xpos"]]
            spelled = plain_spellings([token["form"] for token in tokens])
            for word, token in zip(spelled, tokens, strict=True):
                counts[word.lower()][token["xpos"]] += 1
    return {
        word: "/".join(sorted(tag for tag, count in tags.items() if 10 * count >= tags.total()))
        for word, tags in sorted(counts.items())
        if not any(map(str.isdigit, word)) and (tags.total() > 1 or "NNP" not in tags)
    }


def labelled_sites(records: Iterable[Record]) -> Iterator[Sited]:
    for record in records:
        for sentence in split_sentences(record.text):
            kinds: dict[int, Kind | None] = dict.fromkeys(sites(sentence.words))
            for case in record.ellipses:
                if case.trigger.overlaps(sentence.start, sentence.end):
                    site = site_of(sentence.words, case.trigger)
                    kinds[site] = case.kind or "vpe"
                    if case.doubtful:
                        del kinds[site]
            if kinds:
                yield Sited(sentence.words, kinds)
