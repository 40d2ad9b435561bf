"""Farkle at the start of a turn, from scores as people type them. The roller comes first."""

from dataclasses import replace

from companion.games.farkle.rules import Farkle
from companion.games.farkle.scoring import FarkleRules
from companion.games.solver import NUMBER, SEPARATOR, ImpossiblePosition


def farkle_at(text: str, rules: FarkleRules) -> Farkle:
    """From scores in the order of play, such as "4500,7000". Anyone on 0 has yet to open."""
    words = SEPARATOR.split(text.strip())
    for place, word in enumerate(words, 1):
        if not NUMBER.fullmatch(word):
            raise ImpossiblePosition(f"score {place} is {word!r}: a score is a whole number of points")
    if len(words) < 2:
        raise ImpossiblePosition(f"give a score for each of two or more players, such as {words[0]},0")
    scores = tuple(map(int, words))
    if scores[0] >= rules.goal:
        raise ImpossiblePosition(f"score 1 is {scores[0]}: with {rules.goal} or more they have no turn left")
    closer = next((seat for seat, score in enumerate(scores) if score >= rules.goal), len(scores))
    return replace(
        Farkle.start([f"player {place}" for place in range(1, len(scores) + 1)], rules),
        scores=scores,
        opened=frozenset(seat for seat, score in enumerate(scores) if score),
        finished=frozenset(range(closer, len(scores))),
    )
