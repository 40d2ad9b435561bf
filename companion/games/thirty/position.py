"""Thirty at the start of a turn, from scores as people type them. The roller comes first."""

from companion.games.solver import NUMBER, SEPARATOR, ImpossiblePosition
from companion.games.thirty.rules import Thirty, ThirtyRules


def thirty_at(scores: str, rules: ThirtyRules) -> Thirty:
    """From scores in the order of play, such as "12,20,7"."""
    words = SEPARATOR.split(scores.strip())
    for place, word in enumerate(words, 1):
        if not NUMBER.fullmatch(word):
            raise ImpossiblePosition(f"score {place} is {word!r}: a score is a whole number of points")
    if len(words) < 2:
        raise ImpossiblePosition(f"give a score for each of two or more players, such as {words[0]},0")
    players = tuple(f"player {place}" for place in range(1, len(words) + 1))
    game = Thirty(players=players, rules=rules, scores=tuple(map(int, words)), playing_on=rules.play_on)
    for seat, score in enumerate(game.scores):
        fault = f"score {seat + 1} is {score}"
        if seat in game.seats_in:
            if score > rules.limit:
                raise ImpossiblePosition(f"{fault}: the game is over once a score is above {rules.limit}")
        elif seat == game.seat:
            raise ImpossiblePosition(f"{fault}: with {rules.limit} or more the roller is out")
        elif len(game.seats_in) < 2:
            raise ImpossiblePosition(
                f"{fault}: with {rules.limit} or more they are out, and the game is over"
            )
    return game
