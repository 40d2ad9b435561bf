"""``companion doctor``: checks the device, and says what to do about each fault."""

import json
import logging
import shutil
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from companion.doctor.result import Status
from companion.store.folder import add_data_option

HELP = (
    "Check the camera, light, panel, button and storage, and say what to mend. Put some dice in view first."
)
NARROWEST = 60  # columns


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--camera",
        metavar="SOURCE",
        help="pi, a webcam's number or path, a picture, a video, or none (default: as in the settings)",
    )
    add_data_option(parser)
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="the settings (default: settings.toml in the data folder)"
    )
    parser.add_argument(
        "--json", action="store_true", help="print one JSON object a check, and ask for no press"
    )


def run(args: Namespace) -> int:
    logging.disable(logging.WARNING)  # the devices log their problems, which the results already name
    try:
        return _examine(args)
    finally:
        logging.disable(logging.NOTSET)


def _examine(args: Namespace) -> int:
    from companion.doctor.examination import Examination

    attended = not args.json and sys.stdin.isatty() and sys.stdout.isatty()
    width = max(NARROWEST, shutil.get_terminal_size().columns)
    counts: Counter[Status] = Counter()
    for result in Examination(args.data, args.config, args.camera, print if attended else None).results():
        counts[result.status] += 1
        print(json.dumps(asdict(result)) if args.json else result.text(width), flush=True)
    if not args.json:
        failed, warned = counts[Status.FAIL], counts[Status.WARN]
        print(f"\n{failed} to mend, {warned} to look at." if failed or warned else "\nNo fault found.")
    return 1 if counts[Status.FAIL] else 0
