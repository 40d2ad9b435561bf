"""Makes harder copies of labelled videos, for models.score_clips: python -m models.stage.spoil FROM TO"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.vision.pictures import Picture
from models.stage.glitches import GLITCHES, Glitch, banded, compressed

BRIEF = 0.4  # seconds that the dice lie still in a "brief" copy
Roll = dict[str, Any]


@dataclass(frozen=True)
class Clip:
    pictures: Sequence[Picture]
    rate: float
    rolls: Sequence[Roll]
    encoding: str = ""  # ffmpeg's options, for a copy that needs more than OpenCV's encoder can do

    def each(self, change: Callable[[Picture, float], ArrayLike]) -> Clip:
        changed = [np.asarray(change(p, n / self.rate), np.uint8) for n, p in enumerate(self.pictures)]
        return replace(self, pictures=changed)

    def at_rate(self, rate: float) -> Clip:
        numbers = np.arange(0, len(self.pictures) - 1, self.rate / rate).round().astype(int)
        return Clip([self.pictures[number] for number in numbers], rate, self.rolls)

    def without(self, start: float, end: float) -> Clip:
        first, last = round(start * self.rate), round(end * self.rate)

        def moved(time: float) -> float:
            return time if time <= start else max(start, time - (last - first) / self.rate)

        rolls = [
            roll | {key: moved(roll[key]) for key in ("still_from", "still_until")} for roll in self.rolls
        ]
        return Clip([*self.pictures[:first], *self.pictures[last:]], self.rate, rolls)


def shaken(clip: Clip, reach: float, seed: int = 0) -> Clip:
    """A sway and a tremor. ``reach`` is a share of the picture's long side."""
    hertz = np.array([0.3, 0.7, 1.3, 2.9, 6.1])
    phases = np.random.default_rng(seed).uniform(0, 2 * np.pi, (4, len(hertz)))

    def shake(picture: Picture, time: float) -> ArrayLike:
        height, width = picture.shape[:2]
        x, y, turn, zoom = reach * (np.sin(2 * np.pi * hertz * time + phases) * 0.3 / hertz).sum(axis=1)
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), 60 * turn, 1 + zoom)
        matrix[:, 2] += x * max(height, width), y * max(height, width)
        return cv2.warpAffine(picture, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)

    return clip.each(shake)


def dimmed(clip: Clip, light: float, noise: float) -> Clip:
    """``light`` is the mean grey level. The noise is blotchy, as it is after a webcam's own smoothing."""
    rng, gain = np.random.default_rng(0), min(1.0, light / float(np.mean(clip.pictures[-1])))

    def dim(picture: Picture, _: float) -> ArrayLike:
        height, width = picture.shape[:2]
        grain = cv2.resize(rng.standard_normal((height // 2, width // 2, 3), np.float32), (width, height))
        return cv2.addWeighted(picture, gain, grain, noise, 0, dtype=cv2.CV_8U)

    return clip.each(dim)


def _resized(clip: Clip, longest: int) -> Clip:
    scale = longest / max(clip.pictures[0].shape)
    way = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    return clip.each(lambda picture, _: cv2.resize(picture, None, fx=scale, fy=scale, interpolation=way))


def _brief(clip: Clip) -> Clip:
    for roll in reversed(clip.rolls):
        clip = clip.without(min(roll["still_from"] + BRIEF, roll["still_until"]), roll["still_until"])
    return clip


def _lingering(clip: Clip) -> Clip:
    """Ends after the first roll has lain for 2.5 s, by playing its first still frames to and fro."""
    roll = clip.rolls[0]
    first, last = (round((roll["still_from"] + seconds) * clip.rate) for seconds in (0.1, 0.3))
    to_and_fro = [*clip.pictures[first:last], *clip.pictures[last:first:-1]] * 6
    pictures = [*clip.pictures[:first], *to_and_fro]
    return Clip(pictures, clip.rate, [roll | {"still_until": len(pictures) / clip.rate}])


def _glitched(glitch: Glitch, clip: Clip) -> Clip:
    """For 0.6 s while the first roll lies."""
    start = clip.rolls[0]["still_from"] + 0.8
    return _lingering(clip).each(
        lambda picture, time: glitch(picture, round(time * 15)) if 0 <= time - start < 0.6 else picture
    )


def _without_still_frames(clip: Clip) -> Clip:
    """As from a recorder that stores a frame only when something moves."""
    rests = "+".join(f"between(t,{r['still_from'] + 0.04},{r['still_until'] - 0.04})" for r in clip.rolls)
    return replace(clip, encoding=f"-vf select='not({rests})' -fps_mode vfr -crf 20")


def _flicker(picture: Picture, time: float) -> ArrayLike:
    bands = 1 + 0.08 * np.sin(np.linspace(0, 18, len(picture), dtype=np.float32) + 65 * time)
    return cv2.convertScaleAbs(picture * bands[:, None, None])


def _hunting(picture: Picture, time: float) -> ArrayLike:
    softness = 0.1 + max(picture.shape) / 600 * max(0, np.sin(4 * time))
    return cv2.convertScaleAbs(
        cv2.GaussianBlur(picture, (0, 0), softness), alpha=0.9 + 0.25 * np.sin(5 * time)
    )


SPOILERS: dict[str, Callable[[Clip], Clip]] = {
    "steady-hand": lambda clip: shaken(clip, 0.006),
    "shaky-hand": lambda clip: shaken(clip, 0.02, 1),
    "dim": lambda clip: dimmed(clip, 45, 5),
    "small": lambda clip: _resized(clip, 480),
    "large": lambda clip: _resized(clip, 1920).at_rate(25),
    "turned": lambda clip: clip.each(lambda picture, _: cv2.transpose(picture[..., ::-1])),
    "10fps": lambda clip: clip.at_rate(10),
    "6fps": lambda clip: clip.at_rate(6),
    "stutter": lambda clip: clip.at_rate(7.5).at_rate(30),
    "brief": _brief,
    "lying": lambda clip: clip.without(0, clip.rolls[0]["still_from"]),
    "flicker": lambda clip: clip.each(_flicker),
    "deep-flicker": lambda clip: clip.each(lambda picture, time: banded(picture, 65 * time, 0.6)),
    "slow-flicker": lambda clip: clip.each(lambda picture, time: banded(picture, 5 * time, 0.5, bands=2.5)),
    "pulsing": lambda clip: clip.each(lambda picture, time: banded(picture, 50 * time, 0.6, bands=0)),
    "poor-jpeg": lambda clip: clip.each(lambda picture, _: compressed(picture, 12)),
    "poor-h264": lambda clip: replace(clip, encoding="-crf 38 -g 20"),
    "no-still-frames": _without_still_frames,
    **{name: partial(_glitched, glitch) for name, glitch in GLITCHES.items()},
    "hunting": lambda clip: clip.each(_hunting),
    "all-at-once": lambda clip: dimmed(shaken(_resized(_brief(clip), 720).at_rate(15), 0.01, 2), 60, 3),
}


def _pictures(capture: cv2.VideoCapture) -> Iterator[Picture]:
    while (picture := capture.read()[1]) is not None:
        yield np.asarray(picture, np.uint8)


def load(path: Path, rolls: Sequence[Roll]) -> Clip:
    capture = cv2.VideoCapture(str(path))
    return Clip(list(_pictures(capture)), capture.get(cv2.CAP_PROP_FPS), rolls)


def save(clip: Clip, path: Path) -> None:
    """Adds its labels to those in its folder."""
    height, width = clip.pictures[0].shape[:2]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), clip.rate, (width, height))
    for picture in clip.pictures:
        writer.write(picture)
    writer.release()
    if clip.encoding:
        plain = path.rename(path.with_suffix(".plain"))
        options = ["-c:v", "libx264", "-preset", "veryfast", *clip.encoding.split()]
        subprocess.run(["ffmpeg", "-v", "error", "-i", plain, *options, path], check=True)
        plain.unlink()
    with path.with_name("labels.jsonl").open("a") as labels:
        print(json.dumps({"file": path.name, "rolls": clip.rolls}), file=labels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("copies", type=Path, help="a new folder")
    parser.add_argument("--only", nargs="+", choices=SPOILERS, default=SPOILERS, metavar="KIND")
    args = parser.parse_args()
    if not shutil.which("ffmpeg"):
        parser.error("this needs the program ffmpeg, for the copies in H.264")
    args.copies.mkdir(parents=True)
    for labels in map(json.loads, (args.source / "labels.jsonl").read_text().splitlines()):
        clip = load(args.source / labels["file"], labels["rolls"])
        for name in args.only:
            save(SPOILERS[name](clip), args.copies / f"{name}_{Path(labels['file']).stem}.mp4")


if __name__ == "__main__":
    main()
