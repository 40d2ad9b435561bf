"""Model players. They keep a true score sheet of their own, and handle dice and button by habit.

They know the table only by its screen, and have read nothing: they do not check what a tap committed.
"""

from collections import Counter
from dataclasses import dataclass

from companion.games import Keep, Phase, Roll, Thirty, Wild
from companion.games.catalogue import Level, spec_of
from companion.games.dice import without
from companion.odds.computer import choose

HANDLING = ("lift keepers", "lift the rest", "lift the rest, then keepers", "slide keepers", "scoop all")
JUMBLE = "lift all singly, in any order"


@dataclass(frozen=True)
class Habits:
    """Numbers are the chance of doing the thing, each time that it could be done."""

    handling: str = "lift keepers"
    other_handling: float = 0.0  # any of the others, for once
    strategy: str = "sixes"  # or "fives", "easy", "best"
    odd: float = 0.0  # keeps any legal dice, the worst included
    taps_rolls: float = 0.0
    taps_keeps: float = 0.0
    taps_shaking: float = 0.0  # with the dice for the next roll in hand
    leaves_last_roll: bool = False  # to stop, and taps until the screen has passed the turn
    parts_last_roll: bool = False  # sets its scoring dice aside, though they will not roll again
    forgets: float = 0.0  # to tap at the end of a turn
    double_taps: float = 0.0  # someone else taps too
    lifts_singly: bool = False
    drops_singly: bool = False
    loses_a_die: float = 0.0  # it falls off the table and is thrown in late
    slips: float = 0.0  # a die drops in while shaking, and is picked up again
    dumps: float = 0.0  # leaves all the dice in the tray for the next player
    dumps_first: float = 0.0  # before the tap
    puts_back: float = 0.0  # the keepers, to add up
    puts_all_back: bool = False  # with the last roll, after picking that up
    pauses: float = 0.0  # after a turn, and a quarter as often to think about a roll
    turns_wilds: bool = False
    unsure: float = 0.0  # a die is read as unsure, three times in ten wrongly, and they roll on


def score(game):
    due = None if game.over else (game.to_play, getattr(game, "wilds", 0))
    return spec_of(game).records.scores(game), due


class People:
    """Plays one game at ``table``, which is like ``helpers.Players``.

    ``answers`` is "first", or "true" for people who pick the answer that names what they did.
    """

    def __init__(self, table, habits, rng, answers="first", lying=()):
        self.table = table
        self.habits = habits  # by name
        self.rng = rng
        self.answers = answers
        self.truth = table.game
        self.moves = []
        self.standings = [score(self.truth)]  # whenever a turn's dice were done with
        self.outcomes = []  # of those turns, in the screen's words
        self.lying = list(lying)
        self.shown = {}  # the wrong face that the camera gave to a lying die, by its true one
        self.counts = Counter()
        self.story = []
        self.question = None  # the answers that are showing

    @property
    def right(self):
        return score(self.table.game) == score(self.truth)

    @property
    def warned(self):
        return bool(self.counts["first answer wrong"] or self.table.view.unconfirmed)

    def play_game(self):
        while not self.truth.over and not self.counts["gave up"]:
            self.play_turn()
        self.finish()
        return self

    def finish(self):
        """They expect to see a winner."""
        self.take(self.lying, singly=False)
        for _ in range(2):
            if self.table.view.hands_free:
                self.say("wait")
            elif not (self.table.view.log and self.table.game.over) or self.table.view.draft:
                self.tap()

    def play_turn(self):
        habits, turn = self.habits[self.truth.to_play], self.truth.turn
        self.counts["turns"] += 1
        while self.truth.turn == turn and self.truth.phase is not Phase.WILD:
            self.choose(habits) if self.truth.phase is Phase.CHOICE else self.throw(habits)
        wild = self.truth.phase is Phase.WILD
        turning = wild and habits.turns_wilds and self.lying.count(6) == self.truth.wilds and not self.shown
        if turning:
            self.turn_wilds()
        elif self.stopped and habits.leaves_last_roll and not self.table.view.hands_free:
            if self.table.view.tap == "lock":
                self.tap()
        elif self.stopped and not self.put_back:
            self.take(self.lying, habits.lifts_singly)
        dumps = not self.truth.over and self.chance(habits.dumps)
        dumps_first = dumps and self.chance(habits.dumps_first)
        if dumps_first:
            self.dump(habits)
        if self.table.view.hands_free and (wild or self.chance(habits.pauses)):
            self.say("wait")
        elif wild or not self.chance(habits.forgets):
            self.tap(habits)
        while self.truth.phase is Phase.WILD and not self.counts["gave up"]:
            self.place_wild()
        if dumps and not dumps_first and not self.truth.over:
            self.dump(habits)

    def throw(self, habits):
        game = self.truth
        if game.dice_due == game.dice:
            self.take(self.lying, habits.lifts_singly)
        elif game.phase is Phase.ATTACK:
            self.set_aside(habits, [face for face in self.rolled if face == game.target], ())
        if game.aside and self.chance(habits.taps_shaking):
            self.tap(habits)
        if self.chance(habits.slips):
            self.land(slipped := self.dice(1))
            self.take(slipped, singly=False)
        faces = self.rolled = self.dice(game.dice_due)
        late = len(faces) > 1 and self.chance(habits.loses_a_die)
        for some in (
            [[f] for f in faces] if habits.drops_singly else [faces[:-1], faces[-1:]] if late else [faces]
        ):
            self.land(some, habits.unsure)
        self.make(Roll(*faces))
        self.stopped = self.put_back = False
        self.after_a_throw()
        if (
            self.truth.turn == game.turn
            and self.truth.phase is not Phase.WILD
            and self.chance(habits.taps_rolls)
        ):
            self.tap(habits)
        elif self.truth.phase is not Phase.CHOICE and game.phase is Phase.ROLL:
            self.add_up(habits, game.aside)

    def after_a_throw(self):
        pass

    def choose(self, habits):
        game, keep = self.truth, self.decide(habits)
        earlier = without(game.choosable, game.rolled)
        if self.table.view.hands_free and self.chance(habits.pauses / 4):
            self.say("wait")
        self.make(Keep(*keep))
        self.stopped = keep == game.choosable
        if self.stopped:
            self.add_up(habits, game.aside)
        else:
            self.set_aside(habits, without(keep, earlier), without(earlier, keep))

    def decide(self, habits):
        game, hand = self.truth, self.truth.choosable
        if self.chance(habits.odd):
            return self.rng.choice([move.faces for move in game.legal_moves() if move.faces])
        if habits.strategy in ("easy", "best"):
            return choose(game, Level(habits.strategy), self.rng).faces
        if isinstance(game, Thirty):
            lowest = 5 if habits.strategy == "fives" or len(hand) < 4 else 6
            enough = sum(game.aside + hand) >= 30
            return hand if enough else hand[-max(1, sum(face >= lowest for face in hand)) :]
        scoring = game.rules.scoring(hand)
        if len(scoring) > 2 and self.chance(0.8):
            return hand
        hopes = [
            face for face in (3, 4) if face in hand and face not in scoring and habits.strategy == "fives"
        ]
        return tuple(sorted([*scoring, *hopes]))

    def set_aside(self, habits, keep, given_up):
        handling = self.rng.choice(HANDLING) if self.chance(habits.other_handling) else habits.handling
        rest, singly = without(self.rolled, keep), habits.lifts_singly
        given_up = without(given_up, without(given_up, without(self.lying, self.rolled)))  # those in view
        if handling in ("scoop all", JUMBLE):
            self.take(self.lying, singly=handling == JUMBLE)
            return
        if handling == "lift keepers":
            self.take(keep, singly)
        elif handling == "slide keepers":
            for some in self.lots(keep, singly):
                self.say(f"slide {self.as_shown(some, forget=False)}")
        else:
            self.take([*rest, *given_up], singly)
        if self.chance(habits.taps_keeps) and keep and rest:
            self.tap(habits)
        if handling in ("lift keepers", "slide keepers"):
            self.take([*rest, *given_up], singly)
        elif handling == "lift the rest, then keepers":
            self.take(self.lying, singly=False)

    def add_up(self, habits, keepers):
        if (hidden := without(keepers, without(self.lying, self.rolled))) and self.chance(habits.puts_back):
            if habits.puts_all_back:
                hidden = [*hidden, *self.lying]
                self.take(self.lying, singly=False)
            self.land(list(hidden))
            self.put_back = True

    def dump(self, habits):
        self.take(self.lying, habits.lifts_singly)
        self.land(self.dice(self.truth.dice))

    def turn_wilds(self):
        while self.truth.phase is Phase.WILD:
            column = self.rng.randint(1, 5)
            self.make(Wild(column))
            self.say(f"turn 6 {column}")
            self.lying = [*without(self.lying, [6]), column]

    def place_wild(self):
        for _ in range(2):
            if not (self.table.view.listing and self.table.view.listing.on_board):
                self.tap()
        column = self.rng.randint(1, 5)
        self.make(Wild(column))
        if self.table.view.listing and self.table.view.listing.on_board:
            self.table.pick(str(column))
            self.story.append(f"picked {column}")
        else:
            self.give_up()

    def give_up(self):
        """The screen does not offer the move that they have made."""
        self.counts["gave up"] += 1

    def tap(self, habits=None):
        if self.table.view.hands_free:
            return
        for _ in range(1 + bool(habits and self.chance(habits.double_taps))):
            self.counts["presses"] += 1
            self.say("tap")
            self.answer()

    def answer(self):
        view = self.table.view
        if not view.asking or view.hands_free:
            return
        if not view.listing.question:  # a list to pick by hand, which they leave
            self.table.pick("Back")
            return
        labels = view.listing.items[:-2]
        label = max(labels, key=self.truthfulness) if self.answers == "true" else labels[0]
        self.counts["presses"] += 1 + labels.index(label)
        self.table.pick(label)
        self.question = None
        self.story.append(f"picked {label}; true: {self.outcomes[-3:]}")

    def truthfulness(self, label):
        named = [part for part in label.removesuffix(" is right").split(", ") if "rolled" not in part]
        latest = self.outcomes[-len(named) - 2 :]
        return any(latest[n : n + len(named)] == named for n in range(len(latest))) * (len(named) or 0.5)

    def make(self, move):
        before, self.truth = self.truth, self.truth.play(move)
        self.moves.append(move)
        self.story.append(f"# {before.to_play}: {move.words}")
        if self.truth.turn != before.turn or self.truth.phase is Phase.WILD:
            self.standings.append(score(self.truth))
            if not isinstance(move, Wild):
                self.outcomes.append(spec_of(self.truth).words.outcome(self.truth))

    def chance(self, likelihood):
        return likelihood > 0 and self.rng.random() < likelihood

    def dice(self, number):
        return [self.rng.randint(1, 6) for _ in range(number)]

    def lots(self, faces, singly):
        faces = self.rng.sample(list(faces), len(faces))
        return [[face] for face in faces] if singly else [faces] if faces else []

    def land(self, faces, unsure=0.0):
        terms = [*map(str, faces)]
        if not self.shown and self.chance(unsure):
            other = self.rng.choice([face for face in range(1, 7) if face != faces[0]])
            misread = self.chance(0.3)
            terms[0] = f"{other}?{faces[0]}" if misread else f"{faces[0]}?{other}"
            self.shown = {faces[0]: other} if misread else {}
        self.lying += faces
        self.say(f"add {' '.join(terms)}")

    def as_shown(self, faces, forget):
        """A misread die is the last of its true face to be touched."""
        faces = list(faces)
        for true, shown in list(self.shown.items()):
            if faces.count(true) == self.lying.count(true) > 0:
                faces[faces.index(true)] = f"{shown}?{true}"
                self.shown = {} if forget else self.shown
        return " ".join(map(str, faces))

    def take(self, faces, singly):
        for some in self.lots(faces, singly):
            self.say(f"take {self.as_shown(some, forget=True)}")
            self.lying = list(without(self.lying, some))

    def say(self, line):
        self.table.play(line)
        self.story.append(f"{line:24} {self.table.view.prompt}")
        self.notice_question()

    def notice_question(self):
        view, before = self.table.view, self.question
        self.question = view.listing.items if view.listing and view.listing.question else None
        if self.question and self.question != before:
            self.counts["questions"] += 1
            # After one wrong answer, no answer in that game can be right.
            wrong = score(view.log.game) not in self.standings[-2 - view.hands_free :]
            self.counts["first answer wrong"] += wrong and not self.counts["first answer wrong"]
