"""Runs a shipped ONNX file with cv2.dnn."""

from __future__ import annotations

from pathlib import Path

import cv2
import numpy as np

from companion.errors import CompanionError
from companion.vision.crops import Floats

WEIGHTS = Path(__file__).with_name("weights")
SHAPES_KEPT = 4
LARGEST_KEPT = 150_000  # pixels; the buffers for a closer look take 35 MB, and it is seldom repeated


class Network:
    """cv2.dnn plans its buffers anew whenever the input's shape changes, so each shape has its own copy."""

    def __init__(self, path: Path) -> None:
        try:
            self._model = np.frombuffer(path.read_bytes(), np.uint8)
        except OSError as error:
            raise CompanionError(f"cannot load the reader's weights {path}: {error.strerror}") from error
        self._copies: dict[tuple[int, ...], cv2.dnn.Net] = {}

    def run(self, batch: Floats) -> Floats:
        net = self._copies.pop(batch.shape, None)
        if net is None:
            net = cv2.dnn.readNetFromONNX(self._model)
        if batch[0, 0].size <= LARGEST_KEPT:
            self._copies[batch.shape] = net
        if len(self._copies) > SHAPES_KEPT:
            del self._copies[next(iter(self._copies))]
        net.setInput(batch)
        return np.array(net.forward(), np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)
