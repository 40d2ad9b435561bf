"""The scouting game at the start of a turn, from advances as people type them. The roller comes first."""

from companion.games.scouting.rules import ACROSS_TO_WIN, COLUMNS, Scouting, ScoutingRules
from companion.games.solver import NUMBER, SEPARATOR, ImpossiblePosition

_SIDES = ("the roller", "the opponent")


def scouting_at(advance: str, rules: ScoutingRules) -> Scouting:
    """From both sides' advances by column, such as "01200/10030" or "0,1,10,0,0/1,0,0,3,0"."""
    sides = advance.split("/")
    if len(sides) != len(_SIDES):
        raise ImpossiblePosition(f"give the advance of both sides, such as 01200/10030, not {advance!r}")
    mine, theirs = map(_columns, _SIDES, sides)
    for column, pair in zip(COLUMNS, zip(mine, theirs, strict=True), strict=True):
        if sum(pair) > rules.reach:
            raise ImpossiblePosition(
                f"column {column} cannot have advances of {pair[0]} and {pair[1]}: "
                f"with {rules.rows} rows a side they add up to at most {rules.reach}"
            )
    for who, side in zip(_SIDES, (mine, theirs), strict=True):
        if rules.across(side) >= ACROSS_TO_WIN:
            across = ", ".join(str(column) for column in COLUMNS if rules.across([side[column - 1]]))
            raise ImpossiblePosition(f"the game is over: {who} is across in columns {across}")
    return Scouting(players=("roller", "opponent"), rules=rules, advance=(mine, theirs))


def _columns(who: str, side: str) -> tuple[int, ...]:
    words = SEPARATOR.split(side.strip())
    if len(words) == 1:
        words = list(words[0])
    for column, word in zip(COLUMNS, words, strict=False):
        if not NUMBER.fullmatch(word):
            raise ImpossiblePosition(f"column {column} of {who} is {word!r}: an advance is 0 or more squares")
    if len(words) != len(COLUMNS):
        raise ImpossiblePosition(f"give {len(COLUMNS)} columns for {who}: {side!r} has {len(words)}")
    return tuple(map(int, words))
