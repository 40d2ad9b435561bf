"""Checkpoints as ONNX files that OpenCV 4.6 can read: opset 13, one file each, no softmax."""

from __future__ import annotations

import warnings
from pathlib import Path

import torch

from companion.vision.crops import CROP_SIDE
from models.nets import NETS


def export(name: str, work: Path) -> None:
    net = NETS[name]()
    net.load_state_dict(torch.load(work / f"{name}.pt"))
    any_size = {"picture": {2: "height", 3: "width"}, "answer": {2: "rows", 3: "columns"}}
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # The newer exporter cannot go down to opset 13.
        torch.onnx.export(
            net.eval(),
            (torch.zeros(1, 3, CROP_SIDE, CROP_SIDE),),
            work / f"{name}.onnx",
            input_names=["picture"],
            output_names=["answer"],
            dynamic_axes=any_size if name == "detector" else None,
            opset_version=13,
            dynamo=False,
        )
