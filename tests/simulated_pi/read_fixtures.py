"""Run by the installed program's Python: reads the rendered fixtures with each of the reader's engines."""

import json
import platform
import sys
from pathlib import Path

import cv2
import numpy
import picamera2  # noqa: F401  # its stand-in fails beside any numpy but apt's

from companion.vision.pictures import load_picture
from companion.vision.reader import Reader

PICTURES = Path(__file__).parents[1] / "fixtures/pictures"
FIXTURES = [json.loads(line) for line in (PICTURES / "rendered.jsonl").read_text().splitlines()]


def read_all(reader, engine):
    sure = [fixture for fixture in FIXTURES if fixture["expect"] == "sure"]
    for fixture in sure:
        reading = reader.read(load_picture(PICTURES / fixture["file"]))
        faces = sorted(str(die.face) for die in reading.dice)
        assert faces == sorted(str(die["face"]) for die in fixture["dice"]), (fixture["file"], faces)
        assert reading.sure, fixture["file"]
    print(
        f"ok: {len(sure)} pictures with {engine}, numpy {numpy.__version__}, {platform.machine()}", flush=True
    )


assert platform.machine() == "aarch64"
assert numpy.__file__.startswith("/usr/lib/python3/"), "apt's numpy is hidden"
reader = Reader()
assert "onnxruntime" in sys.modules, "the reader did not load ONNX Runtime"
read_all(reader, f"ONNX Runtime {sys.modules['onnxruntime'].__version__}")
sys.modules["onnxruntime"] = None  # so that importing it fails
read_all(Reader(), f"cv2.dnn {cv2.__version__}")
