"""The screens around a game: the winner, and the invitation to a phone."""

import segno
from PIL import Image

from companion.screens.canvas import OLED_BOARD, Align, Canvas, Rect
from companion.screens.screen import Screen
from companion.screens.standings import CROWD, draw_beside, draw_standings
from companion.screens.words import (
    cut_doubt,
    cut_presses,
    draw_notes,
    draw_title,
    fit_note,
    height_of,
    notes,
)
from companion.table.view import Invitation, View, WifiInvitation

CROWN = ((0, 0.15), (0.27, 0.5), (0.5, 0), (0.73, 0.5), (1, 0.15), (0.88, 1), (0.12, 1))
QUIET_MODULES = 1.5  # of light margin round a QR code: the standard's four would halve it on the OLED


def draw_result(canvas: Canvas, screen: Screen) -> None:
    area, style, view = canvas.area, canvas.style, screen.view
    cut_presses(canvas, area, view)
    upright = area.height > area.width
    if screen.has_board and style.one_bit and not upright:
        draw_beside(canvas, area.cut_right(OLED_BOARD, 2), screen)
    _draw_winner(canvas, area.cut_top(18 if style.one_bit else 52, 0 if style.one_bit else style.gap), view)
    if screen.has_board and not style.one_bit:
        draw_beside(canvas, area.cut_right(110, style.gap), screen)
    elif screen.has_board and upright:
        draw_beside(canvas, area.cut_bottom(OLED_BOARD), screen)
    room = area.height - (0 if screen.has_board and style.one_bit else area.height // 2 - 1)
    if len(screen.game.players) > CROWD:
        room = style.body.line
    said = notes(canvas, view, area.width, room, area.height)
    draw_notes(canvas, area.cut_bottom(height_of(said), 0 if style.one_bit else style.gap), said)
    draw_standings(canvas, area, screen)


def _draw_winner(canvas: Canvas, box: Rect, view: View) -> None:
    style = canvas.style
    cut_doubt(canvas, box, view)
    fonts = (*(font for font in style.figures if font.cap <= box.height * 2 // 3), style.small)
    side = box.height * 3 // 4
    if fonts[2].width(view.headline) + side + 3 * style.gap <= box.width:
        crown = box.cut_left(side + 2 * style.gap, style.gap)
        canvas.polygon(crown.centre(side, side * 3 // 4), CROWN, style.kept)
    draw_title(canvas, box, view.headline, fonts, style.kept, Align.CENTRE)


def draw_invitation(canvas: Canvas, view: View, invitation: Invitation) -> None:
    area, style = canvas.area, canvas.style
    upright = area.height > area.width
    cut = area.cut_top if upright else area.cut_left
    if style.one_bit:
        _draw_qr_code(canvas, cut(min(area.width, area.height), 2), invitation.url)
        cut_presses(canvas, area, view)
        words = invitation.address
    else:
        cut_presses(canvas, area, view)
        address = area.cut_bottom(style.titles[0].line + 2)
        draw_title(canvas, address, invitation.address, style.titles, style.ink, Align.CENTRE)
        side = area.height - 56 if upright else min(area.height, area.width - 88)
        _draw_qr_code(canvas, cut(side, style.gap), invitation.url)
        words = "Scan, or type the " + ("code" if invitation.code else "address")
    if invitation.code:
        code = area.cut_bottom(16 if style.one_bit else area.height // 2).cut_top(40)
        if style.one_bit:
            canvas.text(area.cut_bottom(style.small.line), "code", style.small, style.ink, Align.CENTRE)
        fonts = [font for font in style.figures if font.width(invitation.code) <= code.width]
        draw_title(canvas, code, invitation.code, (*fonts, style.small), style.kept, Align.CENTRE)
    draw_notes(canvas, area, [fit_note(canvas, words, area, style.faint)])


def draw_wifi_invitation(canvas: Canvas, view: View, wifi: WifiInvitation) -> None:
    area, style = canvas.area, canvas.style
    cut = area.cut_top if area.height > area.width else area.cut_left
    if style.one_bit:
        _draw_qr_code(canvas, cut(min(area.width, area.height), 2), wifi.url)
        cut_presses(canvas, area, view)
        lines = ["Join Wi-Fi", wifi.name, "password", wifi.password]
        canvas.paragraph(area, lines, style.small, style.ink, Align.CENTRE)
        return
    cut_presses(canvas, area, view)
    fonts, line = style.titles[2:], style.titles[2].line + style.gap
    draw_title(canvas, area.cut_top(line), f"Join Wi-Fi {wifi.name}", fonts, style.ink, Align.CENTRE)
    draw_title(canvas, area.cut_bottom(line), f"Password {wifi.password}", fonts, style.kept, Align.CENTRE)
    _draw_qr_code(canvas, area, wifi.url)


def _draw_qr_code(canvas: Canvas, box: Rect, url: str) -> None:
    """Dark on light, which every phone reads, in whole pixels a module."""
    matrix = segno.make_qr(url, error="l").matrix
    modules, room = len(matrix), min(box.width, box.height)
    scale = int(room / (modules + 2 * QUIET_MODULES))
    if not scale:
        return
    canvas.fill(box.centre(room, room), "white")
    dark = Image.frombytes("L", (modules, modules), bytes(255 * module for row in matrix for module in row))
    place = box.centre(modules * scale, modules * scale)
    dark = dark.resize((place.width, place.height), Image.Resampling.NEAREST).convert("1")
    canvas.draw.bitmap((place.x, place.y), dark, fill="black")
