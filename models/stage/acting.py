"""Acts out a script's words with hands and dice, and plays them to a table through the real tracker."""

from collections.abc import Sequence

from companion.table.script import WAIT_SECONDS, BadLine, Handle, Picture, parse
from companion.table.table import Table
from companion.vision.reader import Reader
from companion.vision.tracker import Tracker
from models.stage.canvas import EDGE
from models.stage.film import STEADY, Lens, film
from models.stage.sprites import ANN, BO
from models.stage.stage import Cube, Stage

SHELF = [complex(72, y) for y in range(90, 400, 58)]  # where keepers are slid to, clear of the throws
LOOK = 0.6  # seconds that a player looks at dice that have landed
BREATH = 0.3  # seconds between one movement of the hand and the next
TAP = 0.6  # seconds from a press to whatever comes next, which is too long for a double tap


def act(stage: Stage, line: Handle) -> None:
    if line.verb == "throw" and stage.lying:
        act(stage, Handle("take", None))
    if line.verb in ("throw", "add"):
        stage.throw(*line.faces or ())
        stage.wait(LOOK)
        return
    if line.verb == "wait":
        stage.wait(WAIT_SECONDS)
    elif line.verb == "turn" and line.faces:
        stage.turn_over(_chosen(stage, Handle("turn", line.faces[:1]))[0], line.faces[1])
    elif line.verb == "take":
        stage.take(*_chosen(stage, line))
    else:
        cubes = _chosen(stage, line)
        for cube in cubes:
            free = (place for place in SHELF if all(abs(place - c.place.last) > EDGE for c in stage.lying))
            stage.slide(cube, next(free), leave=cube is cubes[-1])
    stage.wait(BREATH)


def _chosen(stage: Stage, line: Handle) -> Sequence[Cube]:
    """The newest that match, and those that were slid aside last of all."""
    free = stage.lying[::-1]
    free.sort(key=lambda cube: cube.place.last in SHELF)
    if line.faces is None:
        return free
    chosen: list[Cube] = []
    for face in line.faces:
        cube = next((cube for cube in free if cube.face.last == face and cube not in chosen), None)
        if cube is None:
            raise BadLine(f"cannot {line.verb} a {face}: none lies there")
        chosen.append(cube)
    return chosen


class FilmedPlayer:
    """Like ``ScriptPlayer``, but the table learns of the dice only from rendered frames."""

    def __init__(self, table: Table, stage: Stage | None = None, lens: Lens = STEADY) -> None:
        self.stage = stage or Stage()
        self.frames = 0
        self._table, self._lens = table, lens
        self._tracker = Tracker(Reader())
        self.wait(LOOK)

    def play(self, line: str) -> bool:
        """False for a blank line or a comment."""
        parsed = parse(line)
        if isinstance(parsed, Picture):
            raise BadLine("a photo cannot be acted out")
        if isinstance(parsed, Handle):
            if game := self._table.view.game:
                self.stage.turn_to((ANN, BO)[game.players.index(game.to_play) % 2])
            act(self.stage, parsed)
            self.wait(0)
        elif parsed is not None:
            self._table.act(parsed)
            self.wait(TAP)
        return parsed is not None

    def wait(self, seconds: float) -> None:
        """Film whatever has been staged, and so much longer."""
        self.stage.wait(seconds)
        for frame in film(self.stage, self._lens, self.frames):
            self.frames += 1
            self._table.tick(frame.time)
            if sighting := self._tracker.update(frame):
                self._table.see(sighting)
