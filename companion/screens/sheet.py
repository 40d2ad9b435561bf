"""One player's column of a score sheet, with what the dice would score in the empty boxes."""

from collections.abc import Sequence

from companion.games.scoreboard import BoxRow
from companion.screens.canvas import Align, Box, Canvas


def draw_sheet(canvas: Canvas, box: Box, sheet: Sequence[BoxRow], seat: int) -> None:
    """Where not all rows fit, filled ones give way first."""
    style, font = canvas.style, canvas.style.small
    room = box.height // font.line
    shown = sorted(sheet, key=lambda row: bool(row.cells[seat]))[: room - (len(sheet) > room)]
    for row in (row for row in sheet if row in shown):
        strip, value = box.cut_top(font.line), row.offer or row.cells[seat]
        cell = strip.cut_right(font.width(value) + 2 * style.gap, 1)
        if row.offer:
            canvas.plate(cell, style.kept)
        canvas.text(cell, value, font, style.paper if row.offer else style.ink, Align.CENTRE)
        canvas.text(strip, row.label, font, style.faint if row.cells[seat] else style.ink)
    if len(shown) < len(sheet):
        canvas.text(box.cut_top(font.line), f"+{len(sheet) - len(shown)}", font, style.faint, Align.RIGHT)
