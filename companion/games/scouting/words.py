"""The scouting game in words."""

from collections.abc import Sequence
from itertools import groupby

from companion.games.dice import Faces
from companion.games.game import Phase
from companion.games.moves import spell
from companion.games.scouting.rules import Ending, Scouting, wild_moves
from companion.games.words import Cue, RulesText, Words


class ScoutingWords(Words[Scouting]):
    stop = "stand"
    offer_title = "Wild move"

    def rules_text(self, game: Scouting) -> RulesText:
        rules = game.rules
        triples = " So do three or more dice of one face." if rules.triples else ""
        once = ", once" if rules.rerolls == "one" else ""
        safe = "more scoring dice" if rules.saves == "more_dice" else "a longer run, or more 6s,"
        return RulesText(
            "Five dice, two players. Race three figures across the centre line.",
            (
                (
                    "The aim",
                    "Each player has a figure in each of five columns. The first with three across the "
                    "centre line wins.",
                ),
                (
                    "Scoring dice",
                    "Roll five dice. A run of three or more, such as 2 3 4, moves those columns."
                    f"{triples} Every 6 is a wild move in any column. With no scoring dice your turn "
                    "is over.",
                ),
                (
                    "Push your luck",
                    f"Stand, or roll any of the dice again{once}. You must then have {safe} "
                    "than before. If not you are bust, and move nothing.",
                ),
                (
                    "Moving",
                    "Run moves come first, then wild moves. If the other figure is in the way, it is pushed "
                    "back a square and yours stays. A figure on its own edge cannot be pushed.",
                ),
            ),
            "A game by Jervis Johnson, to decide who takes the first turn of a battle. Where the game's "
            "description is silent, these are our choices: three rows a side, 4 5 6 is a run, a second die "
            "of a face does not score, and you may roll again as often as you improve.",
        )

    def headline(self, game: Scouting) -> str:
        if game.phase is Phase.WILD:
            return f"{game.to_play}: {wild_moves(game.wilds)}"
        if game.phase is Phase.CHOICE:
            return f"{game.to_play} scores {len(game.rules.scoring(game.hand))}"
        return super().headline(game)

    def turn(self, game: Scouting) -> str:
        if game.last is None or not game.last.steps:
            return game.last.ending if game.last and game.last.ending is not Ending.MOVED else "no move"
        return "; ".join(
            f"{effect} {', '.join(str(column) for column, _ in steps)}"
            for effect, steps in groupby(game.last.steps, key=lambda step: step[1])
        )

    def last(self, game: Scouting) -> str:
        turn = game.last
        if turn is None or (turn.ending is Ending.MOVED and not turn.steps):
            return ""
        return f"{turn.player}: {self.turn(game)}"

    def outcome(self, game: Scouting) -> str:
        turn = game.last
        if turn is None or turn.ending is not Ending.MOVED:
            return f"{turn.player} {turn.ending}" if turn else ""
        parts = (
            turn.steps and spell(column for column, _ in turn.steps),
            game.wilds and f"{game.wilds} wild",
        )
        return f"{turn.player} {' and '.join(part for part in parts if part)}"

    def score_lines(self, game: Scouting) -> Sequence[str]:
        sides = zip(game.players, game.advance, strict=True)
        return [f"{name}: {game.rules.across(advance)} across ({spell(advance)})" for name, advance in sides]

    def call(self, before: Scouting, after: Scouting) -> str:
        return self.headline(after) if after.phase is Phase.WILD else super().call(before, after)

    def cue(self, before: Scouting, after: Scouting) -> Cue:
        bust = after.turn != before.turn and after.last is not None and after.last.ending is Ending.BUST
        return Cue.BUST if bust else super().cue(before, after)

    def keep_button(self, game: Scouting, faces: Faces) -> str:
        if faces == game.hand:
            return "Stand"
        return f"Keep {spell(faces)}, roll {game.dice - len(faces)}" if faces else "Roll all five again"

    def aside(self, game: Scouting) -> str:
        return "" if game.phase is Phase.WILD else "Kept"
