"""Model players at the appliance. They know the device only by its screens, and remember few turns.

They look at the score sheet only for a reason: the device was out, it names another player than the one who
rolls, it lacks the list or the answer that they need, or the game should be over. They never enter dice, only
what a turn came to.
"""

from companion.games.catalogue import spec_of
from companion.games.moves import Keep, Move, Roll
from companion.games.scouting.rules import WILD_FACE, Advance, run_of
from companion.table.view import Tap
from companion.web.game_json import plain
from tests.soak.appliance import PageRefused
from tests.soak.audit import Audit
from tests.table.farkle_people import FarklePeople
from tests.table.people import People
from tests.table.yatzy_people import YatzyPeople

REMEMBERED = 6  # turns
READS_THE_NAME = 0.7  # on the screen, at the first roll of one's turn
PLACES_KEEPERS = 0.5  # that are put back; otherwise they are tossed in
MOST_TAPS = 3  # to get the screen to pass the turn


class Guests(People):
    """``answers`` may also be "none", for people who play on past every question."""

    def __init__(self, table, habits, rng, answers):
        super().__init__(table, habits, rng, answers)
        table.story = self.story
        self.start, self.audit = self.truth, Audit(self.truth)
        self.turns = []  # the finished ones, each as moves between the game before and after
        self._turn = []
        self._puzzled = False

    def play_game(self):
        while not self.truth.over:
            self.table.appliance.phones_come_and_go()
            self.table.seat = self.truth.seat
            self.story.append(f"== Turn {self.truth.turn}")
            self.play_turn()
            if self.truth.over:
                self.table.wait_for_the_device()
                self.finish()
            if self._has_reason_to_look():
                self.check_the_sheet()
                if self.table.game.over:
                    break
        self.take(self.lying, singly=False)
        self.table.wait_for_the_device()
        return self

    def _has_reason_to_look(self):
        view = self.table.view
        if self.truth.over:
            return self._puzzled or self.table.disturbed or not view.log.game.over
        back = self.table.disturbed and not self.table.outage
        return self._puzzled or back or bool(view.log and view.log.game.over)

    def say(self, line):
        self.table.tempt_fate()
        super().say(line)

    def make(self, move):
        before = self.truth
        super().make(move)
        self._turn.append((before, move, self.truth))
        if self.truth.turn != before.turn:
            self.turns.append(self._turn)
            self._turn = []

    def after_a_throw(self):
        table, appliance = self.table, self.table.appliance
        before = self._turn[0][0] if len(self._turn) == 1 else None
        if before and table.view.game and self.chance(READS_THE_NAME):
            self._puzzled |= table.view.game.to_play != before.to_play
        if appliance.on and not table.outage and appliance.chance("glitch", table.rates["glitch"]):
            self._fix(table.camera.glitch(self._dice_on_show()))
        elif table.view.can_undo and appliance.chance("undo and redo", table.rates["undo and redo"]):
            self._undo_by_mistake()

    def _dice_on_show(self):
        return [die.id for die in self.table.view.dice] if not self.table.view.listing else []

    def _fix(self, misread):
        """The screen shows a die of the roll with another face than the one on the table."""
        if misread and misread[0] in (shown := self._dice_on_show()):
            self.table.from_a_phone(do="fix", index=shown.index(misread[0]), face=misread[1])

    def _undo_by_mistake(self):
        if self.table.view.log.can_undo:
            self.table.from_a_phone(do="undo")
            self.table.from_a_phone(do="redo")

    def add_up(self, habits, keepers):
        self.table.placing = self.chance(PLACES_KEEPERS)
        super().add_up(habits, keepers)
        self.table.placing = False

    def place_wild(self):
        self.table.wait_for_the_screen()
        super().place_wild()

    def give_up(self):
        self._puzzled = True

    def answer(self):
        listing = self.table.view.listing
        if not (listing and listing.asking):
            return
        if not listing.question:
            self._puzzled = True
            self.table.pick("Back" if "Back" in listing.items else listing.items[0])
        elif self.answers == "true" and not any(map(self.truthfulness, listing.items[:-2])):
            self._puzzled = True
        elif self.answers != "none":
            super().answer()

    def check_the_sheet(self):
        """Between two turns."""
        table = self.table
        table.wait_for_the_device()
        self._puzzled = table.disturbed = False
        self.counts["checks"] += 1
        for _ in range(MOST_TAPS):
            view = table.view
            if view.log.game.turn >= self.truth.turn or view.tap_does is not Tap.COMMIT or view.tap == "next":
                break
            table.play("tap")
            self.story.append(f"tap, to check: {table.view.prompt}")
            self.notice_question()
        self.audit.look(table.view.log, self.moves, table.marked)
        if self._put_right():
            self.counts["repairs"] += 1
            table.from_a_phone(do="discard")
            self.after_a_repair()

    def after_a_repair(self):
        pass

    def _put_right(self):
        """Whether the sheet needed it."""
        table, entries = self.table, self.table.view.log.entries
        while table.game.turn > self.truth.turn:
            self._undo()
        for number in range(max(1, min(self.truth.turn - REMEMBERED, table.game.turn)), self.truth.turn):
            sheet = table.appliance.sheet_on_a_phone()
            row = next((row for row in sheet["rows"] if row["turn"] == number), None)
            turn = self.turns[number - 1]
            before, results = turn[0][0], _results(turn)
            as_listed = plain(list(spec_of(before).results.played(turn)))
            if row and row["finished"] and row["results"] == as_listed:
                continue
            if row is None and (table.game.over or table.game.turn != number):
                break
            table.questioned.discard(number)
            try:
                self._correct(row, results) if row else self._enter(before, results)
            except PageRefused:  # an older turn that they do not remember stands in the way
                table.from_a_phone(do="skip")
        return table.view.log.entries != entries

    def _undo(self):
        turn = self.table.game.turn
        self.table.from_a_phone(do="undo")
        self.table.questioned -= set(range(self.table.game.turn + 1, turn + 1))

    def _correct(self, row, results):
        order = {"do": "correct", "start": row["start"], "count": row["count"], "moves": plain(list(results))}
        if question := self.table.from_a_phone(**order).get("question"):
            self.table.from_a_phone(**order, agreed=question)

    def _enter(self, before, results):
        """With the button where the menu has it, and otherwise on the page."""
        table = self.table
        for move in results:
            labels = _labels(spec_of(before).results.for_button(table.game), move)
            by_button = labels and not (table.view.listing or self.chance(table.by_phone))
            if by_button and table.play("hold").picks_all("Enter a result", *labels):
                self.story.append(f"entered {labels}: {table.view.prompt}")
            else:
                table.from_a_phone(**plain(move))


def _results(turn):
    """The moves that say what a turn came to."""
    start = turn[0][0]
    first, *others = spec_of(start).results.played(turn)
    if isinstance(first, Advance) and turn[-1][2].over:  # the game was won before every die had moved
        before, last, _ = next(step for step in reversed(turn) if isinstance(step[1], Roll | Keep))
        scoring = start.rules.scoring(before.aside * isinstance(last, Roll) + last.faces)
        first = Advance(run_of(scoring), scoring.count(WILD_FACE))
    return [first, *others] if start.play(first).turn == start.turn else [first]


def _labels(lists, move):
    """The lines to pick, one in each list, that come to this move."""
    for label, result in lists:
        if result == move:
            return [label]
        if not isinstance(result, Move) and (further := _labels(result, move)):
            return [label, *further]
    return []


class FarkleGuests(Guests, FarklePeople):
    pass


class YatzyGuests(Guests, YatzyPeople):
    def find(self, name):
        self.table.wait_for_the_screen()
        return super().find(name)

    def after_a_repair(self):
        if self.thrown_early and not self.table.game.over:
            self.table.from_a_phone(do="accept")


GUESTS = {"farkle": FarkleGuests, "yatzy": YatzyGuests}
