"""Model players of Yatzy. They tap until the boxes are listed, and pick theirs by its name."""

from companion.games import Keep, Roll
from companion.games.catalogue import Level
from companion.games.dice import without
from companion.games.yatzy import Score
from companion.odds.computer import choose
from tests.table.people import People

MOST_TAPS = 4  # to reach the list


class YatzyPeople(People):
    thrown_early = None  # by the next player, before the box was picked

    def play_turn(self):
        habits = self.habits[self.truth.to_play]
        self.counts["turns"] += 1
        if self.thrown_early:
            self.rolled, self.thrown_early, self.put_back = self.thrown_early, None, False
            self.make(Roll(*self.rolled))
        else:
            self.throw(habits)
        while not isinstance(move := self.decide(habits), Score):
            earlier = without(self.truth.hand, self.truth.rolled)
            self.make(move)
            # Of twins, the one that is aside already stays there.
            self.set_aside(habits, without(move.faces, earlier), without(earlier, move.faces))
            self.throw(habits)
        self.add_up(habits, self.truth.aside)
        last = self.truth.play(move).over
        dumps = not last and self.chance(habits.dumps)
        if dumps and self.chance(habits.dumps_first):
            self.dump(habits)
            dumps = False
        elif not last and not dumps and self.chance(habits.forgets / 2):
            self.dump(habits)
            self.thrown_early = list(self.lying)
        elif not (habits.leaves_last_roll or self.put_back):
            self.take(self.lying, habits.lifts_singly)
        self.fill(move)
        if dumps:
            self.dump(habits)

    def add_up(self, habits, keepers):
        if not self.put_back:
            super().add_up(habits, keepers)

    def decide(self, habits):
        game = self.truth
        if self.chance(habits.odd):
            move = self.rng.choice(game.legal_moves())
        elif habits.strategy in ("easy", "best"):
            move = choose(game, Level(habits.strategy), self.rng)
        else:
            move = self.by_rule_of_thumb(habits)
        return Score(max(game.offers, key=game.offers.get)) if move == Keep(*game.hand) else move

    def by_rule_of_thumb(self, habits):
        """Collect the commonest face, or go for a straight, and take the most points."""
        hand, faces = self.truth.hand, sorted(set(self.truth.hand))
        if not self.truth.choosable or max(self.truth.offers.values()) >= 25:
            return Keep(*hand)
        if habits.strategy == "fives" and len(faces) > 3:
            return Keep(*faces)
        commonest = max(hand, key=lambda face: (hand.count(face), face))
        return Keep(*[commonest] * hand.count(commonest))

    def fill(self, move):
        label = self.find(move.box.words.capitalize())
        self.make(move)
        if label is None:
            self.give_up()
            return
        listing = self.table.view.listing
        self.counts["presses"] += 1 + (listing.items.index(label) - listing.cursor) % len(listing.items)
        self.table.pick(label)
        self.story.append(f"picked {label}: {self.table.view.prompt}")
        self.notice_question()
        self.answer()

    def find(self, name):
        for _ in range(MOST_TAPS):
            listing = self.table.view.listing
            if listing and not listing.question:
                return next((item for item in listing.items if item.rpartition(" ")[0] == name), None)
            self.counts["presses"] += 1
            self.say("tap")
        return None
