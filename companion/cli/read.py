"""``companion read``: the dice in picture files."""

from __future__ import annotations

import argparse
import json
import sys
import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli import successes
from companion.errors import CompanionError
from companion.vision.read_dice import published

if TYPE_CHECKING:
    from companion.vision.pictures import Picture
    from companion.vision.reading import Reading

HELP = "Read the dice in pictures: one line a picture, in order."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pictures", nargs="+", metavar="PICTURE", help="a JPEG, PNG, HEIC or other picture")
    parser.add_argument("--json", action="store_true", help="print one JSON object a picture")
    parser.add_argument(
        "--draw", type=Path, metavar="FOLDER", help="save each picture there with its dice marked"
    )
    successes.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from companion.vision.drawing import draw_reading
    from companion.vision.pictures import PictureError, load_with_scale, printable
    from companion.vision.reader import Reader

    reader, status = Reader(), 0
    for name in args.pictures:
        try:
            loaded = load_with_scale(name)
        except PictureError as error:
            print(f"companion: {error}", file=sys.stderr)
            if args.json:
                print(json.dumps({"file": name, "error": str(error)}), flush=True)
            status = 1
            continue
        if loaded.animated:
            advice = "only its first frame is read, but `companion watch` follows all of it"
            print(f"companion: {printable(name)} is a film: {advice}", file=sys.stderr)
        start = time.perf_counter()
        reading = reader.read(loaded.picture)
        ms = (time.perf_counter() - start) * 1000
        dice, doubts = (successes.with_symbol(some, args.symbol) for some in (reading.dice, reading.doubts))
        reading = replace(reading, dice=dice, doubts=doubts)
        if args.json:
            record = _record(name, reading.scaled(loaded.reduction), ms)
            print(json.dumps(record | successes.as_keys(reading.faces, args.at_least)), flush=True)
        else:
            print(f"{printable(name)}: {_summary(reading, args.at_least)}", flush=True)
        if args.draw:
            _save(draw_reading(loaded.picture, reading), args.draw, Path(name).stem)
    return status


def _record(name: str, reading: Reading, ms: float) -> dict[str, object]:
    fields = asdict(published(reading))
    return {"file": name, "faces": fields["faces"], "sure": fields["sure"], "ms": round(ms, 1)} | fields


def _summary(reading: Reading, at_least: int | None) -> str:
    faces = " ".join(str(face or "symbol") for face in reading.faces) or "no dice"
    faces += successes.as_text(reading.faces, at_least)
    if reading.trouble:
        return f"{faces} (unsure: {reading.trouble.value})"
    reasons = [f"check the {die.face or 'symbol'}" for die in reading.dice if not die.sure]
    if reading.doubts:
        reasons.append(f"there may be {len(reading.doubts)} more")
    return f"{faces} (unsure: {', '.join(reasons)})" if reasons else faces


def _save(picture: Picture, folder: Path, stem: str) -> None:
    """Never over another file: the folder may hold the photos themselves, and two may share a name."""
    import cv2

    path, copy = folder / f"{stem}.jpg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            copy += 1
            path = folder / f"{stem}-{copy}.jpg"
        path.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    except OSError as error:
        raise CompanionError(f"cannot draw into {folder}: {error.strerror}") from error
