"""Model players. They keep a true score sheet of their own, and handle dice and button by habit."""

from dataclasses import dataclass

from companion.games import Keep, Phase, Roll, Thirty, Wild
from companion.games.catalogue import Level
from companion.games.dice import without
from companion.games.moves import spell
from companion.odds.computer import choose

HANDLING = ("lift keepers", "lift the rest", "lift the rest, then keepers", "slide keepers", "scoop all")
TAPPING = ("every step", "every roll", "every turn", "not after a miss", "now and then")
QUIRKS = ("one_by_one", "drops", "dumps", "clumsy", "odd", "expert")
MOST_QUESTIONS = 2000  # in one game; more means that an answer does not close its question


@dataclass(frozen=True)
class Habits:
    handling: str = "lift keepers"
    tapping: str = "every step"
    one_by_one: bool = False  # lifts dice singly
    drops: bool = False  # lets dice land singly
    dumps: bool = False  # leaves all the dice in the tray for the next player
    clumsy: bool = False  # now and then a die falls off the table and is thrown in late
    odd: bool = False  # now and then keeps dice that nobody would expect
    expert: bool = False  # plays as the solver does

    @classmethod
    def random(cls, rng):
        return cls(rng.choice(HANDLING), rng.choice(TAPPING), *(rng.random() < 0.25 for _ in QUIRKS))


def settled(moves):
    """In scouting a later set-aside overrules the one just before it."""
    pairs = zip(moves, [*moves[1:], None], strict=False)
    return [move for move, after in pairs if not (isinstance(move, Keep) and isinstance(after, Keep))]


class People:
    """Plays one game at ``table``, which is like ``helpers.Players``.

    After every press they check that all that is scored so far is what they really did.
    """

    def __init__(self, table, habits, rng, lying=()):
        self.table = table
        self.habits = habits  # by name
        self.rng = rng
        self.truth = table.game
        self.moves = []
        self.lying = list(lying)
        self.questions = []
        self.story = []

    def play_game(self):
        while not self.truth.over:
            self.play_turn()
        self.catch_up()
        assert self.table.game == self.truth, self.report("the game ends on another score")
        return self

    def play_turn(self):
        habits, turn = self.habits[self.truth.to_play], self.truth.turn
        missed = False
        while self.truth.turn == turn:
            if self.truth.phase is Phase.WILD:
                self.place_wild()
            elif self.truth.phase is Phase.CHOICE:
                self.choose(habits)
            else:
                self.throw(habits)
                last = self.truth.last
                missed = self.truth.turn != turn and not (
                    getattr(last, "points", 0) or getattr(last, "steps", 0)
                )
        if habits.tapping == "every turn" or (habits.tapping == "not after a miss" and not missed):
            self.tap()
        if habits.dumps and not self.truth.over:
            self.take(self.lying, habits.one_by_one)
            self.land(self.dice(self.truth.dice))

    def taps(self, habits, *after):
        return habits.tapping in after or (habits.tapping == "now and then" and self.rng.random() < 0.5)

    def throw(self, habits):
        faces = self.dice(self.truth.dice_due)
        if len(faces) == self.truth.dice:
            self.take(self.lying, habits.one_by_one)
        elif self.truth.phase is Phase.ATTACK:
            self.set_aside(habits, [f for f in self.rolled if f == self.truth.target], self.rolled, ())
        late = habits.clumsy and len(faces) > 1 and self.rng.random() < 0.2
        for some in [[f] for f in faces] if habits.drops else [faces[:-1], faces[-1:]] if late else [faces]:
            self.land(some)
        self.rolled = faces
        self.make(Roll(*faces))
        if self.taps(habits, "every step", "every roll"):
            self.tap()

    def choose(self, habits):
        game, keep, tap = self.truth, self.decide(habits), self.taps(habits, "every step")
        self.make(Keep(*keep))
        if not keep:
            self.answer_all()
            self.say("keep none")
        elif keep != game.choosable:
            earlier = without(game.choosable, game.rolled)
            self.set_aside(habits, without(keep, earlier), game.rolled, without(earlier, keep), tap)
        elif tap:
            self.tap()

    def decide(self, habits):
        game = self.truth
        hand = game.choosable
        if habits.expert:
            return choose(game, Level.BEST, self.rng).faces
        if isinstance(game, Thirty):
            best = hand[-max(1, sum(face >= (5 if len(hand) < 5 else 6) for face in hand)) :]
            # Lifting the very lowest dice to keep them looks exactly like lifting them to roll again.
            odd = [move.faces for move in game.legal_moves() if move.faces != hand[: len(move.faces)]]
        else:
            scoring = game.rules.scoring(hand)
            best = hand if len(scoring) > 2 and self.rng.random() < 0.8 else scoring
            middle = [face for face in (3, 4, 2, 5) if face in hand and face not in scoring][:2]
            odd = [tuple(sorted([*scoring, *middle])), tuple(sorted([*scoring[:-1], *middle]))]
            if habits.one_by_one and (game.aside or habits.handling == "lift the rest, then keepers"):
                odd.pop()  # handled like this, giving up a scoring die looks exactly like keeping it
        odd = [keep for keep in odd if keep]
        return self.rng.choice(odd) if habits.odd and odd and self.rng.random() < 0.3 else best

    def set_aside(self, habits, keep, roll, given_up, tap=False):
        if habits.handling == "scoop all":
            self.take(self.lying, singly=False)
            return
        stays = habits.handling in ("lift the rest", "slide keepers")
        rest = [*without(roll, keep), *(given_up if stays else ())]
        if habits.handling == "lift keepers":
            self.take(keep, habits.one_by_one)
        elif habits.handling == "slide keepers":
            for some in self.lots(keep, habits.one_by_one):
                self.say(f"slide {spell(some)}")
        else:
            self.take(rest, habits.one_by_one)
        shows = rest if habits.handling == "lift the rest" else keep and without(roll, keep)
        if tap and shows:
            self.tap()
        if habits.handling in ("lift keepers", "slide keepers"):
            # Poor keepers and then the rest, all lifted singly, look like a good die kept to the last.
            self.take(rest, habits.one_by_one and not habits.odd)
        elif not stays:
            self.take(self.lying, singly=False)

    def place_wild(self):
        self.catch_up()
        column = self.rng.randint(1, 5)
        self.make(Wild(column))
        self.table.pick(str(column))

    def answer_all(self):
        while self.table.view.asking:
            self.answer()

    def catch_up(self):
        for _ in range(3):
            if self.scored() != self.moves:
                self.tap()
        assert self.scored() == self.moves, self.report("the table is stuck")

    def scored(self, *more):
        return settled([line.move for line in (*self.table.view.log.lines, *more)])

    def tap(self):
        """Answer what is asked, truthfully, and tap if there is anything to tap."""
        self.answer_all()
        if self.table.view.listing is None and self.scored() != self.moves:
            self.say("tap")
        done = self.scored()
        if done and isinstance(done[-1], Keep) and self.table.game.choosable:
            done.pop()  # a throw may yet overrule it
        assert done == self.moves[: len(done)], self.report("the table has scored something else")

    def answer(self):
        listing, draft = self.table.view.listing, self.table.session.draft
        self.questions.append(listing.title)
        assert len(self.questions) < MOST_QUESTIONS, self.report("the questions do not end")
        true = [
            (len(moves), self.preference(label), label)
            for label, commit in draft.question.answers
            if (moves := self.scored(*commit.lines)) == self.moves[: len(moves)] and self.preference(label)
        ]
        self.story.append(f"# {listing.title} {true}")
        if true:
            self.table.pick(max(true)[-1])
            return
        assert "Pick by hand" in listing.items, self.report("no answer is true")
        drafted = self.scored(*draft.end.lines)
        keep = self.moves[len(drafted) - isinstance(drafted[-1], Keep)]
        assert isinstance(keep, Keep), self.report("the question is about the wrong roll")
        self.say(f"keep {spell(keep.faces)}")

    def preference(self, label):
        """Among answers that score the same: 0 for one that is untrue, 2 for one that says more."""
        if label == "Yes, misses always do":
            return 0 if any(habits.dumps for habits in self.habits.values()) else 2
        if label == "Always the best dice":
            habits = self.habits[self.table.session.draft.end.game.to_play]
            return 0 if habits.odd or habits.expert else 2
        return {"Ignore that throw": 0, "Yes, all one throw": 2}.get(label, 1)

    def make(self, move):
        self.truth = self.truth.play(move)
        self.moves.append(move)
        self.story.append(f"# true: {move}")

    def dice(self, number):
        return [self.rng.randint(1, 6) for _ in range(number)]

    def lots(self, faces, singly):
        faces = self.rng.sample(list(faces), len(faces))
        return [[face] for face in faces] if singly else [faces] if faces else []

    def land(self, faces):
        self.lying += faces
        self.say(f"add {spell(faces)}")

    def take(self, faces, singly):
        for some in self.lots(faces, singly):
            self.lying = list(without(self.lying, some))
            self.say(f"take {spell(some)}")

    def say(self, line):
        self.table.play(line)
        self.story.append(f"{line:24} {self.table.view.prompt}")

    def report(self, fault):
        return "\n".join([fault, str(self.habits), *self.story[-16:]])
