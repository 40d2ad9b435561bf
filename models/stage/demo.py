"""Renders the recordings that `companion demo` plays: python -m models.stage.demo

Each is a script in games/, where a line such as @Ann says whose hands these are. It needs ffmpeg.
"""

import json
import subprocess
from collections.abc import Iterable
from pathlib import Path

from companion import demo
from companion.devices.cameras.replay import FORMAT, INDEX
from companion.table.script import Handle, parse
from companion.vision.frame import Frame
from models.stage.acting import LOOK, TAP, act
from models.stage.canvas import HEIGHT, WIDTH
from models.stage.film import Lens, film
from models.stage.sprites import ANN, BO, IVORY, RED
from models.stage.stage import Stage

SCRIPTS = Path(__file__).with_name("games")
PLAYERS = {"Ann": ANN, "Bo": BO}
LOOKS = {"thirty": ("tray", IVORY), "scouting": ("wood", RED)}
LENS = Lens(noise=0)  # noise would take most of the file
QUALITY = 24  # x264's rate factor
VIDEO = "table.mp4"
VERSION = 1  # of the format: a later one also holds the moves, which the demo leaves to the table
REACHING = 0.4  # seconds from seeing the screen to pressing the button


def perform(game: str) -> tuple[Stage, list[dict[str, object]]]:
    """The stage after the whole game, and its presses."""
    surface, paint = LOOKS[game]
    stage, presses = Stage(surface, seed=2, paint=paint), list[dict[str, object]]()
    stage.wait(2 * LOOK)
    for line in (SCRIPTS / f"{game}.txt").read_text().splitlines():
        if line.startswith("@"):
            stage.turn_to(PLAYERS[line[1:]])
            stage.wait(LOOK)
        elif isinstance(parsed := parse(line), Handle):
            act(stage, parsed)
        elif parsed is not None:
            stage.wait(REACHING)
            presses.append({"time": round(stage.now, 2), "press": line})
            stage.wait(TAP)
    return stage, presses


def encode(frames: Iterable[Frame], path: Path) -> None:
    source = f"-f rawvideo -pix_fmt bgr24 -s {WIDTH}x{HEIGHT} -r {LENS.rate} -i -"
    codec = f"-c:v libx264 -crf {QUALITY} -pix_fmt yuv420p -threads 1 -bitexact"
    command = ["ffmpeg", "-y", "-loglevel", "error", *source.split(), *codec.split(), str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        for frame in frames:
            ffmpeg.stdin.write(frame.picture.tobytes())
    if ffmpeg.returncode:
        raise SystemExit(f"ffmpeg could not write {path}")


def main() -> None:
    for game in demo.GAMES:
        stage, presses = perform(game)
        folder = demo.FOLDER / game
        folder.mkdir(parents=True, exist_ok=True)
        encode(film(stage, LENS), folder / VIDEO)
        setup = {"game": game, "players": list(PLAYERS), "first": "Ann", "rules": {}}
        lines = [{"format": FORMAT, "version": VERSION, "setup": setup}, {"time": 0, "video": VIDEO}]
        (folder / INDEX).write_text("".join(json.dumps(line) + "\n" for line in (*lines, *presses)))
        print(f"{folder}: {stage.now:.0f} s, {(folder / VIDEO).stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
