"""Networks to and from the ONNX files that ship."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from models.nets import INPUT_SIDES, NETS


def export(name: str, net: nn.Module, path: Path) -> None:
    """As OpenCV 4.6 can read it: opset 13, one file, no softmax."""
    plain = NETS[name]()
    plain.load_state_dict(net.state_dict())
    any_size = {"picture": {2: "height", 3: "width"}, "answer": {2: "rows", 3: "columns"}}
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # The newer exporter cannot go down to opset 13.
        torch.onnx.export(
            plain.eval(),
            (torch.zeros(1, 3, INPUT_SIDES[name], INPUT_SIDES[name]),),
            path,
            input_names=["picture"],
            output_names=["answer"],
            dynamic_axes=any_size if name == "detector" else None,
            opset_version=13,
            dynamo=False,
        )


def _layers(path: Path) -> Iterator[tuple[Tensor, Tensor]]:
    """Each layer's weight and bias in order, with its batch normalisation folded in."""
    graph = onnx.load(path).graph
    values = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    for node, following in pairwise([*graph.node, None]):
        if node and node.op_type in ("Conv", "Gemm"):
            yield values[node.input[1]], values[node.input[2]]
        elif node and following and node.op_type == "MatMul":
            scale, shift, mean, variance = (values[name] for name in following.input[1:])
            scale = scale / (variance + 1e-5).sqrt()
            yield values[node.input[1]].T * scale[:, None], shift - mean * scale


@torch.no_grad()
def restore(net: nn.Module, path: Path, pictures: Tensor) -> None:
    """Make `net` give the file's answers, and fit to train on.

    The file has no batch normalisations, so each is made anew from what reaches it from `pictures`.
    """
    layers = [m for m in net.modules() if isinstance(m, nn.Conv2d | nn.Linear)]
    norms = iter(m for m in net.modules() if isinstance(m, nn.BatchNorm1d | nn.BatchNorm2d))

    def rescale(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        channels = inputs[0].transpose(0, 1).flatten(1)
        norm.running_mean, norm.running_var = channels.mean(dim=1), channels.var(dim=1)
        norm.bias += norm.weight * norm.running_mean
        norm.weight *= (norm.running_var + norm.eps).sqrt()

    hooks = []
    for layer, (weight, bias) in zip(layers, _layers(path), strict=True):
        if layer.bias is not None:
            layer.weight.copy_(weight)
            layer.bias.copy_(bias)
            continue
        norm, lengths = next(norms), weight.flatten(1).norm(dim=1).clamp(min=1e-12)
        layer.weight.copy_((weight.flatten(1) / lengths[:, None]).view(weight.shape))
        norm.weight.copy_(lengths)
        norm.bias.copy_(bias)
        hooks.append(norm.register_forward_pre_hook(rescale))
    net.eval()(pictures)
    for hook in hooks:
        hook.remove()
    net.train()
