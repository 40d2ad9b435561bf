"""Time the shipped networks on each engine that installs on a 64-bit Pi: python -m models.compare_engines

Beside models/requirements.txt it needs: pip install ncnn pnnx
"""

from __future__ import annotations

import shutil
import statistics
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import ncnn
import numpy as np

from companion.bench.reader import PICTURE
from companion.vision.classifier import WIDE_CROP
from companion.vision.crops import Floats, Pyramid, Spot, View, levelled, standardised
from companion.vision.figures import CLOSE_CROP
from companion.vision.network import WEIGHTS, Network, OpenCvNetwork, RuntimeNetwork
from companion.vision.pictures import load_picture
from companion.vision.reader import FIRST_SIDE, Reader

TURNS, RUNS = 20, 10  # the engines take turns, so that a busy moment hits them alike


def _inputs() -> dict[str, Floats]:
    picture = load_picture(PICTURE)
    pyramid, die = Pyramid(picture), Reader().read(picture).dice[0]
    spot = Spot(*die.centre, die.size)
    return {
        "detector": levelled(pyramid.reduced(pyramid.scale_for(FIRST_SIDE)))[None],
        "classifier": standardised(pyramid.crop(spot, View(), WIDE_CROP))[None],
        "figures": standardised(pyramid.crop(spot, View(), CLOSE_CROP))[None],
    }


def _on_ncnn(model: Path, batch: Floats) -> Network:
    shape = str(list(batch.shape)).replace(" ", "")
    subprocess.run(["pnnx", model, f"inputshape={shape}"], check=True, capture_output=True, cwd=model.parent)
    net = ncnn.Net()
    net.opt.num_threads = 1
    net.load_param(str(model.with_suffix(".ncnn.param")))
    net.load_model(str(model.with_suffix(".ncnn.bin")))

    def run(batch: Floats) -> Floats:
        extractor = net.create_extractor()
        extractor.input("in0", ncnn.Mat(batch[0]))
        return np.array(extractor.extract("out0")[1])[None]

    return run


def _in_8_bits(model: Path, batch: Floats) -> Network:
    from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

    batches = iter([{"picture": batch}])

    class Calibration(CalibrationDataReader):
        def get_next(self) -> dict[str, Floats] | None:
            return next(batches, None)

    small = model.with_suffix(".int8")
    quantize_static(model, small, Calibration(), activation_type=QuantType.QUInt8, per_channel=True)
    return RuntimeNetwork(small)


def _compare(model: Path, batch: Floats) -> None:
    engines: dict[str, Network] = {
        "cv2.dnn": OpenCvNetwork(model),
        "ONNX Runtime": RuntimeNetwork(model),
        "ONNX Runtime, 8 bits": _in_8_bits(model, batch),
        "ncnn": _on_ncnn(model, batch),
    }
    seconds: dict[str, list[float]] = {name: [] for name in engines}
    for _ in range(TURNS):
        for name, engine in engines.items():
            for _ in range(RUNS):
                start = time.thread_time()
                engine(batch)
                seconds[name].append(time.thread_time() - start)
    for name, engine in engines.items():
        error = np.abs(engine(batch) - engines["cv2.dnn"](batch)).max()
        print(f"| {model.stem} | {name} | {statistics.median(seconds[name]) * 1000:.2f} | {error:.3f} |")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    print("| Network | Engine | ms | Largest change in an output |\n|---|---|--:|--:|")
    with TemporaryDirectory() as folder:
        for network, example in _inputs().items():
            _compare(Path(shutil.copy(WEIGHTS / f"{network}.onnx", folder)), example)
