"""Fit a network to examples, and run it over sentences."""

import logging
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_model, save_model
from torch import Tensor

from vpe_ot.encoder import Probabilities, all_spans
from vpe_ot.training.examples import Example
from vpe_ot.training.network import Network

SEED = 0
CHECKPOINT_STEPS = 200
KIND_WEIGHT = 3.0

log = logging.getLogger(__name__)


class Batch:
    """Sentences padded into one input, and where each one's rows start in each output."""

    def __init__(
        self, network: Network, sentences: Sequence[Sequence[str]], parse: Sequence[bool]
    ) -> None:
        encoded = [network.pieces(words) for words in sentences]
        width = max(len(ids) for ids, _ in encoded)
        padding = network.encoder.config.pad_token_id
        ids = np.stack(
            [np.pad(ids, (0, width - len(ids)), constant_values=padding) for ids, _ in encoded]
        )
        edges = [edges + row * width for row, (_, edges) in enumerate(encoded)]
        marks = np.cumsum([0, *map(len, edges)])
        spans = [
            all_spans(len(words) if wanted else 0) + mark
            for words, wanted, mark in zip(sentences, parse, marks[:-1], strict=True)
        ]
        self.first_words = marks[:-1] + 1
        self.first_spans = np.cumsum([0, *map(len, spans)])
        arrays = ids, ids != padding, np.concatenate(edges), np.concatenate(spans)
        device = network.encoder.device
        with torch.autocast(device.type, torch.bfloat16):
            logits = network(*(torch.from_numpy(array).to(device) for array in arrays))
        self.tags, self.phrases, self.kinds = (table.float().log_softmax(1) for table in logits)


def batches(lengths: Sequence[int], size: int, shuffler: random.Random) -> list[list[int]]:
    """The indices of sentences, in shuffled groups of like length and about `size` words."""
    groups: list[list[int]] = [[]]
    for index in sorted(range(len(lengths)), key=lambda i: (lengths[i], shuffler.random())):
        if groups[-1] and (len(groups[-1]) + 1) * (lengths[index] + 2) > size:
            groups.append([])
        groups[-1].append(index)
    shuffler.shuffle(groups)
    return groups


def fit(
    network: Network, epochs: Sequence[Sequence[Example]], rate: float, size: int, checkpoint: Path
) -> None:
    """Train on each list of examples in turn. A checkpoint resumes with a fresh optimiser."""
    torch.manual_seed(SEED)
    shuffler = random.Random(SEED)
    steps = [
        [examples[index] for index in group]
        for examples in epochs
        for group in batches([len(example.words) for example in examples], size, shuffler)
    ]
    done = resume(network, checkpoint) if checkpoint.exists() else 0
    network.encoder.embeddings.word_embeddings.requires_grad_(False)
    heads = [value for name, value in network.named_parameters() if not name.startswith("encoder.")]
    body = [value for value in network.encoder.parameters() if value.requires_grad]
    peaks = rate, 2e-3
    optimiser = torch.optim.AdamW(
        [{"params": body}, {"params": heads}], betas=(0.9, 0.98), fused=True
    )
    network.train()
    recent = []
    for step, examples in enumerate(steps[done:], done + 1):
        share = min((step - done) / 100, 1 - (step - 1) / len(steps))
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * share
        loss = _loss(network, examples) / size
        torch.autograd.backward(loss)
        optimiser.step()
        optimiser.zero_grad()
        recent.append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == len(steps):
            draft = checkpoint.with_suffix(".part")
            save_model(network, str(draft), {"step": str(step)})
            draft.replace(checkpoint)
            log.info("step %d of %d, loss %.3f", step, len(steps), np.mean(recent))
            recent = []


def resume(network: Network, checkpoint: Path) -> int:
    """Load a checkpoint, and return the number of steps that it has had."""
    load_model(network, checkpoint)
    with safe_open(checkpoint, "pt") as stored:
        return int(stored.metadata()["step"])


def predict(
    network: Network, sentences: Sequence[Sequence[str]]
) -> Iterator[tuple[int, Probabilities]]:
    """Each sentence's index and probabilities, in no particular order."""
    network.eval()
    for group in batches([len(words) for words in sentences], 1500, random.Random(SEED)):
        with torch.no_grad():
            batch = Batch(network, [sentences[index] for index in group], [True] * len(group))
        tags, phrases, kinds = (
            t.exp().cpu().numpy() for t in (batch.tags, batch.phrases, batch.kinds)
        )
        for row, index in enumerate(group):
            words = slice(batch.first_words[row], batch.first_words[row] + len(sentences[index]))
            spans = slice(*batch.first_spans[row : row + 2])
            yield index, Probabilities(tags[words], phrases[spans], kinds[words])


def _loss(network: Network, examples: Sequence[Example]) -> Tensor:
    sentences, tags, phrases, kinds = zip(*examples, strict=True)
    batch = Batch(network, sentences, [len(target.rows) > 0 for target in phrases])
    total = torch.zeros((), device=batch.tags.device)
    for table, targets, firsts, weight in (
        (batch.tags, tags, batch.first_words, 0.5),
        (batch.phrases, phrases, batch.first_spans[:-1], 1.0),
        (batch.kinds, kinds, batch.first_words, KIND_WEIGHT),
    ):
        rows = np.concatenate([t.rows + first for t, first in zip(targets, firsts, strict=True)])
        columns = np.concatenate([target.columns for target in targets])
        values = torch.from_numpy(np.concatenate([target.values for target in targets]))
        total = total - weight * (table[rows, columns] * values.to(table.device)).sum()
    return total
