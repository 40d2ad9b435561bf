"""The keyboard and the console, on a real pseudo-terminal."""

import io
import os
import queue
import re
import select
from contextlib import closing

import pytest

from companion.devices.buttons import Gesture
from companion.devices.console import KEYS_HELP, Console
from companion.devices.keyboard import Keyboard
from tests.devices.wired import PATIENCE

termios = pytest.importorskip("termios")
LEFT = "left"


@pytest.fixture
def terminal(monkeypatch):
    """The person's end, and the program's."""
    monkeypatch.setenv("TERM", "xterm")
    person, program = os.openpty()
    with open(person, "r+b", buffering=0) as outside, open(program, "w", encoding="utf-8") as inside:
        yield outside, inside


def listen(stream):
    heard = queue.SimpleQueue()
    keyboard = Keyboard(heard.put, heard.put, leave=lambda: heard.put(LEFT), stream=stream)
    keyboard.start()
    return closing(keyboard), heard


def until(heard, last):
    return list(iter(lambda: heard.get(timeout=PATIENCE), last))


@pytest.mark.parametrize(
    ("keys", "meant"),
    [
        ("  \r", [Gesture.TAP, Gesture.TAP, Gesture.HOLD]),
        ("keep 6 6 \r", ["keep 6 6"]),
        ("photo zoë.jpg\r", ["photo zoë.jpg"]),
        ("x\x7f ", [Gesture.TAP]),
        ("keep 5\x176\r", ["keep 6"]),
        ("nonsense\x15undo\r", ["undo"]),
        ("\x1b[A\x1b[1;5D\x1bOP\x13 ", [Gesture.TAP]),
        ("un\x04do\r", ["undo"]),
    ],
)
def test_keys(terminal, keys, meant):
    keyboard, heard = listen(terminal[1])
    with keyboard:
        terminal[0].write(f"{keys}\x04".encode())
        assert until(heard, LEFT) == meant


def test_the_terminal_is_given_back_as_it_was(terminal):
    before = termios.tcgetattr(terminal[1])
    with listen(terminal[1])[0]:
        assert not termios.tcgetattr(terminal[1])[3] & termios.ECHO
    assert termios.tcgetattr(terminal[1]) == before


def test_a_terminal_that_hangs_up_ends_the_game(terminal):
    keyboard, heard = listen(terminal[1])
    with keyboard:
        terminal[0].close()
        assert until(heard, LEFT) == []


def test_a_file_gives_lines_and_no_presses(tmp_path):
    (tmp_path / "lines").write_bytes(b"\xef\xbb\xbftap\r\n\r\n  keep 6 \r\nlast")
    with open(tmp_path / "lines") as lines:
        keyboard, heard = listen(lines)
        with keyboard:
            assert until(heard, "last") == ["tap", "keep 6"]


def screen(terminal):
    """The lines that stand after all that was written, by the few codes that the console uses."""
    print("\0", end="", file=terminal[1], flush=True)
    written = b""
    while not written.endswith(b"\0") and select.select([terminal[0]], [], [], PATIENCE)[0]:
        written += terminal[0].read(4096)
    lines, row, at_start = [""], 0, True
    for code, text in re.findall(r"\x1b\[([?\d]*\w)|([\r\n]|[^\x1b\r\n\0]+)", written.decode()):
        if code.endswith("A"):
            row -= int(code[:-1])
        elif code == "2K":
            lines[row] = ""
        elif code == "J":
            lines[row:] = ["" if at_start else lines[row]]
        elif text == "\r":
            at_start = True
        elif text == "\n":
            row += 1
            lines += [""] * (row == len(lines))
        elif text:
            lines[row], at_start = text + lines[row][len(text) :], False
    return lines


def test_a_view_replaces_the_one_before_and_keeps_what_is_being_typed(terminal):
    console = Console(terminal[1])
    console.show("one\ntwo\nthree")
    console.typing("kee")
    console.show("four")
    assert screen(terminal) == ["four", KEYS_HELP, "> kee"]


def test_a_note_stays_above_the_view_and_closing_leaves_the_view(terminal):
    console = Console(terminal[1])
    console.typing("")
    console.show("one\ntwo")
    console.note("no such\x07 word")
    console.show("three")
    console.close()
    assert screen(terminal) == ["no such word", "three", ""]


def test_a_pipe_gets_each_new_view_once_and_no_codes():
    pipe = io.StringIO()
    console = Console(pipe)
    for text in ("one", "one", "two"):
        console.show(text)
    console.typing("kee")
    assert pipe.getvalue() == "one\n\ntwo\n\n"
