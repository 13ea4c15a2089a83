"""Train tiny English models with Stanza's own trainers. They learn a few sentences by heart."""

import json
import random
import re
from contextlib import chdir
from pathlib import Path
from unittest.mock import DEFAULT, patch

import torch
from stanza.models import constituency_parser, mwt_expander, tagger, tokenizer
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.constituency import retagging
from stanza.models.constituency.tree_reader import read_trees
from stanza.utils.datasets import prepare_tokenizer_data

ANN, BO, STOP = "(NP (NNP Ann))", "(NP (NNP Bo))", "(. .)"
SANG = "(VP (VBD sang))"
TREES = {
    "Ann sang.": f"(S {ANN} {SANG} {STOP})",
    "Bo did.": f"(S {BO} (VP (VBD did)) {STOP})",
    "Ann sang, and Bo did.": (
        f"(S (S {ANN} {SANG}) (, ,) (CC and) (S {BO} (VP (VBD did))) {STOP})"
    ),
    "Bo sang, but Ann didn't.": (
        f"(S (S {BO} {SANG}) (, ,) (CC but) (S {ANN} (VP (VBD did) (RB not))) {STOP})"
    ),
    "Ann didn’t sing.": f"(S {ANN} (VP (VBD did) (RB not) (VP (VB sing))) {STOP})",
    "Ann will sing, but Bo won't.": (
        f"(S (S {ANN} (VP (MD will) (VP (VB sing)))) (, ,) (CC but)"
        f" (S {BO} (VP (MD will) (RB not))) {STOP})"
    ),
    "Bo can't.": f"(S {BO} (VP (MD can) (RB not)) {STOP})",
    "Bo said “Ann sang”.": (f"""(S {BO} (VP (VBD said) (`` ") (S {ANN} {SANG}) ('' ")) {STOP})"""),
    "Ann (Bo) sang.": f"(S (NP {ANN} (PRN (-LRB- -LRB-) {BO} (-RRB- -RRB-))) {SANG} {STOP})",
    "The boys' choir sang.": f"(S (NP (NP (DT The) (NNS boys) (POS ')) (NN choir)) {SANG} {STOP})",
}
# Stanza gives no offsets to the words of *won't*, as they do not spell it.
CONTRACTIONS = {
    "didn't": ["did", "n't"],
    "didn’t": ["did", "n’t"],
    "can't": ["ca", "n't"],
    "won't": ["will", "not"],
}

MODELS = {"tokenize": "tiny", "mwt": "tiny", "pos": "tiny", "constituency": "tiny"}
VECTORS = {"dependencies": [{"model": "pretrain", "package": "tiny"}]}
RESOURCES = {
    "en": {
        "packages": {"default": MODELS, "small": MODELS, "treeless": {"tokenize": "tiny"}},
        "tokenize": {"tiny": {}},
        "mwt": {"tiny": {}},
        "pos": {"tiny": VECTORS},
        "constituency": {"tiny": VECTORS},
    }
}

TRAINING = {
    "tokenize": (
        tokenizer,
        """--txt_file text --label_file labels --dev_txt_file text --dev_label_file labels
        --mwt_json_file mwt.json --steps 150 --eval_steps 150 --batch_size 8 --max_seqlen 100
        --emb_dim 16 --hidden_dim 16 --lr0 0.02 --dropout 0 --unit_dropout 0.02 --tok_noise 0
        --feat_dropout 0 --feat_unit_dropout 0""",
    ),
    "mwt": (
        mwt_expander,
        """--train_file written.conllu --eval_file written.conllu --gold_file written.conllu
        --output_file out.conllu --dict_only""",
    ),
    "pos": (
        tagger,
        """--train_file plain.conllu --eval_file plain.conllu --no_char --max_steps 80
        --eval_interval 80 --hidden_dim 16 --num_layers 1 --deep_biaff_hidden_dim 16
        --composite_deep_biaff_hidden_dim 8 --word_emb_dim 0 --tag_emb_dim 4 --transformed_dim 16
        --lr 0.02 --dropout 0 --word_dropout 0 --augment_nopunct 0
        --wordvec_pretrain_file en/pretrain/tiny.pt""",
    ),
    "constituency": (
        constituency_parser,
        """--train_file trees --eval_file trees --retag_method xpos --no_multistage
        --no_checkpoint --epochs 1 --epoch_size 600 --train_batch_size 10 --hidden_size 32
        --num_lstm_layers 1 --delta_embedding_dim 8 --optim adamw --learning_rate 0.01
        --oracle_frequency 0 --oracle_forced_errors 0 --word_dropout 0 --predict_dropout 0
        --lstm_input_dropout 0 --wordvec_pretrain_file en/pretrain/tiny.pt""",
    ),
}


def train(folder: Path) -> None:
    """Make `folder` a Stanza resources folder."""
    # Stanza scores trees with a Java program, only to choose the best epoch. We train just one.
    without_scoring = patch.multiple(
        "stanza.models.constituency.parser_training",
        EvaluateParser=DEFAULT,
        run_dev_set=lambda *_, **__: (1.0, None, None),
    )
    # It would also download a tagger to tag the trees again. Ours keep their own tags.
    without_retagging = patch.object(retagging, "build_retag_pipeline", return_value=None)
    with chdir(folder), without_scoring, without_retagging:
        _write_data()
        for processor, (trainer, options) in TRAINING.items():
            common = f"--lang en --shorthand en_tiny --save_dir en/{processor} --save_name tiny.pt"
            trainer.main(f"{common} --cpu {options}".split())
        Path("resources.json").write_text(json.dumps(RESOURCES))


def _write_data() -> None:
    trees = "\n".join(f"(ROOT {tree})" for tree in TREES.values())
    tagged = [
        [(node.children[0].label, node.label) for node in tree.yield_preterminals()]
        for tree in read_trees(trees)
    ]
    written = random.Random(0).sample(list(TREES) * 6, 6 * len(TREES))
    files = {
        "trees": trees,
        "plain.conllu": "".join(map(_plain_conllu, tagged)),
        "written.conllu": "".join(map(_written_conllu, written)),
        "text": "\n\n".join(" ".join(written[n : n + 4]) for n in range(0, len(written), 4)),
    }
    for name, content in files.items():
        Path(name).write_text(content, encoding="utf-8")
    prepare_tokenizer_data.main(["text", "written.conllu", "-o", "./labels", "-m", "mwt.json"])

    vocab = PretrainedWordVocab(
        sorted({w.lower() for words in tagged for w, _ in words}), lower=True
    )
    Pretrain(vocab=vocab, emb=torch.eye(len(vocab))).save("en/pretrain/tiny.pt")


def _row(number: int, word: str, tag: str = "_") -> str:
    return f"{number}\t{word}\t_\tX\t{tag}\t_\t{number - 1}\tdep\t_\t_\n"


def _plain_conllu(tagged: list[tuple[str, str]]) -> str:
    return "".join(_row(number, *pair) for number, pair in enumerate(tagged, 1)) + "\n"


def _written_conllu(sentence: str) -> str:
    rows, number = [], 0
    for token in re.findall(r"\w+(?:['’]t)?|\S", sentence):
        if token in CONTRACTIONS:
            rows.append(f"{number + 1}-{number + 2}\t{token}" + "\t_" * 8 + "\n")
        for word in CONTRACTIONS.get(token, [token]):
            number += 1
            rows.append(_row(number, word))
    return "".join(rows) + "\n"
