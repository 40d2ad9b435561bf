"""Games of party habits at one appliance, each made from its seed and held against a sheet on paper."""

import random
from collections import Counter
from dataclasses import replace

from companion.store import history
from tests.soak.appliance import Appliance
from tests.soak.audit import on_the_device
from tests.soak.cameras import Filmed, Imagined
from tests.soak.controls import Controls
from tests.soak.footprint import Footprint
from tests.soak.guests import GUESTS, Guests
from tests.table.crowds import party

GAMES = ("thirty", "scouting", "farkle", "yatzy")
NAMES = ("Ann", "Bo", "Cy", "Zoë")
# For each game: the numbers of players, and the house rules, that a party picks from.
SETUPS = {
    "thirty": ((2, 3, 4), [{"limit": 10}, {"limit": 20}, {}]),
    "scouting": ((2,), [{}]),
    "farkle": ((2, 3, 4), [{"goal": 2000}, {"goal": 3000, "opening": 0}]),
    "yatzy": ((1, 2), [{}]),
}
SHORT_SETUPS = SETUPS | {  # a filmed turn takes seconds of a core
    "thirty": ((2, 3), [{"limit": 8}]),
    "farkle": ((2, 3), [{"goal": 1500, "opening": 0}, {"goal": 1500}]),
    "yatzy": ((1, 1, 2), [{}]),
}
# Before each handling or press, but the last two after each throw.
RATES = {"kill": 0.002, "camera lost": 0.002, "dark": 0.001, "glitch": 0.02, "undo and redo": 0.005}
FILMED_RATES = RATES | {"kill": 0.005, "camera lost": 0.005, "dark": 0.002, "glitch": 0.15}
ANSWERS = ("true", "true", "first", "none")
UNSURE = 0.02  # of imagined throws; a film has the reader's own doubts


class Evening:
    def __init__(self, folder):
        self.appliance = Appliance(folder)
        self._sheets = {}  # by game id: a digest of the turns that the screen ended on

    def close(self):
        self.appliance.close()

    def play(self, seed, filmed=False, kills=True):
        """Returns the guests, with their counts. From sightings, four seeds running are one party's games."""
        appliance = self.appliance
        number = f"F{seed}" if filmed else seed // len(GAMES)
        game = GAMES[(seed + seed // len(GAMES)) % len(GAMES)]
        rng, before = random.Random(f"party {number}"), appliance.happened.copy()
        unsure = 0 if filmed else UNSURE
        habits = {
            f"{name} {number}": replace(party(rng), parts_last_roll=rng.random() < 0.5, unsure=unsure)
            for name in NAMES
        }
        answers, by_phone = rng.choice(ANSWERS), rng.choice([0, 0.2, 0.8])
        appliance.rng = random.Random(f"mishaps {number} {seed}")
        rng = random.Random(f"game {number} {seed}")
        seats, rules = map(rng.choice, (SHORT_SETUPS if filmed else SETUPS)[game])
        players = rng.sample(list(habits), seats)
        camera = (Filmed if filmed else Imagined)(appliance)
        self._sit_down(game, players, rules, hands_free=seed // len(GAMES) % 2 == 1)
        rates = (FILMED_RATES if filmed else RATES) | ({} if kills else {"kill": 0})
        controls = Controls(appliance, camera, rates, by_phone)
        guests = GUESTS.get(game, Guests)(controls, habits, rng, answers)
        try:
            self._judge(guests.play_game())
        except Exception as error:
            error.add_note("\n".join([f"Seed {seed}:", *guests.story[-60:]]))
            raise
        guests.counts += appliance.happened - before
        return guests

    def footprint(self):
        """With an empty sheet, since one game's log outweighs another's."""
        self.appliance.hang_up()  # by its next answer the server has seen the phones go
        self._sit_down(GAMES[0], NAMES, {}, hands_free=False)
        self.appliance.check_the_panel()  # until it is drawn again, the panel holds the last game's view
        # SQLite keeps the handle of a closed reader for the next one, such as the store's own late check.
        history.load_game(self.appliance.folder, self.appliance.view.game_id)
        return Footprint.now()

    def check_what_is_stored(self):
        for game_id, digest in self._sheets.items():
            assert _digest(history.load_game(self.appliance.folder, game_id)[1]) == digest

    def _sit_down(self, game, players, rules, hands_free):
        appliance = self.appliance
        appliance.from_a_phone(do="new-game", game=game, players=players, first=players[0], rules=rules)
        appliance.hands_free = hands_free
        if appliance.view.hands_free != hands_free:
            appliance.from_a_phone(do="hands-free")

    def _judge(self, guests):
        view, marked = self.appliance.view, guests.table.marked
        self.appliance.check_the_panel()
        self._sheets[view.game_id] = _digest(view.log)
        left_wrong = guests.audit.close(view.log, guests.moves, marked)
        unmarked = len(guests.audit.unmarked)
        guests.counts += Counter(
            {
                "games": 1,
                "hands-free games": view.hands_free,
                "marks": len(guests.table.ever_marked),
                "differ with a mark": len(guests.audit.found) - unmarked,
                "differ without": unmarked,
                "games that end wrong": left_wrong > 0,
            }
        )


def _digest(log):
    return hash((*on_the_device(log), log.unconfirmed))
