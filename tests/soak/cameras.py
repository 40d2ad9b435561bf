"""Two ways from a script's handling of dice to the appliance: imagined sightings, or rendered frames.

While a camera is not ``watching``, the dice are still handled, and the appliance learns nothing of it.
"""

from dataclasses import replace

from companion.table.script import WAIT_SECONDS, Tray, parse
from companion.vision.sighting import Scene, Sighting
from companion.vision.tracker import Tracker
from models.stage.acting import LOOK, TAP, act
from models.stage.film import Lens, film
from models.stage.glitches import GLITCHES
from models.stage.sprites import ANN, BO, IVORY, RED
from models.stage.stage import Stage
from tests.vision.filming import shared_reader

UNPLUGGED = "No camera"
NEW_IDS = 10**7  # a tracker that starts afresh knows none of the dice
SURFACES = ("tray", "wood", "felt", "cloth", "black mat")
GLITCH_FRAMES = (1, 2, 3, 8)
DARKNESS = 0.02  # of the usual light


class Imagined:
    """Hands get in the way, and dice are doubted or misread."""

    def __init__(self, appliance):
        self.appliance, self._tray = appliance, Tray(photographer=None)
        self._misread, self._shift = {}, 0
        self.watching = True
        self._look()

    def handle(self, line, seat=0, placed=False):
        appliance = self.appliance
        for _ in range(int(WAIT_SECONDS) if line == "wait" else 1):
            appliance.tick(1)
        if line != "wait" and appliance.chance("hand", 0.3):
            self._look(appliance.rng.choice([Scene.COVERED, Scene.MOVING]))
        if line.startswith("turn"):  # a die is read afresh once it shows another face
            self._misread = {}
        for sighting in self._tray.handle(parse(line)):
            if line.startswith("add") and appliance.chance("doubt", 0.05):
                self._look(face=appliance.rng.randint(1, 6), sure=False)
            self._look(sighting.scene)

    def after_a_press(self):
        pass

    def glitch(self, on_show):
        """Misreads the last die, if the screen shows it. Returns its id and its true face."""
        die = self._tray.sighting.dice[-1]
        if not (die.sure and die.id + self._shift in on_show):
            return None
        self._misread = {die.id: 7 - die.face}
        self._look()
        return die.id + self._shift, die.face

    def unplug(self):
        self.watching = False
        self.appliance.see(Sighting(Scene.NO_CAMERA, reason=UNPLUGGED))

    def darken(self):
        self._look(Scene.DARK)
        self.watching = False

    def come_back(self, afresh):
        self.watching = True
        self._shift += NEW_IDS * afresh
        self._look()

    def _look(self, scene=Scene.AT_REST, **last_die):
        dice = [
            replace(die, id=die.id + self._shift, face=self._misread.get(die.id, die.face))
            for die in self._tray.sighting.dice
        ]
        dice[-1:] = [replace(die, **last_die) for die in dice[-1:]]
        if self.watching:
            self.appliance.see(Sighting(scene, tuple(dice), time=self.appliance.clock.now))


class Filmed:
    """The real tracker and reader watch rendered hands and dice."""

    def __init__(self, appliance):
        rng = appliance.rng
        self.appliance, self.watching = appliance, True
        self._stage = Stage(rng.choice(SURFACES), rng.randrange(1000), rng.choice([IVORY, RED]))
        self._lens = Lens(noise=rng.choice([1.5, 3]))
        self._frames = self._spoilt_from = self._spoilt_until = 0
        self._glitch = None
        self.come_back(afresh=True)

    def handle(self, line, seat=0, placed=False):
        handling = parse(line)
        self._stage.turn_to((ANN, BO)[seat % 2])
        if placed:
            self._stage.put_down(*handling.faces)
        else:
            act(self._stage, handling)
        self._film(LOOK * placed)

    def after_a_press(self):
        self._film(TAP)

    def glitch(self, on_show):
        """Spoils some of the frames of the next two seconds."""
        rng = self.appliance.rng
        self._glitch = GLITCHES[rng.choice(sorted(GLITCHES))]
        self._spoilt_from = self._frames + rng.randrange(20)
        self._spoilt_until = self._spoilt_from + rng.choice(GLITCH_FRAMES)

    def unplug(self):
        self.watching = False
        self.appliance.see(self._tracker.lose(UNPLUGGED))

    def darken(self):
        self._stage.light.to(DARKNESS, self._stage.now)
        self._film(LOOK)

    def come_back(self, afresh):
        self.watching = True
        self._stage.light.to(1, self._stage.now)
        if afresh:
            self._tracker = Tracker(shared_reader())
        self._film(2 * LOOK)

    def _film(self, seconds):
        self._stage.wait(seconds)
        first, self._frames = self._frames, int(self._stage.now * self._lens.rate) + 1
        if not self.watching:
            self.appliance.tick((self._frames - first) / self._lens.rate)
            return
        for number, frame in enumerate(film(self._stage, self._lens, first), first):
            if self._spoilt_from <= number < self._spoilt_until:
                frame = replace(frame, picture=self._glitch(frame.picture, number))
            self.appliance.tick(1 / self._lens.rate)
            self.appliance.happened["frames"] += 1
            if sighting := self._tracker.update(frame):
                self.appliance.see(sighting)
