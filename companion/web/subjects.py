"""What a touch was about. It is carried out only if that is still as the player saw it.

Each view gives the page a short mark for every subject. The page sends back the marks that it was showing,
and the action decides which of them count.
"""

import zlib
from collections.abc import Mapping

from companion.games.game import Game
from companion.games.log import Line, Log, Source, Step
from companion.games.moves import Join, Keep, Leave, Move, Roll, Skip
from companion.games.turns import is_seating
from companion.table.actions import (
    Action,
    Command,
    Confirm,
    Correct,
    FixDie,
    NewGame,
    Photo,
    Pick,
    Press,
    Remove,
    Rename,
    Resume,
    TakeBack,
)
from companion.table.counter.requests import Aim, CountLogo, Recount
from companion.table.view import View

Marks = Mapping[str, object]

# Any other move is about the moment, and any other press or command about the whole view.
_ABOUT: Mapping[object, tuple[str, ...]] = {
    **dict.fromkeys((NewGame, Resume, Command.REMATCH), ("game", "drafted")),
    **dict.fromkeys((Join, Leave, Command.REVIEW), ("game",)),
    **dict.fromkeys((Command.UNDO, Command.REDO), ("step",)),
    **dict.fromkeys((Roll, Photo, Command.HINT), ("moment",)),
    **dict.fromkeys((Keep, FixDie, Command.ACCEPT, Command.DISCARD), ("moment", "dice")),
    **dict.fromkeys(
        (Rename, Remove, TakeBack, Command.PHONE, Command.SHUT_DOWN), ()
    ),  # these name their subject
    **{switch: (switch.value,) for switch in (Command.COACH, Command.HANDS_FREE, Command.MUTE)},
    **dict.fromkeys((Command.COUNT, Command.STOP_COUNTING, Aim), ()),
    **dict.fromkeys((Recount, CountLogo), ("counted",)),
    Skip: ("turn", "drafted"),
    Pick: ("step", "list"),
    Press.HOLD: ("list",),
}


def marks(view: View) -> dict[str, object]:
    log, shown = view.log, view.game
    game = log.game if log else None
    turn = view.game_id, game and (game.turn, game.seat, game.over)
    return {
        "view": view.revision,
        "game": view.game_id,
        "turn": _mark(turn),
        "step": _mark(view.game_id, log and _last_step(log)),
        "moment": _mark(turn, log and shown and _moment(log, shown)),
        "dice": _mark([(die.id, die.face) for die in view.dice]),
        "drafted": bool(view.draft) and not computer_plays(view),
        "counted": view.counter and view.counter.roll and view.counter.roll.number,
        "list": _mark(view.listing and (view.listing.title, view.listing.items)),
        Command.COACH.value: view.coach,
        Command.HANDS_FREE.value: view.hands_free,
        Command.MUTE.value: view.muted,
    }


def computer_plays(view: View) -> bool:
    return bool(view.game and view.log and view.game.to_play in view.log.setup.computers)


def line_mark(log: Log, index: int) -> str:
    return _mark(index, _line(log.lines[index]))


def turn_mark(log: Log, turn: int) -> str:
    return _mark([(at, _line(line)) for at, line in enumerate(log.lines) if line.turn == turn])


def still_fits(action: Action, seen: Marks, view: View) -> bool:
    now = marks(view)
    if isinstance(action, Correct | Confirm):
        now |= _sheet_marks(action, view.log) if view.log else {}
        about: tuple[str, ...] = ("game", "line" if "line" in seen else "lines")
    else:
        usual = ("moment",) if isinstance(action, Move) else ("view",)
        about = _ABOUT.get(action if isinstance(action, Command | Press) else type(action), usual)
    return all(subject in seen and seen[subject] == now.get(subject) for subject in about)


def _sheet_marks(action: Correct | Confirm, log: Log) -> dict[str, object]:
    """One line can be corrected while its turn goes on. A whole turn must be as it was."""
    if isinstance(action, Confirm):
        return {"lines": turn_mark(log, action.turn)}
    if action.start >= len(log.lines):
        return {}
    return {"line": line_mark(log, action.start), "lines": turn_mark(log, log.lines[action.start].turn)}


def _mark(*parts: object) -> str:
    return f"{zlib.crc32(ascii(parts).encode()):x}"


def _line(line: Line) -> object:
    return line.turn, line.phase, line.move


def _moment(log: Log, shown: Game) -> object:
    """Where the turn stands, on the sheet and in the draft. Joining and leaving do not change it."""
    played = [line.move for line in log.lines if line.turn == log.game.turn and not is_seating(line)]
    return played, shown.turn, shown.phase, shown.aside


def _last_step(log: Log) -> int:
    """The log's length after a person last did something. Undo takes a computer's later moves with that."""
    by_people = (
        at
        for at, entry in zip(range(len(log.entries), 0, -1), reversed(log.entries), strict=True)
        if not (isinstance(entry, Step) and entry.lines[0].source is Source.COMPUTER)
    )
    return next(by_people, 0)
