"""Two ways from a script's handling of dice to the appliance: imagined sightings, or rendered frames."""

from dataclasses import replace

from companion.table.script import Tray, parse
from companion.vision.sighting import Scene, Sighting
from models.stage.acting import FilmedPlayer
from models.stage.stage import Stage

NEW_IDS = 10**7  # a tracker that starts afresh knows none of the dice


class Imagined:
    """Hands get in the way, and dice are doubted or misread."""

    def __init__(self, appliance):
        self.appliance, self._tray = appliance, Tray(photographer=None)
        self._misread, self._shift = {}, 0
        self.look()

    def look(self, scene=Scene.AT_REST, **last_die):
        dice = [
            replace(die, id=die.id + self._shift, face=self._misread.get(die.id, die.face))
            for die in self._tray.sighting.dice
        ]
        self.appliance.see(Sighting(scene, (*dice[:-1], *(replace(d, **last_die) for d in dice[-1:]))))

    def handle(self, line):
        self.appliance.tick(1)
        if self.appliance.chance("hand", 0.3):
            self.look(self.appliance.rng.choice([Scene.COVERED, Scene.MOVING]))
        for sighting in self._tray.handle(parse(line)):
            if line.startswith("add") and self.appliance.chance("doubt", 0.05):
                self.look(face=self.appliance.rng.randint(1, 6), sure=False)
            self.look(sighting.scene)

    def misread_the_last_die(self):
        """Returns its id and its true face."""
        die = self._tray.sighting.dice[-1]
        self._misread = {die.id: 7 - die.face}
        self.look()
        return die.id + self._shift, die.face

    def start_afresh(self):
        self._shift += NEW_IDS
        self.look()


class Filmed:
    """The real tracker and reader watch rendered hands and dice."""

    def __init__(self, appliance, surface, seed):
        self.appliance, self._time = appliance, 0.0
        self._player = FilmedPlayer(self, Stage(surface=surface, seed=seed))

    def handle(self, line):
        self._player.play(line)

    @property
    def view(self):
        return self.appliance.view

    def tick(self, time):
        self.appliance.tick(time - self._time)
        self._time = time

    def see(self, sighting):
        self.appliance.see(sighting)
