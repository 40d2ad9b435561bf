"""No order of sightings and presses crashes the table, scores without a press, or strands the button."""

import os
from dataclasses import replace
from itertools import count

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from companion.games.catalogue import Level
from companion.games.log import Log, Source
from companion.games.moves import Join, Keep, Leave, PlayOn, Roll, Skip
from companion.games.scouting import Wild
from companion.games.thirty import Hits, Total
from companion.table.actions import Command, Correct, FixDie, Photo, Pick, Press
from companion.table.taps import PATIENCE_SECONDS
from companion.vision.sighting import Scene, SeenDie, Sighting
from tests.table.helpers import Players

FACE = st.integers(1, 6)
FACES = st.lists(FACE, max_size=7)
SOME = st.integers(0, 127)  # a bit for each of the newest dice
SMALL = st.integers(-1, 12)
MOVES = st.one_of(
    st.builds(lambda faces: Roll(*faces), FACES),
    st.builds(lambda faces: Keep(*faces), FACES),
    st.builds(Wild, FACE),
    st.builds(Total, st.integers(5, 37)),
    st.builds(Hits, SMALL),
    st.sampled_from([Skip(), PlayOn(), Join("A"), Join("Di"), Leave("A"), Leave("B")]),
)
ACTIONS = st.one_of(
    st.sampled_from(Command),
    MOVES,
    st.builds(FixDie, SMALL, FACE),
    st.builds(Correct, SMALL, SMALL, st.tuples(MOVES)),
    st.lists(FACE, max_size=7).map(lambda faces: Photo(Roll(*faces))),
)
WAYS_OUT = ("Menu", "menu", "Back", "Done", "Leave it as it was")
MOST_LISTS = 60  # on top of each other: spelling a name and entering a roll open one for each step


class AnyOrder(RuleBasedStateMachine):
    @initialize(
        start=st.sampled_from(
            [
                ("thirty", "A,B,C", {"limit": 8}),
                ("scouting", "A,B", {"rows": 2}),
                ("farkle", "A,B", {"goal": 1000, "opening": 0}),
                ("yatzy", "A,B", {}),
                (None, "", {}),
            ]
        ),
        computer=st.sampled_from([{}, {}, {"B": Level.EASY}]),
    )
    def sit_down(self, start, computer):
        self.players = Players(*start, computer)
        self.dice, self.gone, self.ids = [], [], count()
        self.now, self.tapped_at = 100.0, 0.0

    @property
    def table(self):
        return self.players.table

    def by_people(self):
        log = self.table.view.log
        return log and [line for line in log.lines if line.source is not Source.COMPUTER]

    def without_a_press(self, happening):
        before, tap_waits = self.by_people(), self.now <= self.tapped_at + PATIENCE_SECONDS
        happening()
        assert tap_waits or self.table.view.hands_free or self.by_people() == before

    def see(self, scene=Scene.AT_REST, count_sure=True):
        self.without_a_press(lambda: self.table.see(Sighting(scene, tuple(self.dice), count_sure)))

    def newest(self, some):
        return [die for place, die in enumerate(reversed(self.dice)) if some >> place & 1]

    @rule(faces=st.lists(FACE, min_size=6, max_size=6), scoop=st.booleans(), tap=st.booleans())
    def throw_what_is_due(self, faces, scoop, tap):
        if scoop:
            self.take(-1)
        game = self.table.session and self.table.session.draft.game
        self.dice += [SeenDie(next(self.ids), face) for face in faces[: (game and game.dice_due) or 5]]
        self.see()
        if tap:
            self.wait(1)
            self.press(Press.TAP, lag=0)

    @rule(faces=st.lists(st.none() | FACE, max_size=7), doubts=st.just(0) | SOME, count_sure=st.booleans())
    def land(self, faces, doubts, count_sure):
        self.dice += [SeenDie(next(self.ids), f, not doubts >> n & 1, 1) for n, f in enumerate(faces)]
        self.see(count_sure=count_sure)

    @rule(some=SOME)
    def take(self, some):
        self.gone = self.newest(some)
        self.dice = [die for die in self.dice if die not in self.gone]
        self.see()

    @rule()
    def find_again(self):
        self.dice, self.gone = self.dice + self.gone, []
        self.see()

    @rule(
        some=SOME,
        change=st.sampled_from(
            [{"slid": True}, {"sure": False}, {"sure": True}, {"face": 3}, {"face": None}]
        ),
        seen=st.booleans(),
    )
    def touch(self, some, change, seen):
        touched = self.newest(some)
        self.dice = [replace(die, **change) if die in touched else die for die in self.dice]
        if seen:
            self.see()

    @rule(scene=st.sampled_from(Scene))
    def look(self, scene):
        self.see(scene)

    @rule(seconds=st.sampled_from([0.1, 1, 2]))
    def wait(self, seconds):
        self.without_a_press(lambda: self.table.tick(self.now + seconds))
        self.now += seconds

    @rule(press=st.sampled_from([Press.TAP, Press.TAP, Press.HOLD]), lag=st.sampled_from([0, 0, 1]))
    def press(self, press, lag):
        view, before = self.table.view, self.by_people()
        self.table.act(press, view.revision - lag)
        if press is Press.TAP:
            self.tapped_at = self.now
            if view.tap in ("", "next") or not all(die.sure and die.face for die in view.dice):
                assert self.by_people() == before, "a tap scored what the screen did not offer"

    @rule(places=st.lists(st.integers(0, 20), min_size=1, max_size=6))
    def wander_in_the_menus(self, places):
        for place in places:
            listing = self.table.view.listing
            self.table.act(Pick(place % len(listing.items)) if listing else Press.HOLD)

    @rule(action=ACTIONS)
    def act(self, action):
        log = self.table.view.log
        if self.table.act(action):
            assert self.table.view.log is log, "a refusal changed the game"

    @rule()
    def restart(self):
        self.players = self.players.restart()
        self.table.tick(self.now)
        self.see()

    @invariant()
    def what_is_shown_is_stored(self):
        view = self.table.view
        assert view.hold and view.prompt
        assert view.log is None or view.log is self.players.ledger.logs[view.game_id]

    def teardown(self):
        if not hasattr(self, "players"):
            return
        if log := self.table.view.log:
            assert Log.start(log.setup, log.entries).game == log.game
            self.go_on_with_the_button_alone()

    def go_on_with_the_button_alone(self):
        self.players.script.now = self.now
        self.wait(2)
        for _ in range(MOST_LISTS):
            listing = self.table.view.listing
            if listing and listing.title == "Menu":
                break
            way_out = [label for label in WAYS_OUT if listing and label in listing.items]
            self.players.pick(way_out[0]) if way_out else self.players.play("hold")
        before = self.table.view
        if before.log.game.over:
            assert self.players.pick("New game").view.listing.title == "New game"
        else:
            assert self.players.pick("Skip").game.turn > before.log.game.turn


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(
    max_examples=int(os.environ.get("TABLE_EXAMPLES", "80")),
    stateful_step_count=60,
    derandomize=True,
    phases=[Phase.generate],  # shrinking takes minutes
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
