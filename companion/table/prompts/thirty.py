"""Thirty at the table."""

from collections.abc import Sequence

from companion.games.dice import Faces
from companion.games.game import Phase
from companion.games.moves import Hits, PlayOn, Total
from companion.games.thirty import PAR, TOTALS, Thirty
from companion.games.turns import names
from companion.table.prompts.base import Prompts, Results
from companion.table.view import Cue

GOOD_FACE = 5  # six of these make par


def _hits(number: int) -> str:
    return "1 hit" if number == 1 else f"{number} hits"


class ThirtyPrompts(Prompts[Thirty]):
    seats_change = True

    def headline(self, game: Thirty) -> str:
        if game.phase is Phase.ATTACK:
            return f"{game.to_play} attacks {game.victim} with {game.target}s"
        return super().headline(game)

    def last(self, game: Thirty) -> str:
        turn = game.last
        if game.biggest_losers:
            return f"Biggest loser: {names(game.biggest_losers)}"
        if turn is None:
            return ""
        if turn.total is None:
            return f"{turn.player} was skipped"
        score = game.scores[game.players.index(turn.victim or turn.player)]
        if turn.victim is None:
            cost = f"+{turn.points}, now {score}" if turn.points else "no points"
            return f"{turn.player} made {turn.total}: {cost}"
        if not turn.hits:
            return f"{turn.player} missed {turn.victim}"
        return f"{turn.victim} +{turn.points} from {turn.player}, now {score}"

    def scores(self, game: Thirty) -> Sequence[str]:
        def standing(seat: int) -> str:
            return " (left)" if seat in game.gone else "" if seat in game.seats_in else " (out)"

        return [f"{game.scores[seat]} {name}{standing(seat)}" for seat, name in enumerate(game.players)]

    def playing(self, game: Thirty) -> Sequence[str]:
        return [name for seat, name in enumerate(game.players) if seat not in game.gone]

    def call(self, before: Thirty, after: Thirty) -> str:
        if after.phase is not Phase.ATTACK:
            return super().call(before, after).replace("+", "takes ")
        if before.phase is Phase.ATTACK and before.turn == after.turn:
            return _hits(len(after.aside))
        over = ("one", "two", "three", "four", "five", "six")[after.target - 1]
        return f"Thirty-{over}. Attack with {over}{'es' if over == 'six' else 's'}"

    def cue(self, before: Thirty, after: Thirty) -> Cue:
        if after.phase is Phase.ATTACK:
            hit = bool(after.aside)
        else:
            hit = after.turn != before.turn and after.last is not None and after.last.hits > 0
        return Cue.HIT if hit and not after.over else super().cue(before, after)

    def results(self, game: Thirty) -> Results:
        if game.phase is Phase.ATTACK:
            most = game.dice * (1 if game.rules.after_six_hits == "stop" else 3)
            return [(_hits(hits), Hits(hits)) for hits in range(most + 1)]
        return [
            (str(PAR), Total(PAR)),
            (f"Over {PAR}", [(str(total), Total(total)) for total in TOTALS if total > PAR]),
            (f"Under {PAR}", [(str(total), Total(total)) for total in reversed(TOTALS) if total < PAR]),
        ]

    def endings(self, game: Thirty) -> Results:
        if not game.can_play_on:
            return ()
        return [(f"Play on: {game.rules.limit} or more is out, and the winner may change", PlayOn())]

    def forced(self, game: Thirty, face: int) -> bool:
        return face == game.target

    def missed(self, game: Thirty) -> bool:
        return game.last is not None and game.last.victim is not None and not game.last.hits

    def sensible(self, game: Thirty, keep: Faces, other: Faces) -> bool:
        return self.obvious(game, keep)

    def obvious(self, game: Thirty, keep: Faces) -> bool:
        return bool(keep) and game.rolled[-len(keep) :] == keep

    def likely_keeps(self, game: Thirty) -> Sequence[Faces]:
        roll = game.rolled
        likeliest = len(roll) if roll[0] >= GOOD_FACE else roll.count(roll[-1])
        sizes = sorted(range(1, len(roll) + 1), key=lambda size: (size != likeliest, size < likeliest, size))
        return [roll[-size:] for size in sizes]
