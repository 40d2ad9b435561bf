"""The view of a game in play: which dice, and which moment of the game, the draft puts on the screen."""

from collections import Counter
from dataclasses import dataclass

from companion.drafting.area import Area
from companion.drafting.draft import Draft, Thrown
from companion.games.catalogue import spec_of
from companion.games.dice import without
from companion.games.game import Game, Phase
from companion.games.moves import Keep, Move, Roll, spell
from companion.table.session import GameSession
from companion.table.taps import BLIND, PASSING, weigh_tap
from companion.table.view import ShownDie, Tap, View
from companion.vision.sighting import Sighting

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
        return Showing(
            game, tuple(ShownDie(f, kept=spec_of(game).choices.forced(game, f)) for f in move.faces)
        )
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
        hit = bool(face) and spec_of(game).choices.forced(game, face)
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
            words.append(spec_of(game).words.move(game, move))
        game = game.play(move)
    return ("... " if len(words) > SPOKEN_MOVES else "") + ", ".join(words[-SPOKEN_MOVES:])


def _tap_words(session: GameSession, tap: Tap) -> str:
    draft = session.draft
    if tap is Tap.GO_ON:
        return "play on or new game" if spec_of(session.game).words.endings(session.game) else "new game"
    if tap is not Tap.COMMIT:
        return {Tap.PICK: "pick keepers", Tap.ENTER: "enter roll", Tap.OFFER: "choose"}.get(tap, "")
    if draft.keep is None:
        return "lock"
    return spec_of(draft.end.game).words.move(draft.end.game, draft.keep)


def game_view(session: GameSession, sighting: Sighting, computers_move: Move | None) -> View:
    draft, game = session.draft, session.game
    tap, _ = weigh_tap(session, sighting)
    if computers_move is None:
        shown = showing(draft, session.area)
        # That a locked roll could be kept whole is the tap's offer, not something that the dice show.
        moves = [line.move for line in (draft.whole if draft.end.trail.lots else draft.end).lines]
    else:
        shown, moves = intended(game, computers_move), [computers_move]
    words = spec_of(game).words
    lasting = sighting.scene in BLIND and sighting.scene not in PASSING
    return View(
        log=session.log,
        game_id=session.game_id,
        game=shown.game,
        headline=words.headline(shown.game),
        dice=shown.dice,
        aside=shown.game.aside,
        draft=in_words(game, moves),
        message=draft.problem or session.area.note,
        last=words.last(shown.game),
        tap=_tap_words(session, tap),
        tap_does=tap,
        ready=tap is Tap.COMMIT and bool(draft.end.lines) and draft.question is None,
        warning=BLIND[sighting.scene] if lasting else "",
        stored=session.stored,
    )
