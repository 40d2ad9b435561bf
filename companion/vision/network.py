"""Runs a shipped ONNX file: with ONNX Runtime, or with the slower cv2.dnn where that is not to be had."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.errors import CompanionError
from companion.vision.crops import Floats
from companion.vision.heap import give_back_memory

WEIGHTS = Path(__file__).with_name("weights")
SHAPES_KEPT = 4
LARGEST_KEPT = 110_000  # pixels; only a closer look is larger, and it is seldom repeated

Network = Callable[[Floats], Floats]


class RuntimeNetwork:
    """On one core, and with no pool of buffers: such a pool never gives memory back."""

    def __init__(self, path: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it reports its use to its maker
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        give_back_memory()  # loading leaves copies of the weights behind

    def __call__(self, batch: Floats) -> Floats:
        return self._session.run(["answer"], {"picture": batch})[0]


class OpenCvNetwork:
    """cv2.dnn plans its buffers anew whenever the input's shape changes, so each shape has its own copy."""

    def __init__(self, path: Path) -> None:
        self._model = np.frombuffer(path.read_bytes(), np.uint8)
        self._copies: dict[tuple[int, ...], cv2.dnn.Net] = {}

    def __call__(self, batch: Floats) -> Floats:
        net = self._copies.pop(batch.shape, None)
        if net is None:
            net = cv2.dnn.readNetFromONNX(self._model)
        if batch[0, 0].size <= LARGEST_KEPT:
            self._copies[batch.shape] = net
        if len(self._copies) > SHAPES_KEPT:
            del self._copies[next(iter(self._copies))]
        net.setInput(batch)
        return np.array(net.forward(), np.float32)


def load_network(path: Path) -> Network:
    if not path.is_file():
        raise CompanionError(f"cannot load the reader's weights: there is no file {path}")
    try:
        return RuntimeNetwork(path)
    except ImportError:
        return OpenCvNetwork(path)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


def softmax(logits: Floats) -> NDArray[np.float64]:
    odds = np.exp(logits - logits.max(), dtype=np.float64)
    return odds / odds.sum()
