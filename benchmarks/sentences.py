"""Sentence boundaries on a CoNLL-U treebank: our splitter beside Punkt, trained on a corpus.

python benchmarks/sentences.py corpora/brown.jsonl gum/dev.conllu.gz
"""

import sys
from itertools import accumulate
from pathlib import Path

from common import print_row
from nltk.tokenize.punkt import PunktSentenceTokenizer

from vpe_ot.formats.files import read_corpus
from vpe_ot.text.sentences import split_sentences
from vpe_ot.training.data import read_conllu


def main(corpus: Path, treebank: Path) -> None:
    punkt = PunktSentenceTokenizer(
        "\n\n".join(record.text for record in read_corpus([corpus], None, "train"))
    )
    paragraphs: list[list[str]] = []
    for sentence in read_conllu(treebank):
        if not paragraphs or any(key.startswith(("newpar", "newdoc")) for key in sentence.metadata):
            paragraphs.append([])
        paragraphs[-1].append(sentence.metadata["text"])
    splitters = {
        "vpe-ot": lambda text: [sentence.start for sentence in split_sentences(text)],
        "Punkt": lambda text: [start for start, _ in punkt.span_tokenize(text)],
    }
    for name, split in splitters.items():
        shared = both = 0
        for sentences in paragraphs:
            wanted = set(accumulate(len(sentence) + 1 for sentence in sentences[:-1]))
            found = set(split(" ".join(sentences))[1:])
            shared, both = shared + len(wanted & found), both + len(wanted) + len(found)
        print_row(name, 200 * shared / both)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
