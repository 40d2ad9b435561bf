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


def is_read(reader, fixture):
    reading = reader.read(load_picture(PICTURES / fixture["file"]))
    faces = sorted(str(die.face) for die in reading.dice)
    return reading.sure and faces == sorted(str(die["face"]) for die in fixture["dice"])


def reads_all(reader, engine):
    sure = [fixture for fixture in FIXTURES if fixture["expect"] == "sure"]
    missed = [fixture["file"] for fixture in sure if not is_read(reader, fixture)]
    print(f"{engine}: {len(sure) - len(missed)} of {len(sure)} pictures right and sure", flush=True)
    for name in missed:
        print(f"FAILED: {name}")
    return not missed


assert platform.machine() == "aarch64"
assert numpy.__file__.startswith("/usr/lib/python3/"), "apt's numpy is hidden"
reader = Reader()
assert "onnxruntime" in sys.modules, "the reader did not load ONNX Runtime"
passed = reads_all(reader, f"ONNX Runtime {sys.modules['onnxruntime'].__version__}")
sys.modules["onnxruntime"] = None  # so that importing it fails
passed &= reads_all(Reader(), f"cv2.dnn {cv2.__version__}")
sys.exit(not passed)
