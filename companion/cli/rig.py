"""Connects the panel, buttons, sound and terminal to the game's loop."""

import logging
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial

from companion.cli.scripted import Photos
from companion.devices.buttons import Buttons, Gesture
from companion.devices.console import Console
from companion.devices.feedback import Feedback
from companion.devices.keyboard import Keyboard
from companion.devices.panels import Panel
from companion.devices.pins import Pins
from companion.errors import CompanionError
from companion.screens.picture import render
from companion.settings.schema import Settings
from companion.table.actions import Action, Command, Press
from companion.table.loop import Loop
from companion.table.script import Handle, Picture, Tray, parse
from companion.table.state import state_line
from companion.table.view import View

GESTURES: dict[Gesture, Action] = {
    Gesture.TAP: Press.TAP,
    Gesture.HOLD: Press.HOLD,
    Gesture.UNDO: Command.UNDO,
    Gesture.NEXT: Command.NEXT,
}


def warn(problem: str) -> None:
    print(f"companion: {problem}", file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Rig:
    pins: Pins
    panel: Panel
    buttons: Buttons
    feedback: Feedback


def pressing(loop: Loop, panel: Panel) -> Callable[[Gesture], None]:
    """What the buttons call. A press acts on the view that the panel was showing."""

    def press(gesture: Gesture) -> None:
        loop.press(GESTURES[gesture], panel.shown)
        panel.wake()

    return press


def showing(panel: Panel) -> Callable[[View], None]:
    return lambda view: panel.show(partial(render, view), view.revision)


def attach_devices(stack: ExitStack, loop: Loop, settings: Settings) -> Rig:
    pins = stack.enter_context(closing(Pins(settings.buttons.gpio_chip)))
    panel = stack.enter_context(closing(Panel(settings.panel, pins)))
    feedback = stack.enter_context(closing(Feedback(settings.feedback, pins)))
    down = partial(loop.button_down, settings.buttons.hold_seconds)
    buttons = stack.enter_context(closing(Buttons(settings.buttons, pins, pressing(loop, panel), down=down)))
    loop.watch(showing(panel))
    loop.watch(lambda view: feedback.show(ready=view.ready, cue=view.cue, muted=view.muted))
    panel.start()
    for problem in filter(None, (buttons.problem, feedback.problem)):
        warn(problem)
    return Rig(pins, panel, buttons, feedback)


class _Notes(logging.Handler):
    """Puts what is logged above the console's drawing, which would otherwise paint over it."""

    def __init__(self, console: Console) -> None:
        super().__init__()
        self._console = console

    def emit(self, record: logging.LogRecord) -> None:
        self._console.note(self.format(record))


def attach_console(stack: ExitStack, loop: Loop) -> Console:
    from companion.screens.terminal import render_text  # its tables of letter widths take 1.6 MB

    console = stack.enter_context(closing(Console(sys.stdout)))
    if sys.stdout.isatty() and sys.stderr.isatty():
        notes = _Notes(console)
        logging.root.addHandler(notes)
        stack.callback(logging.root.removeHandler, notes)
    loop.watch(lambda view: console.show(render_text(view, console.width)))
    return console


def attach_json(loop: Loop) -> None:
    printed = ""

    def report(view: View) -> None:
        nonlocal printed
        if (line := state_line(view)) != printed:
            printed = line
            print(line, flush=True)

    loop.watch(report)


def attach_keyboard(stack: ExitStack, loop: Loop, console: Console | None) -> None:
    tray = Tray(Photos())

    def typed(line: str) -> None:
        try:
            parsed = parse(line, loop.view.game.name if loop.view.game else None)
            if isinstance(parsed, Handle | Picture):
                for sighting in (tray.sighting, *tray.handle(parsed)):
                    loop.see(sighting)
            elif parsed is not None:
                loop.press(parsed)
        except CompanionError as error:
            (console.note if console else warn)(str(error))

    typing = console.typing if console else lambda text: None
    keyboard = Keyboard(lambda gesture: loop.press(GESTURES[gesture]), typed, typing, leave=loop.stop)
    stack.enter_context(closing(keyboard)).start()
