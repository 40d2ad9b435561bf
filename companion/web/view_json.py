"""The table's view as the JSON that is pushed to the page."""

from contextlib import suppress
from dataclasses import asdict

from companion.games.catalogue import spec_of
from companion.games.game import Game
from companion.games.moves import IllegalMove, Keep, Roll
from companion.table.view import View
from companion.web.game_json import Json, game_json, keeps, offers, plain


def show(view: View) -> Json:
    log, game = view.log, view.game
    return {
        "revision": view.revision,
        "committed": committed(view),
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
        "warning": view.warning,
        "listing": view.listing and asdict(view.listing),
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
        "canUndo": bool(log and log.can_undo),
        "canRedo": bool(log and log.can_redo),
        "computerPlays": _computer_plays(view),
        "due": game.dice_due if game and not _computer_plays(view) else 0,
        "dice": [asdict(die) for die in view.dice],
        **_hand(view),
        **_moves(view),
    }


def committed(view: View) -> str:
    """Changes whenever the score sheet may have."""
    return f"{view.game_id}:{len(view.log.entries) if view.log else 0}"


def choice(view: View) -> Game | None:
    """The game once the dice on show are locked, if a person then has to choose among them."""
    game = view.game
    if game is None or _computer_plays(view):
        return None
    faces = [die.face for die in view.dice if die.face is not None]
    if game.dice_due and len(faces) == len(view.dice):
        with suppress(IllegalMove):
            game = game.play(Roll(*faces))
    return game if any(isinstance(move, Keep) for move in game.legal_moves()) else None


def _computer_plays(view: View) -> bool:
    return bool(view.game and view.log and view.game.to_play in view.log.setup.computers)


def _hand(view: View) -> Json:
    """The dice to touch. Where earlier keepers may be rolled again, they are among them."""
    hand = [asdict(die) | {"index": index} for index, die in enumerate(view.dice)]
    moment, aside = choice(view), view.aside
    if moment and len(moment.choosable) == len(hand) + len(aside):
        hand = [{"face": face, "sure": True, "kept": True, "index": None} for face in aside] + hand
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
    if (game := view.game) is None:
        return {"offers": [], "resultForm": []}
    spec = spec_of(game)
    return {
        "offers": [] if _computer_plays(view) else offers(game, spec.display.scoreboard(game).moves),
        "resultForm": plain(spec.results.form(game, whole_turn=False)),
    }
