"""``companion watch``: one line each time that different dice have come to rest."""

import argparse
import contextlib
import json
import logging
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from companion.cli import successes
from companion.errors import CompanionError
from companion.vision.rolls import roll_record
from companion.vision.sighting import Scene, Sighting

HELP = "Follow a camera, a video or a folder of pictures, and print each roll as it comes to rest."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="SOURCE",
        help="pi, auto, a webcam's number or device path, a video file, a folder of pictures or a recording",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument(
        "--config",
        type=Path,
        metavar="FILE",
        help="take the roll area from these settings (default: your own for a camera, none for a file)",
    )
    successes.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from companion.devices.cameras.sources import is_live
    from companion.devices.cameras.watching import rolls, watch
    from companion.settings.file import load_settings
    from companion.settings.schema import CameraSettings
    from companion.store.folder import default_folder
    from companion.vision.pictures import printable

    # The owner's roll area is a part of their camera's picture, and would cut dice out of any other.
    own = args.config or is_live(args.source)
    settings = load_settings(args.config, default_folder()).camera if own else CameraSettings()
    faults: list[CompanionError] = []

    def complain(error: CompanionError) -> None:
        faults.append(error)
        print(f"companion: {error}", file=sys.stderr)

    rolled = False
    source = replace(settings, source=args.source)
    with _warnings_shown(), contextlib.closing(watch(source, complain)) as sightings:
        for sighting in rolls(sightings):
            if sighting.scene is not Scene.AT_REST:
                print(f"{sighting.time:7.1f} s  {sighting.reason or sighting.scene}", file=sys.stderr)
            else:
                roll = replace(sighting, dice=successes.with_symbol(sighting.dice, args.symbol))
                print((_as_json if args.json else _as_text)(roll, args.at_least), flush=True)
                rolled = True
    if not rolled:
        print(f"companion: no roll was seen in {printable(args.source)}", file=sys.stderr)
    return 1 if faults else 0


@contextlib.contextmanager
def _warnings_shown() -> Iterator[None]:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("companion: %(message)s"))
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)


def _as_json(sighting: Sighting, at_least: int | None) -> str:
    return json.dumps(roll_record(sighting) | successes.as_keys(sighting.faces, at_least))


def _as_text(sighting: Sighting, at_least: int | None) -> str:
    faces = " ".join("symbol" if face is None else str(face) for face in sighting.faces)
    faces += successes.as_text(sighting.faces, at_least)
    return f"{sighting.time:7.1f} s  {faces}{'' if sighting.sure else '  (not sure)'}"
