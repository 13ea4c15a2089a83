"""`python -m vpe_ot.training`: the steps that make the embedded models, in order."""

import dataclasses
import json
import logging
from pathlib import Path
from typing import Any

import click

from vpe_ot.encoder import MODELS, Labels
from vpe_ot.formats.files import read_corpus
from vpe_ot.parsing.embedded import EmbeddedParser
from vpe_ot.training import data, examples, loop, silver
from vpe_ot.training.export import export
from vpe_ot.training.gate import fit_gate
from vpe_ot.training.network import Network
from vpe_ot.training.scores import parser_scores
from vpe_ot.triggers.gate import Gate

TEACHER = "FacebookAI/roberta-base"
STUDENT = "sentence-transformers/all-MiniLM-L6-v2"

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
trees_option = click.option("--trees", type=FILE, required=True, help="Gzipped Penn trees.")
corpus_option = click.option(
    "--corpus", type=FILE, multiple=True, required=True, help="Records; only `train` is read."
)
conllu_option = click.option(
    "--conllu", type=FILE, multiple=True, required=True, help="A gzipped CoNLL-U treebank."
)
work_option = click.option("--work", type=FOLDER, required=True, help="Checkpoints go here.")
models_option = click.option("--models", type=FOLDER, default=MODELS, help="The shipped files.")


@click.group(help=__doc__)
def main() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    loop.log.setLevel(logging.INFO)


@main.command()
@corpus_option
@conllu_option
@models_option
def gate(corpus: list[Path], conllu: list[Path], models: Path) -> None:
    """Fit the trigger gate."""
    fitted = fit_gate(_sited(corpus), data.word_classes(conllu))
    models.mkdir(parents=True, exist_ok=True)
    (models / "gate.json").write_text(json.dumps(dataclasses.asdict(fitted)), encoding="utf-8")


@main.command()
@trees_option
@corpus_option
@work_option
@models_option
@click.option("--base", default=TEACHER, show_default=True, help="A hub name or a folder.")
@click.option("--epochs", default=4, show_default=True)
def teacher(base: str, epochs: int, work: Path, **sources: Any) -> None:
    """Train the large encoder on trees and triggers."""
    labels, gold = _gold(**sources)
    work.mkdir(parents=True, exist_ok=True)
    loop.fit(Network(base, labels), [gold] * epochs, 6e-5, 500, work / "teacher.safetensors")


@main.command()
@trees_option
@corpus_option
@conllu_option
@work_option
@models_option
@click.option("--text", type=FILE, multiple=True, help="More text for the teacher to label.")
@click.option("--teacher", "teacher_base", default=TEACHER, show_default=True)
@click.option("--base", default=STUDENT, show_default=True, help="A hub name or a folder.")
@click.option("--words", default=900_000, show_default=True, help="How much the teacher labels.")
@click.option("--epochs", default=5, show_default=True)
def student(
    conllu: list[Path],
    text: list[Path],
    teacher_base: str,
    base: str,
    words: int,
    epochs: int,
    work: Path,
    **sources: Any,
) -> None:
    """Distil the teacher into the small encoder."""
    labels, gold = _gold(**sources)
    taught = work / "taught.npz"
    if not taught.exists():
        large = Network(teacher_base, labels)
        loop.resume(large, work / "teacher.safetensors")
        texts = silver.texts(read_corpus(sources["corpus"], None, "train"), conllu, text)
        chosen = silver.choose(texts, Gate.load(sources["models"] / "gate.json"), words)
        silver.save(silver.teach(large, chosen), taught)
    small = Network(base, labels, dropout=0.0)
    mixed = gold + silver.load(taught)
    loop.fit(small, [mixed] * epochs, 2.5e-4, 1000, work / "student.safetensors")


@main.command()
@trees_option
@corpus_option
@work_option
@models_option
@click.option("--base", default=STUDENT, show_default=True, help="As given to `student`.")
@click.option("--epochs", default=3, show_default=True)
def polish(base: str, epochs: int, work: Path, **sources: Any) -> None:
    """Train the student further on labelled triggers, and write it as int8 ONNX.

    A fresh tenth of the trees and of the teacher's labels goes with each epoch, so that the student
    does not forget them.
    """
    labels, gold = _gold(**sources)
    small = Network(base, labels, dropout=0.0)
    loop.resume(small, work / "student.safetensors")
    triggers = [example for example in gold if len(example.kinds.rows)]
    others = [example for example in gold if len(example.phrases.rows)] + silver.load(
        work / "taught.npz"
    )
    mixed = [triggers + others[epoch % 10 :: 10] for epoch in range(epochs)]
    loop.fit(small, mixed, 7e-5, 1000, work / "polished.safetensors")
    export(small, sources["models"])


@main.command()
@trees_option
@models_option
def score(trees: Path, models: Path) -> None:
    """Score the int8 parser against a treebank."""
    parser = EmbeddedParser(models)
    pairs = ((gold, parser.parse(words)) for words, gold in data.read_trees(trees))
    for name, value in parser_scores(pairs).items():
        click.echo(f"{name}: {value:.1f}")


def _sited(corpus: list[Path]) -> list[data.Sited]:
    return list(data.labelled_sites(read_corpus(corpus, None, "train")))


def _gold(trees: Path, corpus: list[Path], models: Path) -> tuple[Labels, list[examples.Example]]:
    treebank = data.read_trees(trees)
    labels = examples.collect_labels(treebank)
    triggers = examples.trigger_examples(_sited(corpus), Gate.load(models / "gate.json"), labels)
    return labels, [*examples.tree_examples(treebank, labels), *triggers]


if __name__ == "__main__":
    main()
