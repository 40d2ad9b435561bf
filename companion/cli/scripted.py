"""``companion play --script``: the same table, fed from lines of text."""

import argparse
import codecs
import io
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from companion.cli.rules import named_rules
from companion.errors import CompanionError
from companion.games.catalogue import Level, Setup
from companion.settings.schema import Settings
from companion.store.store import Store
from companion.table.script import BadLine, ScriptPlayer
from companion.table.state import state_line
from companion.table.table import Equipment, Table
from companion.vision.sighting import Scene, SeenDie, Sighting, scene_of

if TYPE_CHECKING:
    from companion.vision.reader import Reader

LONGEST_LINE = 10_000  # characters; anything longer is not a script


class Photos:
    """Reads the pictures that a script names. A name is tried as it stands, then beside the script."""

    def __init__(self, beside: Path = Path()) -> None:
        self._beside = beside

    @cached_property
    def _reader(self) -> "Reader":
        from companion.vision.reader import Reader

        return Reader()

    def __call__(self, name: str) -> Sighting:
        from companion.vision.pictures import load_picture

        places = (Path(name), self._beside / name, self._beside / name.replace("\\", "/"))
        reading = self._reader.read(load_picture(next(filter(_is_there, places), places[0])))
        scene = scene_of(reading)
        dice = tuple(SeenDie(0, die.face, die.sure, die.second) for die in reading.dice)
        return Sighting(
            scene, dice if scene is Scene.AT_REST else (), count_sure=not (reading.doubts or reading.trouble)
        )


def _is_there(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # a name too long for the file system
        return False


def setup_from(args: argparse.Namespace, known: Sequence[str]) -> Setup:
    """The new game that the arguments ask for. ``known`` are the names to fall back on."""
    computers = {"Computer": Level(args.computer)} if args.computer else {}
    if args.players is None:
        people = [*dict.fromkeys([*known, "Player 1", "Player 2"])][: 2 - len(computers)]
    else:
        people = re.split("[,，]", args.players)
    return Setup(args.game, (*people, *computers), args.first, named_rules(args.rule), computers)


def open_table(table: Table, args: argparse.Namespace, settings: Settings, store: Store) -> None:
    if args.game:
        table.start(setup_from(args, [*settings.play.players, *store.names()]))
    else:
        table.resume(unfinished_first=args.script is not None)  # a script has moves to make
    if store.warning:
        print(f"companion: {store.warning}", file=sys.stderr)


def play_script(args: argparse.Namespace, folder: Path, settings: Settings) -> int:
    name = "standard input" if args.script == "-" else args.script
    with _opened(args.script) as source, Store.open(folder) as store:
        hands_free = args.hands_free or settings.play.hands_free
        table = Table(store, Equipment(settings.play.players, settings.play.coach, hands_free))
        open_table(table, args, settings, store)
        player = ScriptPlayer(table, Photos(Path(args.script).parent))

        def report() -> None:
            print(state_line(table.view) if args.json else table.view.prompt, flush=True)

        report()
        for number, line in _lines(source, name):
            try:
                played = player.play(line)
            except CompanionError as error:
                raise BadLine(f"{name}, line {number}: {error}") from error
            if played:
                report()
        if not store.save_all():
            raise CompanionError(f"the script was played, but its steps are lost. {store.warning}")
    return 0


@contextmanager
def _opened(name: str) -> Iterator[BinaryIO]:
    if name == "-":
        if sys.stdin is None:
            raise CompanionError("cannot read the script: standard input is closed")
        yield sys.stdin.buffer
        return
    try:
        source = open(name, "rb")  # noqa: SIM115
    except OSError as error:
        raise CompanionError(f"cannot read the script {name}: {error.strerror}") from error
    with source:
        yield source


def _lines(source: BinaryIO, name: str) -> Iterator[tuple[int, str]]:
    """Each line as soon as it has arrived, whatever editor saved it."""
    buffered = source if isinstance(source, io.BufferedReader) else io.BufferedReader(source)  # type: ignore[type-var]
    wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    # Bytes that are not UTF-8 can only be in a comment or a file's name, where they pass through unharmed.
    text = io.TextIOWrapper(
        buffered, "utf-16" if wide else "utf-8-sig", "replace" if wide else "surrogateescape"
    )
    for number in count(1):
        if not (line := text.readline(LONGEST_LINE + 1)):
            return
        if len(line) > LONGEST_LINE or "\0" in line:
            raise BadLine(f"{name}, line {number}: this is not a script, which is short lines of plain text")
        # Joining two of Notepad's files leaves a byte-order mark inside, and DOS ends a file with Ctrl-Z.
        yield number, line.strip("\ufeff\x1a")
