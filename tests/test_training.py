"""The whole recipe, from a tiny untrained base to an int8 file that parses."""

import gzip
import json

import pytest
from click.testing import CliRunner
from conftest import ROOT

from vpe_ot.encoder import MODELS
from vpe_ot.parsing.parser import Parse
from vpe_ot.parsing.tree import Bracket
from vpe_ot.training.scores import parser_scores

TREES = """
(ROOT (S (NP-SBJ (NNP Ann)) (VP (VBD sang)) (. .)))
(ROOT (S (NP-SBJ (DT The) (NN dog)) (VP (VBD did) (RB n't)) (. .)))
"""
CONLLU = (
    "# text = Ann sang\n1\tAnn\t_\t_\tNNP\t_\t_\t_\t_\t_\n2\tsang\t_\t_\tVBD\t_\t_\t_\t_\t_\n\n"
)


def test_brackets_are_scored_without_punctuation():
    gold = Parse(["NN", "VBD", "."], [Bracket(0, 3, "S"), Bracket(0, 1, "NP"), Bracket(1, 2, "VP")])
    found = Parse(["NN", "VBN", "."], [Bracket(1, 3, "VP")])
    assert parser_scores([(gold, found)]) == pytest.approx(
        {"tag accuracy": 200 / 3, "bracket F1": 50, "verb phrase F1": 100}
    )


@pytest.mark.filterwarnings("ignore")
def test_the_recipe(tmp_path):
    transformers = pytest.importorskip("transformers")
    from vpe_ot.training.__main__ import main

    base, models = tmp_path / "base", tmp_path / "models"
    config = transformers.BertConfig(
        hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=32
    )
    transformers.BertModel(config).save_pretrained(base)
    vocabulary = json.loads((MODELS / "tokenizer.json").read_text(encoding="utf-8"))["model"][
        "vocab"
    ]
    transformers.BertTokenizer(vocabulary).save_pretrained(base)
    (tmp_path / "trees.gz").write_bytes(gzip.compress(TREES.encode() * 5))
    (tmp_path / "conllu.gz").write_bytes(gzip.compress(CONLLU.encode()))
    passages = (ROOT / "corpora/triggers.jsonl").read_text(encoding="utf-8").splitlines(True)
    (tmp_path / "corpus.jsonl").write_text("".join(passages[::20]), encoding="utf-8")

    def step(*arguments):
        result = CliRunner().invoke(
            main, [*map(str, arguments), "--models", str(models)], catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return result.stdout

    trees, corpus = ("--trees", tmp_path / "trees.gz"), ("--corpus", tmp_path / "corpus.jsonl")
    conllu = "--conllu", tmp_path / "conllu.gz"
    training = *trees, *corpus, "--work", tmp_path / "work", "--base", base, "--epochs", 100
    step("gate", *corpus, *conllu)
    step("teacher", *training)
    checkpoint = (tmp_path / "work/teacher.safetensors").read_bytes()
    step("teacher", *training)  # resumes at the end, so there is nothing to do
    assert (tmp_path / "work/teacher.safetensors").read_bytes() == checkpoint
    step("student", *training, *conllu, "--teacher", base)
    step("polish", *training)
    assert (
        step("score", *trees) == "tag accuracy: 100.0\nbracket F1: 100.0\nverb phrase F1: 100.0\n"
    )
