"""Farkle in words."""

from companion.games.dice import Faces
from companion.games.farkle.rules import Bank, Farkle
from companion.games.moves import Keep, Move, spell
from companion.games.words import Cue, RulesText, Words


class FarkleWords(Words[Farkle]):
    offer_title = "Bank or roll on?"
    seating_note = "A latecomer starts at 0."

    def rules_text(self, game: Farkle) -> RulesText:
        rules = game.rules
        more = (
            "Each further die of that face doubles it."
            if rules.alike == "doubling"
            else "Four alike are 1000, five 2000 and six 3000."
        )
        opening = f" Your first bank must be at least {rules.opening}." if rules.opening else ""
        penalty = f" Three farkles running cost {rules.three_farkles}." if rules.three_farkles else ""
        return RulesText(
            "Six dice, two or more players. Bank your points, or risk them for more.",
            (
                (
                    "The aim",
                    f"Once someone has {rules.goal}, the others have one last turn. The highest score wins.",
                ),
                (
                    "A turn",
                    "Roll, and set aside one or more dice that score. Then roll the rest, or pass the dice "
                    f"on to bank. With all six aside, you may roll all six again.{opening}",
                ),
                ("Farkle", f"If nothing in a roll scores, the turn's points are lost.{penalty}"),
                (
                    "What scores",
                    "A 1 is 100 and a 5 is 50. Three alike are 100 times the face, but three 1s are "
                    f"{rules.three_ones}. {more}",
                ),
                (
                    "All six at once",
                    "1 to 6, three pairs, or four alike and a pair are 1500. Two triples are 2500.",
                ),
            ),
            "Dice never combine with those of an earlier roll. Farkle has many local rules, and these "
            "defaults are our choice.",
        )

    def headline(self, game: Farkle) -> str:
        if game.dice_due and game.legal_moves():
            return f"{game.to_play}: roll {game.dice_due} or bank"
        if game.dice_due and game.finished and not game.turn_points:
            return f"{game.to_play}: last turn"
        return super().headline(game)

    def turn(self, game: Farkle) -> str:
        turn = game.last
        if turn is None or turn.banked is None:
            return "skipped"
        if turn.banked:
            return f"banked {turn.banked}"
        return "farkle" + (f", a third: -{turn.penalty}" if turn.penalty else "")

    def last(self, game: Farkle) -> str:
        turn = game.last
        if turn is None:
            return ""
        if turn.banked is None:
            return f"{turn.player} {'was skipped' if turn.player in game.present else 'left'}"
        now = f"now {game.scores[game.players.index(turn.player)]}"
        if turn.banked:
            return f"{turn.player} banked {turn.banked}, {now}"
        if turn.penalty:
            return f"{turn.player}'s third farkle costs {turn.penalty}, {now}"
        return f"{turn.player} farkled" + (f" and lost {turn.lost}" if turn.lost else "")

    def outcome(self, game: Farkle) -> str:
        turn = game.last
        return self.last(game) if turn is None or turn.banked is None else f"{turn.player} {turn.banked}"

    def call(self, before: Farkle, after: Farkle) -> str:
        if after.turn == before.turn:
            if not after.turn_points or after.rolled:
                return ""
            return f"{after.turn_points}{'' if after.aside else '. All six again'}"
        closing = after.finished and not before.finished and not after.over
        return super().call(before, after) + (". Last round" if closing else "")

    def cue(self, before: Farkle, after: Farkle) -> Cue:
        if after.turn == before.turn or after.over or after.last is None or after.last.banked is None:
            return super().cue(before, after)
        return Cue.HIT if after.last.banked else Cue.BUST

    def move(self, game: Farkle, move: Move) -> str:
        if isinstance(move, Bank):
            return f"bank {game.turn_points}"
        if isinstance(move, Keep) and (points := game.rules.keeps(game.rolled).get(move.faces)):
            return f"keep {'all' if move.faces == game.rolled else spell(move.faces)} for {points}"
        return move.words

    def keep_button(self, game: Farkle, faces: Faces) -> str:
        return f"Set aside {spell(faces)} for {game.rules.keeps(game.rolled)[faces]}"

    def aside(self, game: Farkle) -> str:
        return f"This turn: {game.turn_points}"
