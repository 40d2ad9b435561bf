"""A whole simulated evening: ``python -m tests.soak.evening [GAMES [FILMED [SEED]]]``."""

import gc
import logging
import os
import random
import sys
import tempfile
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from companion.games import Keep, Roll, Wild
from companion.games.catalogue import spec_of
from companion.store import history
from companion.table.actions import Press
from companion.vision.sighting import Scene, Sighting
from tests.soak import pen_and_paper
from tests.soak.appliance import Appliance
from tests.soak.cameras import Filmed, Imagined
from tests.table.crowds import sloppy
from tests.table.helpers import Players
from tests.table.people import People, score

NAMES = ("Ann", "Bo", "Cy", "Zoë")
CACHE = type(lru_cache(len))
FILMED_LIMIT = 10  # points: rendering a whole game of Thirty takes minutes
SURFACES = ("tray", "wood", "felt", "cloth")


class AtTheAppliance(Players):
    """What the model players take for their table."""

    def __init__(self, appliance, camera):
        self.appliance, self.camera = appliance, camera

    @property
    def table(self):
        return self.appliance.table

    def play(self, line):
        verb, *terms = line.split()
        if verb in ("tap", "hold"):
            self.appliance.press(Press(verb))
        elif verb == "keep":
            self.appliance.from_a_phone(do=verb, faces=[int(term) for term in terms if term != "none"])
        else:
            self.camera.handle(line)
        return self

    def next_item(self):
        self.play("tap")


def moment(game):
    return score(game), game.phase, game.aside, game.rolled, spec_of(game).words.headline(game)


class Guests(People):
    """They answer truly, and enter by phone what no answer puts right. They roll on after "Not sure"."""

    def __init__(self, table, habits, rng):
        super().__init__(table, habits, rng, answers="true")
        self.moments = [moment(self.truth)]

    def make(self, move):
        super().make(move)
        self.moments.append(moment(self.truth))

    def answer(self):
        asked = self.table.view.asking
        super().answer()
        if asked and not self.right:
            self.enter_what_is_missing()

    def enter_what_is_missing(self):
        appliance = self.table.appliance
        while moment(self.table.game) not in self.moments:
            appliance.from_a_phone(do="undo")
        appliance.from_a_phone(do="discard")
        done = len(self.moments) - 1 - self.moments[::-1].index(moment(self.table.game))
        for move in self.moves[done:]:
            assert isinstance(move, Roll | Keep | Wild)
            appliance.from_a_phone(do=type(move).__name__.lower(), **vars(move))
            self.story.append(f"# entered {move}")


class UnluckyGuests(Guests):
    power_cuts = True

    def after_a_throw(self):
        appliance, draft = self.table.appliance, self.table.session.draft
        if (
            draft.fresh_roll
            and not (appliance.view.listing or self.shown)
            and appliance.chance("misread", 0.03)
        ):
            die, face = self.table.camera.misread_the_last_die()
            shown = [shown.id for shown in appliance.view.dice]
            if die in shown:
                appliance.from_a_phone(do="fix", index=shown.index(die), face=face)
            else:
                self.enter_what_is_missing()
        self.mishap()

    def choose(self, habits):
        super().choose(habits)
        self.mishap()

    def play_turn(self):
        self.table.appliance.phones_come_and_go()
        super().play_turn()

    def mishap(self):
        appliance, camera = self.table.appliance, self.table.camera
        if appliance.chance("camera hiccup", 0.01):
            appliance.see(Sighting(Scene.NO_CAMERA, reason="No camera"))
            camera.look()
            return
        if appliance.chance("camera lost", 0.01):
            appliance.see(Sighting(Scene.NO_CAMERA, reason="No camera"))
            self.enter_what_is_missing()
            camera.start_afresh()
        elif self.power_cuts and appliance.chance("kill", 0.01):
            shown = appliance.view.log
            appliance.cut_the_power()
            assert appliance.view.log.entries == shown.entries
            camera.start_afresh()
            self.enter_what_is_missing()
        elif appliance.view.log.can_undo and appliance.chance("undo and redo", 0.01):
            appliance.from_a_phone(do="undo")
            appliance.from_a_phone(do="redo")
            self.enter_what_is_missing()


@dataclass(frozen=True)
class Footprint:
    megabytes: float
    objects: int
    files: int

    @classmethod
    def now(cls, appliance):
        appliance.hang_up()
        appliance.from_a_phone(do="discard")  # by its answer the server has seen the others go
        for cache in (thing for thing in gc.get_objects() if type(thing) is CACHE):
            if cache.cache_info().maxsize:  # it cannot leak, but would pass for a leak while it fills
                cache.cache_clear()
        gc.collect()
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return cls(
            pages * os.sysconf("SC_PAGE_SIZE") / 1e6, len(gc.get_objects()), len(os.listdir("/dev/fd"))
        )


class Evening:
    def __init__(self, folder, seed):
        self.rng = random.Random(seed)
        self.appliance = Appliance(folder, self.rng)
        self.sheet = {}  # by game id: the final score on paper
        self.turns = self.questions = 0

    def close(self):
        self.appliance.close()

    def play_imagined(self, games, power_cuts):
        camera = Imagined(self.appliance)
        camera.start_afresh()
        for number in range(games):
            guests = self._sit_down(UnluckyGuests, camera, ("thirty", "scouting")[number % 2], NAMES)
            guests.power_cuts = power_cuts
            self._play(guests)

    def play_filmed(self, games):
        for number in range(games):
            self.appliance.see(Sighting(Scene.NO_CAMERA))
            camera = Filmed(self.appliance, SURFACES[number % len(SURFACES)], self.rng.randrange(1000))
            game, rules = ("thirty", {"limit": FILMED_LIMIT}) if number % 2 else ("scouting", {})
            self._play(self._sit_down(Guests, camera, game, NAMES[:2], **rules))

    def _sit_down(self, kind, camera, game, names, **rules):
        names = names[: self.rng.randint(2, len(names)) if game == "thirty" else 2]
        self.appliance.from_a_phone(do="new-game", game=game, players=names, rules=rules)
        # The solver's tables are no part of what is soaked, and loading them would pass for a leak.
        habits = {
            name: replace(sloppy(self.rng), strategy=self.rng.choice(["sixes", "fives"])) for name in names
        }
        # A film shows the reader's own doubts, and its hands turn no dice.
        own = {"turns_wilds": False} if isinstance(camera, Filmed) else {"unsure": 0.03}
        habits = {name: replace(theirs, **own) for name, theirs in habits.items()}
        return kind(AtTheAppliance(self.appliance, camera), habits, self.rng)

    def _play(self, guests):
        start = guests.truth
        guests.play_game()
        scorer, rules = getattr(pen_and_paper, start.name), self.appliance.view.log.setup.rules
        on_paper = scorer(guests.moves, len(start.players), start.seat, **rules)
        assert _score(self.appliance.view.log) == on_paper
        self.appliance.check_the_panel()
        self.sheet[self.appliance.view.game_id] = on_paper
        self.turns += guests.truth.turn - 1
        self.questions += guests.counts["questions"]
        guests.take(guests.lying, singly=False)

    def check_what_is_stored(self):
        stored = {
            game_id: _score(history.load_game(self.appliance.folder, game_id)[1]) for game_id in self.sheet
        }
        assert stored == self.sheet


def _score(log):
    assert log.game.over
    return log.game.scores if log.game.name == "thirty" else log.game.advance


def soak(evening, games):
    """Half with kills. Returns footprints through the other half, where no restart can hide a leak."""
    evening.play_imagined(games // 2, power_cuts=True)
    footprints = []
    for _ in range(5):
        evening.play_imagined(games // 10, power_cuts=False)
        footprints.append(Footprint.now(evening.appliance))
    return footprints


def main(games=200, filmed=5, seed=1):
    logging.getLogger("companion.devices.panels").disabled = True  # it reports each bus error
    with tempfile.TemporaryDirectory() as folder, closing(Evening(Path(folder, "data"), seed)) as evening:
        for footprint in soak(evening, games) if games else ():
            print(footprint, flush=True)
        evening.play_filmed(filmed)
        evening.check_what_is_stored()
        print(f"{len(evening.sheet)} games and {evening.turns} turns end on the score on paper.")
        print(f"{evening.questions} questions; {dict(evening.appliance.happened)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
