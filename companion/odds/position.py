"""A game at the start of a turn, from a position as people type it. The roller comes first."""

import re

from companion.errors import CompanionError
from companion.games.scouting import ACROSS_TO_WIN, COLUMNS, Scouting, ScoutingRules
from companion.games.thirty import Thirty, ThirtyRules
from companion.odds.scouting.board import board_for

_NUMBER = re.compile(r"[0-9]{1,6}")
_SEPARATOR = re.compile(r"\s*,\s*|\s+")
_SIDES = ("the roller", "the opponent")


class ImpossiblePosition(CompanionError, ValueError):
    """No turn can start from here. The message names the column or score at fault."""


def thirty_at(scores: str, rules: ThirtyRules) -> Thirty:
    """From scores in the order of play, such as "12,20,7"."""
    words = _SEPARATOR.split(scores.strip())
    for place, word in enumerate(words, 1):
        if not _NUMBER.fullmatch(word):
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


def scouting_at(advance: str, rules: ScoutingRules) -> Scouting:
    """From both sides' advances by column, such as "01200/10030" or "0,1,10,0,0/1,0,0,3,0"."""
    sides = advance.split("/")
    if len(sides) != len(_SIDES):
        raise ImpossiblePosition(f"give the advance of both sides, such as 01200/10030, not {advance!r}")
    mine, theirs = map(_columns, _SIDES, sides)
    pairs = board_for(rules).pairs
    for column, pair in zip(COLUMNS, zip(mine, theirs, strict=True), strict=True):
        if pair not in pairs:
            raise ImpossiblePosition(
                f"column {column} cannot have advances of {pair[0]} and {pair[1]}: "
                f"with {rules.rows} rows a side they add up to at most {max(map(sum, pairs))}"
            )
    for who, side in zip(_SIDES, (mine, theirs), strict=True):
        if rules.across(side) >= ACROSS_TO_WIN:
            across = ", ".join(str(column) for column in COLUMNS if rules.across([side[column - 1]]))
            raise ImpossiblePosition(f"the game is over: {who} is across in columns {across}")
    return Scouting(players=("roller", "opponent"), rules=rules, advance=(mine, theirs))


def _columns(who: str, side: str) -> tuple[int, ...]:
    words = _SEPARATOR.split(side.strip())
    if len(words) == 1:
        words = list(words[0])
    for column, word in zip(COLUMNS, words, strict=False):
        if not _NUMBER.fullmatch(word):
            raise ImpossiblePosition(f"column {column} of {who} is {word!r}: an advance is 0 or more squares")
    if len(words) != len(COLUMNS):
        raise ImpossiblePosition(f"give {len(COLUMNS)} columns for {who}: {side!r} has {len(words)}")
    return tuple(map(int, words))
