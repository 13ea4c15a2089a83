import numpy as np

from vpe_ot.candidates.passage import Document
from vpe_ot.encoder import Labels, Probabilities
from vpe_ot.parsing.embedded import EmbeddedParser, decode
from vpe_ot.parsing.tree import Bracket, build_tree
from vpe_ot.text.sentences import MAX_WORDS


def show(node):
    return f"({node.label} {' '.join(map(show, node.children))})" if node.children else node.label


def test_brackets_nest_in_the_order_given():
    brackets = [Bracket(1, 3, "S"), Bracket(1, 3, "VP"), Bracket(2, 3, "NP"), Bracket(0, 3, "PP")]
    tree = build_tree(["IN", "VBG", "NN"], brackets, offset=10)
    assert show(tree) == "(ROOT (PP IN (S (VP VBG (NP NN)))))"
    assert [leaf.start for leaf in tree.leaves()] == [10, 11, 12]


def test_the_surer_of_two_crossing_phrases_stays():
    phrases = np.array([[1, 0, 0], [0.3, 0.7, 0], [1, 0, 0], [1, 0, 0], [0.1, 0, 0.9], [1, 0, 0]])
    probabilities = Probabilities(np.ones((3, 1)), phrases, np.ones((3, 1)))
    parse = decode(probabilities, Labels(["X"], ["", "NP", "S+VP"], [""]))
    assert parse.brackets == [(1, 3, "S"), (1, 3, "VP")]


def test_the_embedded_parser_parses():
    tree = build_tree(*EmbeddedParser().parse(["The", "dog", "will", "chase", "a", "cat", "."]))
    assert show(tree) == "(ROOT (S (NP DT NN) (VP MD (VP VB (NP DT NN))) .))"


def test_the_longest_sentence_of_the_longest_words_fits():
    assert len(EmbeddedParser().parse(["xq7zk9" * 10] * MAX_WORDS).tags) == MAX_WORDS


def test_only_sentences_near_the_trigger_are_parsed():
    parsed = []

    class Watched(EmbeddedParser):
        def parse(self, words):
            parsed.append(words[1])
            return super().parse(words)

    text = " ".join(f"Runner {number} ran down the long road to the town." for number in range(50))
    document = Document(text, Watched())
    document.passage(30, document.sentences[30].start)
    assert parsed == ["26", "27", "28", "29", "30"]
