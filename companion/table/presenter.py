"""The view of a game in play: which dice, and which moment of the game, the draft puts on the screen."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from companion.drafting.draft import Draft
from companion.drafting.drafter import Drafter
from companion.drafting.events import LandedDie
from companion.drafting.explanation import Played
from companion.games.catalogue import spec_of
from companion.games.dice import Faces, without
from companion.games.game import Game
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

    @property
    def fixable(self) -> tuple[ShownDie, ...]:
        """The roll and, where only the last dice count, the keepers after it."""
        whole = len(self.dice) + len(self.game.aside) == self.game.dice
        keepers = whole and spec_of(self.game).choices.only_last_dice_count
        return (*self.dice, *(ShownDie(face) for face in self.game.aside if keepers))


def showing(drafter: Drafter) -> Showing:
    draft = drafter.draft
    at, roll = draft.before_keep, draft.roll
    if draft.misfit:
        return Showing(draft.game, _thrown(draft.game, draft.misfit, drafter))
    if roll and (draft.fresh_roll or draft.unsure or not at.game.rolled):
        return Showing(roll.before, _thrown(roll.before, roll.dice, drafter))
    # That a locked roll could be kept whole is the tap's offer, not something that the dice show.
    keep = draft.keep.faces if draft.keep is not None and draft.waiting else ()
    seconds = {die.id: die.second for move in at.played[-1:] for die in move.dice}
    dice = [ShownDie(face, second=seconds.get(die), id=die) for die, face in at.roll.items()]
    if sorted(at.roll.values()) != list(at.game.rolled):
        dice = [*map(ShownDie, at.game.rolled)]
    return Showing(at.game, _marked(at.game, dice, keep), locked=roll is None)


def intended(game: Game, move: Move) -> Showing:
    """A move that the computer is about to make."""
    if isinstance(move, Roll):
        forced = spec_of(game).choices.forced
        return Showing(game, _scored(game, (ShownDie(face, kept=forced(game, face)) for face in move.faces)))
    keep = move.faces if isinstance(move, Keep) else ()
    return Showing(game, _marked(game, map(ShownDie, game.rolled), keep))


def _thrown(game: Game, dice: Sequence[LandedDie], drafter: Drafter) -> tuple[ShownDie, ...]:
    logo, forced = drafter.habits.logo(game.to_play), spec_of(game).choices.forced
    faces = ((die, die.face or (logo if die.sure else None)) for die in dice if die.id)
    return _scored(
        game, (ShownDie(f, die.sure, bool(f and forced(game, f)), die.second, die.id) for die, f in faces)
    )


def _marked(game: Game, dice: Iterable[ShownDie], keep: Faces) -> tuple[ShownDie, ...]:
    shown = _scored(game, dice)
    kept = _among(shown, without(keep, without(game.choosable, game.rolled)))
    return tuple(replace(die, kept=is_kept) for die, is_kept in zip(shown, kept, strict=True))


def _scored(game: Game, dice: Iterable[ShownDie]) -> tuple[ShownDie, ...]:
    """In order, and with those that score marked."""
    shown = sorted(dice, key=lambda die: (die.face or 0, die.id or 0))
    hand = (*game.aside, *(die.face for die in shown if die.sure and die.face))
    scoring = spec_of(game).display.scoring(game, hand) if len(hand) == game.dice else None
    if scoring is None:
        return tuple(shown)
    scores = _among(shown, without(scoring, game.aside))
    return tuple(replace(die, scores=does) for die, does in zip(shown, scores, strict=True))


def _among(dice: Sequence[ShownDie], faces: Faces) -> list[bool]:
    """For each die, whether it is one of these faces. Of twins the first is."""
    left, found = Counter[int | None](faces), []
    for die in dice:
        found.append(left[die.face] > 0)
        left[die.face] -= 1
    return found


def _move_words(game: Game, move: Move) -> str:
    return f"rolled {spell(move.faces)}" if isinstance(move, Roll) else spec_of(game).words.move(game, move)


def _draft_words(draft: Draft) -> str:
    """Such as "keep 6 6, rolled 1 1 2 4"."""
    if not draft.waiting:
        return ""
    words = [_move_words(move.before, move.line.move) for move in draft.new[-SPOKEN_MOVES:]]
    drafted = ("... " if len(draft.new) > SPOKEN_MOVES else "") + ", ".join(words)
    return f"takes back {_taken_back(draft.taken_back)}; {drafted}" if draft.taken_back else drafted


def _taken_back(moves: Sequence[Played]) -> str:
    ended = [move.after for move in moves if move.ends_turn]
    if ended:
        return spec_of(ended[0]).words.outcome(ended[0])
    return moves[0].line.move.words


def commit_words(draft: Draft) -> str:
    """What committing the draft does, in a few words."""
    if draft.taken_back:
        return "put it right"
    last = draft.new[-1]
    return "lock" if isinstance(last.line.move, Roll) else _move_words(last.before, last.line.move)


def _tap_words(session: GameSession, tap: Tap) -> str:
    if tap is Tap.GO_ON:
        return "play on or new game" if spec_of(session.game).words.endings(session.game) else "new game"
    if tap is Tap.COMMIT:
        return commit_words(session.draft)
    return {Tap.PICK: "pick keepers", Tap.ENTER: "enter roll", Tap.OFFER: "choose"}.get(tap, "")


def _ahead(draft: Draft) -> Game | None:
    """After the draft and, if that leaves a choice open, after keeping all."""
    game = draft.game
    if draft.problem:
        return None
    stop = Keep(*game.choosable)
    return game.play(stop) if draft.outlook.result.choosing and stop in game.legal_moves() else game


def game_view(session: GameSession, sighting: Sighting, computers_move: Move | None) -> View:
    draft, game = session.draft, session.game
    tap, _ = weigh_tap(session, sighting)
    if computers_move is None:
        shown, drafted = showing(session.drafter), _draft_words(draft)
    else:
        shown, drafted = intended(game, computers_move), _move_words(game, computers_move)
    spec = spec_of(game)
    scoreboard = spec.display.scoreboard(game)
    lasting = sighting.scene in BLIND and sighting.scene not in PASSING
    return View(
        log=session.log,
        game_id=session.game_id,
        game=shown.game,
        ahead=_ahead(draft) if scoreboard.board or scoreboard.sheet or spec.choices.passing else None,
        headline=spec.words.headline(shown.game),
        dice=shown.dice,
        aside=shown.game.aside,
        draft=drafted,
        message=draft.problem or session.drafter.area.note,
        last=spec.words.last(shown.game),
        tap=_tap_words(session, tap),
        tap_does=tap,
        ready=tap is Tap.COMMIT and any(isinstance(move.line.move, Roll) for move in draft.new),
        warning=BLIND[sighting.scene] if lasting else "",
        stored=session.stored,
        logo=session.drafter.habits.logo(shown.game.to_play),
    )
