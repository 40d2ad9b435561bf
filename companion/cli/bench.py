"""``companion bench``: speed and memory on this machine."""

import argparse
import importlib
import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict

from companion.bench.figure import Figure
from companion.errors import CompanionError

HELP = "Measure speed and memory on this machine: reading, tracking, drafting, a press, the store and more."
PARTS = ("reader", "tracker", "drafting", "table", "store", "odds", "web")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--json", action="store_true", help="one JSON object a figure")


def _measure(part: str) -> list[Figure]:
    return importlib.import_module(f"companion.bench.{part}").measure()


def run(args: argparse.Namespace) -> int:
    if unknown := [part for part in args.parts if part not in PARTS]:
        raise CompanionError(f"there is no part {unknown[0]!r} to measure; there are {', '.join(PARTS)}")
    for part in args.parts or PARTS:
        if not args.json:
            print(f"{part}:", flush=True)
        # A process of its own, so that a part's peak memory is not that of the part before.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            figures = process.submit(_measure, part).result()
        for figure in figures:
            line = f"  {figure.value:9.2f} {figure.unit:<6} {figure.name}"
            print(json.dumps({"part": part, **asdict(figure)}) if args.json else line, flush=True)
    return 0
