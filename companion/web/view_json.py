"""The table's view as the JSON that is pushed to the page."""

from contextlib import suppress
from dataclasses import asdict

from companion.games.catalogue import spec_of
from companion.games.game import Game
from companion.games.log import Log, Source
from companion.games.moves import IllegalMove, Keep, Roll
from companion.table.view import View
from companion.web.counter_json import counter_json
from companion.web.game_json import Json, game_json, keeps, offers, plain
from companion.web.subjects import computer_plays, line_mark, marks


def show(view: View) -> Json:
    log, game = view.log, view.game
    return {
        "revision": view.revision,
        "committed": committed(view),
        "seen": marks(view),
        "gameId": view.game_id,
        "game": game_json(game, log.setup.computers) | {"scoreboard": plain(view.scoreboard)}
        if game and log
        else None,
        "headline": view.headline,
        "draft": view.draft,
        "message": view.message,
        "last": view.last,
        "tap": view.tap,
        "tapDoes": view.tap_does,
        "ready": view.ready,
        "warning": " · ".join(dict.fromkeys(filter(None, (view.warning, view.mistake)))),
        "listing": view.listing and asdict(view.listing),
        "counter": view.counter and counter_json(view.counter),
        "inviting": view.invitation is not None,
        "handsFree": view.hands_free,
        "countdown": view.countdown,
        "unconfirmed": view.unconfirmed,
        "coach": view.coach,
        "chances": view.chances and asdict(view.chances),
        "muted": view.muted,
        "hasBuzzer": view.has_buzzer,
        "canShutDown": view.can_shut_down,
        "tally": view.tally,
        "canUndo": view.can_undo,
        "canRedo": bool(log and log.can_redo),
        "computerPlays": computer_plays(view),
        "due": game.dice_due if game and not computer_plays(view) else 0,
        "logo": view.logo,
        "dice": [asdict(die) for die in view.dice],
        "lastRoll": _last_roll(log) if log else None,
        **_hand(view),
        **_moves(view),
    }


def committed(view: View) -> str:
    """Changes whenever the score sheet may have."""
    log = view.log
    return f"{view.game_id} {log and (len(log.entries), log.game.players)}"


def choice(view: View) -> Game | None:
    """The game once the dice on show are locked, if a person then has to choose among them."""
    game = view.game
    if game is None or computer_plays(view):
        return None
    faces = [die.face for die in view.dice if die.face is not None]
    if game.dice_due and len(faces) == len(view.dice):
        with suppress(IllegalMove):
            game = game.play(Roll(*faces))
    return game if any(isinstance(move, Keep) for move in game.legal_moves()) else None


def _last_roll(log: Log) -> Json | None:
    """What a photo could be a retake of: the last roll, if it is a person's and only keeps have followed."""
    for index, line in zip(range(len(log.lines) - 1, -1, -1), reversed(log.lines), strict=True):
        if isinstance(line.move, Roll) and line.source is not Source.COMPUTER:
            return {
                "player": line.player,
                "faces": line.move.faces,
                "index": index,
                "mark": line_mark(log, index),
            }
        if not isinstance(line.move, Keep):
            break
    return None


def _hand(view: View) -> Json:
    """The dice to touch. Where earlier keepers may be rolled again, they are among them."""
    hand = [asdict(die) | {"index": index} for index, die in enumerate(view.dice)]
    moment, aside = choice(view), view.aside
    game = view.game
    fixable = game and spec_of(game).choices.only_last_dice_count and len(hand) + len(aside) == game.dice
    if fixable or (moment and len(moment.choosable) == len(hand) + len(aside)):
        kept = any(die.kept for die in view.dice)
        keepers = (
            {"face": face, "sure": True, "kept": kept, "index": index if fixable else None}
            for index, face in enumerate(aside, len(hand))
        )
        hand = [*keepers, *hand]
        aside = ()
    return {
        "hand": hand,
        "aside": aside,
        "canKeep": moment is not None,
        "keeps": keeps(moment) if moment else {},
        "asideWords": spec_of(view.game).words.aside(view.game) if view.game else "",
    }


def _moves(view: View) -> Json:
    """What else can be played. A move that the scoreboard offers needs no button of its own."""
    if view.game is None or view.log is None:
        return {"offers": [], "resultForm": [], "unfinished": None}
    game, logged, spec = view.game, view.log.game, spec_of(view.game)
    return {
        "offers": [] if computer_plays(view) else offers(game, spec.display.scoreboard(game).moves),
        "resultForm": plain(spec.results.form(logged, whole_turn=False)),
        # A skip or a result is for the turn that is open on the sheet, though the draft may be further on.
        "unfinished": {"player": logged.to_play, "turn": logged.turn},
    }
