"""The network that teacher and student share: a pretrained encoder under three heads.

Phrases are labelled span by span, from the words on both sides of each boundary, in the manner of
Kitaev and Klein (2018) but with a plain cross-entropy loss for each span.
"""

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from vpe_ot.encoder import Labels, Pieces

SPAN_WIDTH = 192


class Network(nn.Module):
    def __init__(self, base: str, labels: Labels, dropout: float = 0.1) -> None:
        super().__init__()
        self.labels = labels
        self.tokenizer = AutoTokenizer.from_pretrained(base).backend_tokenizer
        self.pieces = Pieces(self.tokenizer)
        self.encoder = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            attn_implementation="eager",  # on a CPU, the fused kernel is far slower to train
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=0.0,
        )
        width = self.encoder.config.hidden_size
        self.tags = nn.Linear(width, len(labels.tags))
        self.kinds = nn.Linear(width, len(labels.kinds))
        self.opening = nn.Linear(2 * width, 2 * SPAN_WIDTH)
        self.closing = nn.Linear(2 * width, 2 * SPAN_WIDTH)
        self.phrases = nn.Sequential(
            nn.LayerNorm(SPAN_WIDTH), nn.ReLU(), nn.Linear(SPAN_WIDTH, len(labels.phrases))
        )

    def forward(
        self, ids: Tensor, mask: Tensor | None, edges: Tensor, spans: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Logits for tags, phrases and kinds.

        `edges` holds the first and last piece of each word and end mark, counted through the whole
        batch. Boundary `n` of `spans` lies between rows `n` and `n + 1` of `edges`.
        """
        pieces = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state.flatten(0, 1)
        words = (pieces.index_select(0, edges[:, 0]) + pieces.index_select(0, edges[:, 1])) / 2
        boundaries = torch.cat([words[:-1], words[1:]], dim=1)
        left, left_key = self.opening(boundaries).index_select(0, spans[:, 0]).split(SPAN_WIDTH, 1)
        right, right_key = (
            self.closing(boundaries).index_select(0, spans[:, 1]).split(SPAN_WIDTH, 1)
        )
        return (
            self.tags(words),
            self.phrases(left + right + left_key * right_key),
            self.kinds(words),
        )
