"""Write a network as the int8 ONNX file that the package ships."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from torch import Tensor, nn

from vpe_ot.encoder import Probabilities, all_spans
from vpe_ot.training.network import Network


class OneSentence(nn.Module):
    """The network as the package calls it: no batch, no padding, probabilities out."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: Tensor, edges: Tensor, spans: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        tags, phrases, kinds = self.network(ids[None], None, edges, spans)
        return tags[1:-1].softmax(1), phrases.softmax(1), kinds[1:-1].softmax(1)


def export(network: Network, folder: Path) -> None:
    words = ["It", "might", "have", "rained", "."]
    inputs = [torch.from_numpy(array) for array in (*network.pieces(words), all_spans(len(words)))]
    names = ["ids", "edges", "spans"]
    outputs = list(Probabilities._fields)
    with TemporaryDirectory() as scratch:
        full = str(Path(scratch) / "full.onnx")
        torch.onnx.export(
            OneSentence(network).cpu().eval(),
            tuple(inputs),
            full,
            input_names=names,
            output_names=outputs,
            dynamic_axes={name: {0: f"{name}_rows"} for name in names + outputs},
            dynamo=False,
        )
        optimize_model(full, "bert", opt_level=0).save_model_to_file(full)
        # Seven-bit weights cannot overflow on processors that lack the VNNI instructions.
        quantize_dynamic(
            full,
            folder / "encoder.onnx",
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": 1},
        )
    network.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    (folder / "labels.json").write_text(json.dumps(network.labels._asdict()), encoding="utf-8")
