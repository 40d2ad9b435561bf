"""Thirty in words."""

from collections.abc import Sequence

from companion.games.dice import Faces
from companion.games.game import Phase
from companion.games.moves import PlayOn, spell
from companion.games.thirty.rules import Thirty
from companion.games.words import Cue, RulesText, WayToGoOn, Words, count_of, names


class ThirtyWords(Words[Thirty]):
    seating_note = "A latecomer starts level with the highest score still in."

    def rules_text(self, game: Thirty) -> RulesText:
        rules = game.rules
        points = (
            "the face times the hits: three 2s are 6 points"
            if rules.hit_scores == "face"
            else "a point a hit"
        )
        return RulesText(
            "Six dice, two or more players. Reach 30, and attack with what is over.",
            (
                (
                    "The aim",
                    f"Points are bad. The game ends when someone has more than {rules.limit}, and the lowest "
                    "score wins.",
                ),
                (
                    "Build",
                    "Roll six dice and set at least one aside. Roll the rest, and go on until all six are "
                    "aside. Add them up.",
                ),
                ("Under 30", "You get the shortfall as points. Exactly 30 costs nothing."),
                (
                    "Over 30: attack",
                    f"Attack the player on your {rules.attack} with the face that you are over by: "
                    "32 attacks with 2s. Roll all six, set the hits aside, and roll the rest until a "
                    f"roll has no hit. They get {points}.",
                ),
                (
                    "Playing on",
                    f"If you like, go on for the biggest loser. Anyone on {rules.limit} or more is out, and "
                    "the last one in wins.",
                ),
            ),
            "Where the game's description is silent, these are our choices: a hit scores its face, an attack "
            "ends at six hits, a tie is a shared win, and those who are out are passed over.",
        )

    def headline(self, game: Thirty) -> str:
        if game.phase is Phase.ATTACK:
            return f"{game.to_play} attacks {game.victim} with {game.target}s"
        return super().headline(game)

    def turn(self, game: Thirty) -> str:
        turn = game.last
        if turn is None or turn.total is None:
            return "skipped"
        if turn.victim:
            return f"total {turn.total}, {count_of(turn.hits, 'hit')}: {turn.victim} +{turn.points}"
        return f"total {turn.total}" + (f": {turn.player} +{turn.points}" if turn.points else "")

    def last(self, game: Thirty) -> str:
        turn = game.last
        if game.biggest_losers:
            return f"Biggest loser: {names(game.biggest_losers)}"
        if turn is None:
            return ""
        if turn.total is None:
            return f"{turn.player} {'was skipped' if turn.player in game.present else 'left'}"
        score = game.scores[game.players.index(turn.victim or turn.player)]
        if turn.victim is None:
            cost = f"+{turn.points}, now {score}" if turn.points else "no points"
            return f"{turn.player} made {turn.total}: {cost}"
        if not turn.hits:
            return f"{turn.player} missed {turn.victim}"
        return f"{turn.victim} +{turn.points} from {turn.player}, now {score}"

    def outcome(self, game: Thirty) -> str:
        turn = game.last
        if turn is None or turn.total is None:
            return self.last(game)
        return f"{turn.player} {turn.total}" + (f" and {count_of(turn.hits, 'hit')}" if turn.victim else "")

    def result(self, game: Thirty) -> str:
        losers = names(game.biggest_losers)
        return super().result(game) + (f"; biggest loser {losers}" if losers else "")

    def score_lines(self, game: Thirty) -> Sequence[str]:
        def standing(seat: int) -> str:
            return " (left)" if seat in game.gone else "" if seat in game.seats_in else " (out)"

        return [f"{game.scores[seat]} {name}{standing(seat)}" for seat, name in enumerate(game.players)]

    def call(self, before: Thirty, after: Thirty) -> str:
        if after.phase is not Phase.ATTACK:
            return super().call(before, after).replace("+", "takes ")
        if before.phase is Phase.ATTACK and before.turn == after.turn:
            return count_of(len(after.aside), "hit")
        over = ("one", "two", "three", "four", "five", "six")[after.target - 1]
        return f"Thirty-{over}. Attack with {over}{'es' if over == 'six' else 's'}"

    def cue(self, before: Thirty, after: Thirty) -> Cue:
        if after.phase is Phase.ATTACK:
            hit = bool(after.aside)
        else:
            hit = after.turn != before.turn and after.last is not None and after.last.hits > 0
        return Cue.HIT if hit and not after.over else super().cue(before, after)

    def endings(self, game: Thirty) -> Sequence[WayToGoOn]:
        if not game.can_play_on or game.play(PlayOn()).over:
            return ()
        limit = game.rules.limit
        label = f"Play on: {limit} or more is out, and the winner may change"
        warning = f"Playing on puts out anyone on {limit} or more, and can change the winner."
        return [WayToGoOn(PlayOn(), label, "Play on, for the biggest loser", warning)]

    def keep_button(self, game: Thirty, faces: Faces) -> str:
        return "Keep all" if faces == game.rolled else f"Set aside {spell(faces)}"

    def aside(self, game: Thirty) -> str:
        return count_of(len(game.aside), "hit") if game.phase is Phase.ATTACK else f"Aside: {sum(game.aside)}"
