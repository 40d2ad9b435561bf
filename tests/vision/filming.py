"""Plays a stage to the real tracker and reader."""

from functools import cache

from companion.vision.reader import Reader
from companion.vision.sighting import Scene
from companion.vision.tracker import Tracker
from models.stage.film import Lens, film
from models.stage.stage import Stage

REST = 0.5  # seconds within which dice at rest must be reported


@cache
def shared_reader():
    return Reader()


class CountingReader:
    def __init__(self):
        self.readings = 0

    def read(self, picture, die_size=None):
        self.readings += 1
        return shared_reader().read(picture, die_size)


def stage_with(*faces, at=(), **look):
    """A stage whose dice, if any, have been seen lying."""
    stage = Stage(**look)
    cubes = [stage.lay(face, at[n] if at else None) for n, face in enumerate(faces)]
    stage.wait(0.4)
    return stage, cubes


def sightings(stage, lens=Lens(), roll_area=(), reader=None):  # noqa: B008
    """All of them, until half a second after the last action."""
    stage.wait(REST)
    return play(film(stage, lens), Tracker(reader or shared_reader(), roll_area))


def play(frames, tracker=None):
    tracker = tracker or Tracker(shared_reader())
    return [sighting for frame in frames if (sighting := tracker.update(frame))]


def rests(seen):
    """The sightings at rest that differ from the one before, as the table compares them."""
    resting = [sighting for sighting in seen if sighting.scene is Scene.AT_REST]
    return [
        now
        for now, then in zip(resting, [None, *resting], strict=False)
        if not then or gist(now) != gist(then)
    ]


def gist(sighting):
    return sighting.sure, [(die.id, die.face, die.slid) for die in sighting.dice]


def faces(seen):
    return [sighting.faces for sighting in rests(seen)]


def ids(sighting):
    return {die.id for die in sighting.dice}


def fresh(before, after):
    return sorted(die.face for die in after.dice if die.id not in ids(before))


def scene_at(seen, time):
    return [sighting.scene for sighting in seen if sighting.time <= time][-1]
