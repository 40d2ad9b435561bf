"""One player's column of a score sheet, with what the dice would score in the empty boxes."""

from collections.abc import Sequence
from math import ceil

from companion.games.scoreboard import BoxRow
from companion.screens.canvas import Align, Canvas, Rect

WIDEST_POINTS = "00"
COLUMN_GAP = 5  # pixels


def draw_sheet(canvas: Canvas, box: Rect, sheet: Sequence[BoxRow], seat: int) -> None:
    """In two columns, by the rows' short names, if one is too few. Then filled boxes give way, then zeros."""
    style, font = canvas.style, canvas.style.small
    lines = box.height // font.line
    columns = 2 if len(sheet) > lines and all(row.short for row in sheet) else 1
    width, room = (box.width + COLUMN_GAP) // columns - COLUMN_GAP, lines * columns

    def label(row: BoxRow) -> str:
        return row.short if columns > 1 or font.width(row.label + WIDEST_POINTS) > width else row.label

    # One bit cannot tell a filled box from an offer, so it shows only the empty ones.
    legible = [row for row in sheet if not (style.one_bit and row.cells[seat])]
    legible = [row for row in legible if font.width(row.short + row.cells[seat]) < width]
    wanted = sorted(legible, key=lambda row: (bool(row.cells[seat]), row.offer == "0"))
    hidden = sum(not row.cells[seat] for row in wanted[room:])
    shown = [row for row in sheet if row in wanted[: room - bool(hidden)]]
    down = max(1, ceil((len(shown) + bool(hidden)) / columns))
    pitch = min(box.height // down, font.line + 2 * style.gap)
    cells = (
        Rect(box.x + column * (width + COLUMN_GAP), box.y + line * pitch, width, font.line)
        for column in range(columns)
        for line in range(down)
    )
    for row, cell in zip(shown, cells, strict=False):
        _draw_row(canvas, cell, label(row) or row.label, row.offer, row.cells[seat])
    if hidden and room:
        canvas.text(next(cells), f"+{hidden + 1}", font, style.faint, Align.RIGHT)


def _draw_row(canvas: Canvas, cell: Rect, label: str, offer: str, filled: str) -> None:
    """An empty box is a plate, which is lit if the dice would score there."""
    style, font = canvas.style, canvas.style.small
    value, lit = offer or filled, offer not in ("", "0")
    if style.one_bit:
        canvas.text(cell, f"{label}:{value}" if value else label, font, style.ink)
        return
    if not filled:
        canvas.plate(cell.inset(-1), style.kept if lit else style.card, 3)
    colour = style.paper if lit else style.faint if filled else style.ink
    canvas.text(cell.cut_right(font.width(value)), value, font, colour)
    canvas.text(cell, label, font, colour)
