"""Change a line further up the score sheet, and work out what becomes of the lines after it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from companion.games.catalogue import spec_of
from companion.games.dice import without
from companion.games.game import Game
from companion.games.log import Correction, Line, Log
from companion.games.moves import IllegalMove, Keep, Move, Nature, PlayOn, Roll, Skip, spell
from companion.games.refit import Closing, Refit
from companion.games.turns import Turn, describe, is_seating, turns
from companion.games.words import names

__all__ = ["Closing", "ProposedCorrection", "Turn", "describe", "fix_die", "propose", "turns"]


@dataclass(frozen=True)
class ProposedCorrection:
    """What a correction would do. Append ``entry`` to the log once ``question`` is answered."""

    entry: Correction
    misfits: tuple[Line, ...]  # later lines that would be dropped
    incomplete: tuple[Closing, ...]  # turns that would lack an end, and the one that each gets
    question: str  # "" when all fits


def fix_die(log: Log, line_index: int, old_face: int, new_face: int) -> tuple[int, int, tuple[Move, ...]]:
    """The ``start``, ``count`` and ``moves`` that change one die of a roll. Raises ``IllegalMove``."""
    _check_range(log, line_index, 1)
    line = log.lines[line_index]
    if not isinstance(line.move, Roll):
        raise IllegalMove(f"only a roll has dice to fix, and this line is {describe(line)}")
    if old_face not in line.move.faces:
        raise IllegalMove(f"there is no {old_face} in the roll {spell(line.move.faces)}")
    return line_index, 1, (Roll(*without(line.move.faces, [old_face]), new_face),)


def propose(log: Log, start: int, count: int, moves: Sequence[Move]) -> ProposedCorrection:
    """Put ``moves`` in place of ``count`` lines from ``start``.

    Raises ``IllegalMove`` if the moves themselves do not fit there.
    """
    _check_range(log, start, count)
    if not count and not moves:
        raise IllegalMove("a correction must change at least one line")
    history = list(log.replay())
    end = _end_of_result(log, start, start + count, moves)
    refit = Refit(history[start][0] if start < len(history) else log.game, log.lines[:start], history[end:])
    _rewrite(refit, log.lines[start:end], moves)
    refit.follow()
    return ProposedCorrection(
        Correction(start, tuple(refit.lines[start:])),
        tuple(refit.misfits),
        tuple(refit.closings),
        _question(log, refit.game, refit.misfits, refit.closings),
    )


def _check_range(log: Log, start: int, count: int) -> None:
    if start < 0 or count < 0 or start + count > len(log.lines):
        raise IllegalMove(f"the score sheet has no such line: it has {len(log.lines)}")


def _end_of_result(log: Log, start: int, end: int, moves: Sequence[Move]) -> int:
    """A result stands for all the dice that led to it, so it replaces those beyond ``end`` too."""
    lines, phases = log.lines, spec_of(log.game).repairs.phases_replaced(moves)
    while start < end < len(lines) and lines[end].turn == lines[end - 1].turn and lines[end].phase in phases:
        end += 1
    return end


def _rewrite(refit: Refit, replaced: Sequence[Line], moves: Sequence[Move]) -> None:
    """Write the moves. Whoever came or went among the replaced lines still does."""
    played = [at for at, line in enumerate(replaced) if not is_seating(line)]
    # With nothing else in the range, the seating is what is being corrected.
    seating = [pair for pair in enumerate(replaced) if played and pair[0] not in played]
    seating = [(at, line) for at, line in seating if line.move not in moves]
    for at, line in seating:
        if at < played[-1]:
            refit.seat(line)
    rolls = (line for line in replaced if isinstance(line.move, Roll))
    for place, move in enumerate(moves):
        if place and refit.game.over and move.nature is Nature.CHOICE and not isinstance(move, Keep):
            continue  # an earlier move of the turn has won already
        # A roll inherits the source and the camera's reading of the one that it replaces.
        refit.write(move, next(rolls, None) if isinstance(move, Roll) else None)
    for at, line in seating:
        if at > played[-1]:
            refit.seat(line)


def _question(log: Log, game: Game, misfits: Sequence[Line], closings: Sequence[Closing]) -> str:
    played = [turn for turn in turns(log) if _moves_in(turn)]
    lost = [turn for turn in played if _moves_in(turn) <= set(misfits)]
    in_lost_turns = {line for turn in lost for line in _moves_in(turn)}
    single = (line for line in misfits if line not in in_lost_turns and line.move != PlayOn())
    sentences = [
        (number, f"In {player}'s turn {number}, drop {', '.join(map(describe, lines))}.")
        for (player, number), lines in groupby(single, key=lambda line: (line.player, line.turn))
    ]
    sentences += [(closing.turn, f"{closing.words}.") for closing in closings]
    sentences += [
        (line.turn, "The game has not ended: drop playing on.") for line in misfits if line.move == PlayOn()
    ]
    if lost:
        unbroken = played.index(lost[-1]) - played.index(lost[0]) < len(lost)
        sentences.append((lost[0].number, _lost_turns(game, lost, unbroken)))
    if not sentences:
        return ""
    return " ".join(words for _, words in sorted(sentences, key=lambda pair: pair[0])) + " Go ahead?"


def _moves_in(turn: Turn) -> set[Line]:
    return {line for line in turn.lines if not is_seating(line) and line.move != Skip()}


def _lost_turns(game: Game, lost: Sequence[Turn], unbroken: bool) -> str:
    numbers = [turn.number for turn in lost]
    if len(lost) == 1:
        which = f"{lost[0].player}'s turn {numbers[0]}"
    elif len(lost) > 2 and unbroken:
        which = f"turns {numbers[0]} to {numbers[-1]}"
    else:
        which = f"turns {', '.join(map(str, numbers[:-1]))} and {numbers[-1]}"
    if game.over:
        return f"The game is then won by {names(game.winners)}: drop {which}."
    players = names([*dict.fromkeys(turn.player for turn in lost)])
    return f"{players} could not have played then: drop {which}."
