"""The view as text for a terminal."""

import io

import segno
from wcwidth import ljust, rjust
from wcwidth import width as cells

from companion.games.scoreboard import Board, BoardColumn, Mark
from companion.screens.board import figures, previews
from companion.screens.dice import PIPS, set_aside
from companion.screens.fitting import clip, printable, wrap
from companion.screens.screen import Screen, screen_for
from companion.screens.standings import percent
from companion.screens.words import PRODUCT, tally_of, warning_of
from companion.table.view import Invitation, Listing, ShownDie, View, WifiInvitation

LIST_ROWS = 8  # with the dice and the headline, a list then fits in 24 lines
DIE_CELLS = 10  # a die's width, and the space after it
PLAIN, KEPT, UNSURE = "╭─╮│╰╯", "╔═╗║╚╝", "┌╌┐╎└┘"
FIGURES = ("▲", "▽")
LONGEST_NAME = 20  # cells


def render_text(view: View, width: int = 80) -> str:
    """Lines of at most ``width`` cells, free of control characters."""
    screen = screen_for(view)
    signs = [
        sign
        for sign, on in (("muted", view.muted), ("coach", view.coach), ("hands-free", view.hands_free))
        if on
    ]
    lines = _wrapped((view.headline or PRODUCT) + "".join(f"  [{sign}]" for sign in signs), width)
    lines.append("─" * min(width, 60))
    if view.invitation:
        lines += _invitation(view.invitation, width)
    elif view.counter:
        lines += [line for text in view.counter.lines for line in _wrapped(text, width)]
    else:
        if not (view.listing and view.listing.question):  # its answers need the room
            lines += _dice(view, screen, width)
        if screen and (view.listing is None or view.listing.on_board or view.listing.question):
            lines += _side_by_side(_beside(screen, width), _standings(screen), width)
    warning = warning_of(view)
    for note in (
        view.doubts,
        view.last,
        tally_of(view),
        view.draft,
        view.counting,
        view.message,
        warning and f"! {warning}",
    ):
        lines += _wrapped(note, width)
    if view.listing and not view.invitation:
        lines += _listing(view.listing, width)
    presses = (f"{name}: {does}" for name, does in (("Tap", view.tap), ("Hold", view.hold)) if does)
    lines += _wrapped(" · ".join(presses), width)
    return "\n".join(clip(printable(line), width, cells).rstrip() for line in lines)


def _wrapped(text: str, width: int) -> list[str]:
    return wrap(printable(text), width, cells)


def _dice(view: View, screen: Screen | None, width: int) -> list[str]:
    dice = [_die(ShownDie(face, kept=True), "aside") for face in set_aside(view)]
    dice += [_die(die, _caption(die)) for die in view.dice]
    across = max(1, width // DIE_CELLS)
    lines = [
        " ".join(row) for n in range(0, len(dice), across) for row in zip(*dice[n : n + across], strict=True)
    ]
    if lines and screen and (count := screen.count):
        words = f"{count.figure} ({count.caption})"
        if cells(lines[2]) + 2 + len(words) <= width:
            lines[2] += f"  {words}"
        else:
            lines.append(words)
    return lines


def _caption(die: ShownDie) -> str:
    if not die.sure:
        return f"{die.face} or {die.second}?" if die.face and die.second else "unsure"
    return "kept" if die.kept else "scores" if die.scores else ""


def _die(die: ShownDie, caption: str) -> list[str]:
    top_left, across, top_right, down, bottom_left, bottom_right = tuple(
        UNSURE if not die.sure else KEPT if die.kept else PLAIN
    )
    pips, sign = (PIPS[die.face], "●") if die.face else (PIPS[1], "★")
    rows = (" ".join(sign if (column, row) in pips else " " for column in range(3)) for row in range(3))
    return [
        top_left + across * 7 + top_right,
        *(f"{down} {row} {down}" for row in rows),
        bottom_left + across * 7 + bottom_right,
        caption.center(9),
    ]


def _beside(screen: Screen, width: int) -> list[str]:
    board = screen.scoreboard.board
    return _board(board, screen) if board else _sheet(screen, width)


def _board(board: Board, screen: Screen) -> list[str]:
    lines, names = [], screen.game.players
    for square in reversed(range(2 * board.rows)):
        lines.append("".join(f" {_square(board, column, square)} " for column in board.columns))
    lines[0] += f"  {FIGURES[1]} {printable(names[1])}"
    lines[-1] += f"  {FIGURES[0]} {printable(names[0])}"
    lines.insert(board.rows, "───" * len(board.columns))
    numbers = range(1, len(board.columns) + 1)
    return [*lines, "".join(f"[{n}]" if n == screen.picked_column else f" {n} " for n in numbers)]


def _square(board: Board, column: BoardColumn, square: int) -> str:
    seat = figures(board, column).get(square)
    return FIGURES[seat] if seat is not None else "○" if square in previews(board, column) else "·"


def _sheet(screen: Screen, width: int) -> list[str]:
    """What the dice would score stands in brackets."""
    if not screen.scoreboard.sheet:
        return []
    rows = [["", *(clip(printable(name), 6, cells) for name in screen.game.players)]]
    for row in screen.scoreboard.sheet:
        rows.append([row.label, *(cell or "·" for cell in row.cells)])
        if row.offer:
            rows[-1][1 + screen.game.seat] = f"({row.offer})"
    room = max(cells(row[0]) for row in rows)
    head, *lines = [ljust(label, room) + "".join(rjust(cell, 7) for cell in row) for label, *row in rows]
    if len(lines) <= LIST_ROWS or 2 * cells(head) + 3 > width:
        return [head, *lines]
    half = (len(lines) + 1) // 2
    return _side_by_side([head, *lines[:half]], lines[half:], width, top=head)


def _standings(screen: Screen) -> list[str]:
    standings, chances = screen.scoreboard.standings, screen.view.chances
    names = [clip(printable(standing.name), LONGEST_NAME, cells) for standing in standings]
    unit = f" {screen.scoreboard.unit}" if screen.scoreboard.board else ""
    lines = []
    for seat, (name, standing) in enumerate(zip(names, standings, strict=True)):
        cursor = "▶" if standing.mark is Mark.TO_PLAY else " "
        chance = f" {percent(chances, seat):>5}" if chances and seat < len(chances.win) else ""
        name = ljust(name, max(map(cells, names)))
        lines.append(f"{cursor} {name} {standing.score:>3}{unit}{chance}  {standing.status or standing.mark}")
    return lines


def _side_by_side(board: list[str], standings: list[str], width: int, top: str = "") -> list[str]:
    """The standings go beside the board, or in two columns if there are many, where the width allows."""
    half = (len(standings) + 1) // 2
    left, right = (board, [top, *standings]) if board else (standings[:half], standings[half:])
    room = max(map(cells, left)) + 3
    if (not board and len(standings) <= 6) or room + max(map(cells, right)) > width:
        return board + standings
    right += [""] * (len(left) - len(right))
    left = left + [""] * (len(right) - len(left))
    return [ljust(one, room) + other for one, other in zip(left, right, strict=True)]


def _listing(listing: Listing, width: int) -> list[str]:
    lines = _wrapped(listing.title, width)
    if listing.on_board:
        items = (f"[{item}]" if n == listing.cursor else item for n, item in enumerate(listing.items))
        return lines + _wrapped(" | ".join(items), width)
    first = max(0, min(listing.cursor - 2, len(listing.items) - LIST_ROWS))
    for index, item in enumerate(listing.items[first : first + LIST_ROWS], first):
        for number, line in enumerate(_wrapped(item, width - 2)):
            lines.append(f"{'▶' if index == listing.cursor and not number else ' '} {line}")
    if len(listing.items) > LIST_ROWS:
        lines.append(f"  ({listing.cursor + 1} of {len(listing.items)})")
    return lines


def _invitation(invitation: Invitation | WifiInvitation, width: int) -> list[str]:
    drawn = io.StringIO()
    segno.make_qr(invitation.url, error="l").terminal(drawn, compact=True, border=2)
    code = drawn.getvalue().splitlines()
    if isinstance(invitation, WifiInvitation):
        by_hand = f"join the Wi-Fi {invitation.name} with the password {invitation.password}"
    else:
        by_hand = f"go to {invitation.address}" + (invitation.code and f" and type {invitation.code}")
    words = _wrapped(f"Scan, or {by_hand}", width)
    return (code if len(code[0]) <= width else []) + words
