"""Makes the README's moving picture: python -m tests.screens.moving_picture

It replays one turn of the rendered demo through the real reader, tracker and table, and shows each frame
beside what the panel showed at that moment.
"""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw

from companion import demo
from companion.recording.replay import Replay
from companion.screens.lettering import Smooth
from companion.screens.picture import render
from companion.store.store import Store
from companion.vision.frame import Frame
from companion.vision.reader import Reader

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "turn.gif"
START, END = 34.0, 46.8  # seconds of the film of Thirty: Bo's turn
WIDTH, HEIGHT, MARGIN, CAPTION = 320, 240, 12, 28  # pixels
BACKGROUND = "#4a515b"
FRAME_MS, LAST_FRAME_MS = 100, 2500
COLOURS = 96
GRAIN = 14  # levels; a pixel that changes less stays as it was, so that the file holds only what moves


def side_by_side(frame: Frame, panel: Image.Image) -> Image.Image:
    film = cv2.resize(frame.picture, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    parts = {"The camera (a rendered film)": Image.fromarray(film[..., ::-1]), "The display": panel}
    both = Image.new("RGB", (2 * WIDTH + 3 * MARGIN, CAPTION + HEIGHT + MARGIN), BACKGROUND)
    for number, (caption, part) in enumerate(parts.items()):
        left = MARGIN + number * (WIDTH + MARGIN)
        Smooth(14).write(ImageDraw.Draw(both), left, CAPTION - 9, caption, "white")
        both.paste(part, (left, CAPTION))
    return both


def replayed() -> Iterator[Image.Image]:
    with tempfile.TemporaryDirectory() as folder, Store.open(Path(folder)) as store:
        replay, shown = Replay(store, Reader(), print), None
        for due in replay.play(demo.rendered("thirty")):
            if due > END:
                return
            if due >= START and replay.frame and replay.frame is not shown:
                shown = replay.frame
                yield side_by_side(shown, render(replay.loop.view, (WIDTH, HEIGHT), "RGB"))


def without_grain(pictures: Sequence[Image.Image]) -> Iterator[Image.Image]:
    held = np.array(pictures[0])
    for picture in pictures:
        pixels = np.asarray(picture)
        changed = cv2.absdiff(pixels, held).max(axis=2) > GRAIN
        changed[:, MARGIN + WIDTH :] = True  # the panel has no grain
        held[changed] = pixels[changed]
        yield Image.fromarray(held.copy())


def main() -> None:
    pictures = list(without_grain(list(replayed())))
    sample = Image.fromarray(np.vstack([np.asarray(picture) for picture in pictures[::8]]))
    palette = sample.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    durations = [FRAME_MS] * len(rest) + [LAST_FRAME_MS]
    first.save(PICTURE, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    print(PICTURE)


if __name__ == "__main__":
    main()
