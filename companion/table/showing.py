"""Which dice, and which moment of the game, the draft puts on the screen."""

from collections import Counter
from dataclasses import dataclass

from companion.games.dice import without
from companion.games.game import Game, Phase
from companion.games.moves import Keep, Move, Roll, spell
from companion.table.area import Area
from companion.table.draft import Draft, Thrown
from companion.table.prompts import prompts_for
from companion.table.view import ShownDie

SPOKEN_MOVES = 2  # of a draft; earlier ones are in the dice set aside


@dataclass(frozen=True)
class Showing:
    game: Game
    dice: tuple[ShownDie, ...] = ()
    locked: bool = False  # the dice are the last roll in the log


def showing(draft: Draft, area: Area) -> Showing:
    game, thrown = draft.end.game, draft.thrown
    choosing = game.phase is Phase.CHOICE and not draft.fresh_roll
    if draft.question and draft.question.looks_back:
        thrown = None
    if thrown and (draft.stopped or not choosing):
        return Showing(thrown.at.game, _thrown(thrown, area))
    if not choosing:
        return Showing(game)
    keep = draft.keep.faces if draft.keep is not None and draft.end.trail.lots else ()
    ids = sorted(draft.end.trail.roll, key=lambda die: _place(die, area))
    dice: list[tuple[int, int | None]] = [(area.face(die), die) for die in ids]
    dice = dice or [(face, None) for face in game.rolled]
    return Showing(game, _marked(game, dice, keep, area), locked=not draft.end.lines)


def intended(game: Game, move: Move) -> Showing:
    """A move that the computer is about to make."""
    if isinstance(move, Roll):
        return Showing(game, tuple(ShownDie(f, kept=prompts_for(game).forced(game, f)) for f in move.faces))
    keep = move.faces if isinstance(move, Keep) else ()
    return Showing(game, _marked(game, [(face, None) for face in game.rolled], keep, None))


def _marked(
    game: Game, dice: list[tuple[int, int | None]], keep: tuple[int, ...], area: Area | None
) -> tuple[ShownDie, ...]:
    kept = Counter(without(keep, without(game.choosable, game.rolled)))
    shown = []
    for face, die in dice:
        second = area.dice[die].seen.second if area and die is not None else None
        shown.append(ShownDie(face, True, kept[face] > 0, second, die))
        kept[face] -= 1
    return tuple(shown)


def _thrown(thrown: Thrown, area: Area) -> tuple[ShownDie, ...]:
    game, shown = thrown.at.game, []
    for die in sorted(thrown.ids, key=lambda die: _place(die, area)):
        known, face = area.dice[die], area.face(die)
        hit = bool(face) and prompts_for(game).forced(game, face)
        shown.append(ShownDie(face or None, known.sure, hit, known.seen.second, die))
    return tuple(shown)


def _place(die: int, area: Area) -> tuple[int, int]:
    """Dice go by face, but those of a phone's photo stay in the photo's order."""
    return (0, -die) if die < 0 else (area.face(die), die)


def in_words(game: Game, moves: list[Move]) -> str:
    """Moves from this moment on: "keep 6 6, rolled 1 1 2 4"."""
    words = []
    for move in moves:
        if isinstance(move, Roll):
            words.append(f"rolled {spell(move.faces)}")
        elif isinstance(move, Keep):
            words.append(prompts_for(game).keep(game, move.faces))
        game = game.play(move)
    return ("... " if len(words) > SPOKEN_MOVES else "") + ", ".join(words[-SPOKEN_MOVES:])
