"""Yatzy in words."""

from collections.abc import Sequence

from companion.games.dice import Faces
from companion.games.game import Phase
from companion.games.moves import Keep, Move, spell
from companion.games.words import Cue, RulesText, Words, count_of
from companion.games.yatzy.rules import ROLLS, Score, Yatzy
from companion.games.yatzy.sheet import BONUS_AT, Box

NORDIC = (
    "A pair, two pairs, three alike and four alike score those dice. 1 to 5 is the small straight (15), and "
    "2 to 6 the large (20). A full house and chance score all five dice. Five alike is a yatzy (50)."
)
AMERICAN = (
    "Three alike, four alike and chance score all five dice. A full house is 25, four in a row 30, five in a "
    "row 40, and five alike a yatzy (50)."
)
FURTHER = (
    "Once the yatzy box is filled, five alike earn 100 more if it holds 50. They go to their own upper box; "
    "if that is filled, to any lower box at its full value; else as 0 to another upper box."
)


class YatzyWords(Words[Yatzy]):
    stop = "pick a box"
    offer_title = "Which box?"
    seating_note = "A latecomer starts with an empty sheet, and catches up at the end."

    def rules_text(self, game: Yatzy) -> RulesText:
        sheet = game.sheet
        return RulesText(
            "Five dice, one or more players. Three rolls a turn to fill a box of your sheet.",
            (
                ("The aim", f"Fill all {len(sheet.boxes)} boxes, one a turn. The highest total wins."),
                (
                    "A turn",
                    "Roll up to three times, keeping any dice in between. Then pick an empty box. A box that "
                    "the dice do not fit gets 0.",
                ),
                (
                    "Upper boxes",
                    f"Each scores the sum of its face. Reach {BONUS_AT} there for a bonus of {sheet.bonus}.",
                ),
                ("Lower boxes", AMERICAN if sheet.american else NORDIC),
                *([("A further yatzy", FURTHER)] if sheet.american else []),
            ),
            "A full house is three of one face and two of another. A tie is a shared win.",
        )

    def offer_question(self, game: Yatzy) -> str:
        return f"Which box for {spell(game.hand)}?"

    def headline(self, game: Yatzy) -> str:
        if game.over and len(game.players) == 1:
            return f"{game.to_play} made {game.scores[0]}"
        if game.only_moves_due:
            return f"{game.to_play}: pick a box"
        if game.phase is Phase.CHOICE:
            return f"{game.to_play}: {count_of(game.rolls_left, 'roll')} left"
        if game.dice_due and game.rolls_left < ROLLS:
            return f"{game.to_play}: {'last' if game.rolls_left == 1 else '2nd'} roll"
        return super().headline(game)

    def turn(self, game: Yatzy) -> str:
        turn = game.last
        if turn is None or turn.box is None:
            return "skipped"
        more = (f" and {turn.extra}" if turn.extra else "") + (" and the bonus" if turn.bonus else "")
        return f"{turn.box.words} {turn.points}{more}"

    def last(self, game: Yatzy) -> str:
        turn = game.last
        if turn is None:
            return ""
        if turn.box is None:
            return f"{turn.player} {'was skipped' if turn.player in game.present else 'left'}"
        return f"{turn.player}: {self.turn(game)}"

    def outcome(self, game: Yatzy) -> str:
        if game.hand:
            return f"{game.to_play} {spell(game.hand)}"
        return f"{game.last.player} {self.turn(game)}" if game.last else ""

    def result(self, game: Yatzy) -> str:
        return self.headline(game) if len(game.players) == 1 else super().result(game)

    def call(self, before: Yatzy, after: Yatzy) -> str:
        if after.hand != before.hand and len(set(after.hand)) == 1:
            return "Yatzy!"
        return super().call(before, after)

    def cue(self, before: Yatzy, after: Yatzy) -> Cue:
        turn = after.last
        if after.turn == before.turn or after.over or turn is None or turn.box is None:
            return super().cue(before, after)
        if turn.bonus or turn.extra or (turn.box is Box.YATZY and turn.points):
            return Cue.HIT
        return Cue.LOCKED if turn.points else Cue.BUST

    def move(self, game: Yatzy, move: Move) -> str:
        if isinstance(move, Score) and move.box in game.offers:
            return f"{move.box.words} {game.offers[move.box]}"
        return "roll all again" if move == Keep() else super().move(game, move)

    def keep_button(self, game: Yatzy, faces: Faces) -> str:
        return super().keep_button(game, faces) if faces else "Roll all again"

    def aside(self, game: Yatzy) -> str:
        return "Kept"

    def score_lines(self, game: Yatzy) -> Sequence[str]:
        """The totals, then the sheet of the player whose turn it is."""
        cells = zip(game.sheet.boxes, game.column, strict=True)
        sheet = (f"{game.to_play}: {box.words} {'empty' if cell is None else cell}" for box, cell in cells)
        return [*super().score_lines(game), *sheet]
