"""The lines of words on a screen: the headline, the notes, and what a press will do."""

from dataclasses import dataclass

from companion.screens.canvas import Align, Canvas, Rect
from companion.screens.fitting import printable
from companion.screens.lettering import Font, bitmap
from companion.screens.standings import percent
from companion.table.timers import COUNTDOWN_SECONDS
from companion.table.view import View

PRODUCT = "Dice Companion"
LONGEST_NOTE = 6  # lines
TAP_SIGN, HOLD_SIGN = "●", "▬"  # short and long, where there is no room for the words
MUTED = bitmap(["..#......", ".##.#...#", "###..#.#.", "###...#..", "###..#.#.", ".##.#...#", "..#......"])


@dataclass(frozen=True)
class NoteLine:
    lines: list[str]
    font: Font
    colour: str
    banner: bool = False  # dark on a plate of its colour

    @property
    def height(self) -> int:
        return len(self.lines) * self.font.line


def warning_of(view: View) -> str:
    return view.warning or ("" if view.stored else "Not saved")


def tally_of(view: View) -> str:
    if not view.tally or (view.game and not view.game.over):
        return ""
    return "Wins: " + ", ".join(f"{name} {wins}" for name, wins in view.tally)


def fit_note(canvas: Canvas, text: str, room: Rect, colour: str, banner: bool = False) -> NoteLine:
    """In the body font if there is room for that, though a note in the background never takes it."""
    style = canvas.style
    width = room.width - 2 * style.gap * banner
    small = canvas.lines(text, width, style.small, min(LONGEST_NOTE, room.height // style.small.line))
    body = canvas.lines(text, width, style.body, LONGEST_NOTE + 1)
    most = 0 if colour == style.faint else len(small) if banner else max(2, len(small))
    if len(body) <= most and len(body) * style.body.line <= room.height:
        return NoteLine(body, style.body, colour, banner)
    return NoteLine(small, style.small, colour, banner)


def notes(canvas: Canvas, view: View, width: int, usual: int, most: int) -> list[NoteLine]:
    """What there is to say, most urgent first, within ``usual`` pixels of height.

    A message may take up to ``most``: it is there only for a moment, and play waits for it to be read.
    """
    style = canvas.style
    chosen = [fit_note(canvas, view.message, Rect(0, 0, width, most), style.kept)]
    room = Rect(0, 0, width, (most if view.message else usual) - chosen[0].height)
    chosen.append(fit_note(canvas, warning_of(view), room, style.bad, banner=True))
    room.height = usual - height_of(chosen)
    for text, colour in ((view.draft, style.ink), (view.last, style.faint), (tally_of(view), style.kept)):
        whole = len(canvas.lines(text, width, style.small, LONGEST_NOTE)) * style.small.line <= room.height
        if whole or not any(note.lines and not note.banner for note in chosen):
            chosen.append(fit_note(canvas, text, room, colour))
            room.height -= chosen[-1].height
    return [note for note in chosen if note.lines]


def height_of(notes: list[NoteLine]) -> int:
    return sum(note.height for note in notes)


def draw_notes(canvas: Canvas, box: Rect, notes: list[NoteLine], align: Align = Align.CENTRE) -> None:
    block = box.centre(box.width, min(box.height, height_of(notes)))
    for note in notes:
        strip = block.cut_top(note.height)
        if note.banner:
            canvas.plate(strip, note.colour)
            canvas.paragraph(strip.inset(canvas.style.gap), note.lines, note.font, canvas.style.paper, align)
        else:
            canvas.paragraph(strip, note.lines, note.font, note.colour, align)


def draw_headline(canvas: Canvas, box: Rect, view: View, warned: bool = True) -> None:
    """With small signs at its right. ``warned`` is false if the warning found no room of its own."""
    style = canvas.style
    if warning_of(view) and not warned:
        draw_alert(canvas, box.cut_right(style.body.cap, 2 * style.gap))
    cut_doubt(canvas, box, view)
    if view.muted:
        scale = 1 if style.one_bit else 2
        sign = MUTED.resize((MUTED.width * scale, MUTED.height * scale))
        place = box.cut_right(sign.width, 2 * style.gap).centre(*sign.size)
        canvas.draw.bitmap((place.x, place.y), sign, fill=style.faint)
    text = printable(view.headline or PRODUCT)
    coaching = _coaching(view, style.one_bit)
    if coaching and style.titles[-1].width(text) + style.small.width(f" {coaching}") <= box.width:
        canvas.text(
            box.cut_right(style.small.width(coaching), 2 * style.gap), coaching, style.small, style.faint
        )
    colour = style.seat(view.game.seat) if view.game else style.ink
    draw_title(canvas, box, text, style.titles, colour, Align.LEFT)


def cut_doubt(canvas: Canvas, box: Rect, view: View) -> None:
    """Take the right of the box for the number of the latest turn that is marked "?"."""
    if view.unconfirmed:
        style, text = canvas.style, f"{view.unconfirmed[-1]}?"
        badge = box.cut_right(style.body.width(text) + 2 * style.gap, 2 * style.gap)
        badge = badge.centre(badge.width, min(badge.height, style.body.line))
        canvas.plate(badge, style.kept)
        canvas.text(badge, text, style.body, style.paper, Align.CENTRE)


def draw_title(
    canvas: Canvas, box: Rect, text: str, fonts: tuple[Font, ...], colour: str, align: Align
) -> None:
    """In the largest of these fonts that shows it whole, on as many lines as the box has."""
    for font in fonts:
        most = max(1, box.height // font.line)
        if font.cap <= box.height and len(canvas.lines(text, box.width, font, LONGEST_NOTE)) <= most:
            break
    canvas.paragraph(box, canvas.lines(text, box.width, font, most), font, colour, align)


def draw_alert(canvas: Canvas, box: Rect) -> None:
    style = canvas.style
    box = box.centre(box.width, min(box.height, style.body.line))
    canvas.plate(box, style.bad)
    canvas.text(box, "!", style.body, style.paper, Align.CENTRE)


def _coaching(view: View, one_bit: bool) -> str:
    """The OLED's bar is too thin for figures, so the player's chance goes beside the headline."""
    if view.chances is None or view.game is None or view.game.seat >= len(view.chances.win):
        return "coach" if view.coach else ""
    return percent(view.chances, view.game.seat) if one_bit else ""


def cut_presses(canvas: Canvas, area: Rect, view: View) -> None:
    """Take the foot of the area for what a tap and a hold will do, on two lines if one is too short."""
    style = canvas.style
    tap, hold = printable(view.tap), printable(view.hold)
    if view.holding:
        _cut_progress(canvas, area, hold.capitalize(), view.holding, style.kept)
        return
    if view.countdown:
        _cut_progress(canvas, area, view.counting, view.countdown / COUNTDOWN_SECONDS, style.good)
        return
    hold = "" if hold == tap else hold
    padding = 2 * style.gap
    height = style.body.line + (0 if style.one_bit else 6)
    forms = (
        (f"Tap: {tap}", style.body, f"Hold: {hold}"),
        (f"Tap: {tap}", style.small, f"Hold: {hold}"),
        (f"{TAP_SIGN} {tap}", style.body, f"{HOLD_SIGN} {hold}"),
        (f"{TAP_SIGN} {tap}", style.small, f"{HOLD_SIGN} {hold}"),
    )
    for tap_text, font, hold_text in forms:
        tap_text, hold_text = tap and tap_text, hold and hold_text
        hold_width = style.small.width(hold_text) + style.gap if hold else 0
        if font.width(tap_text) + hold_width + 3 * padding <= area.width:
            foot = area.cut_bottom(height, style.gap)
            canvas.text(foot.cut_right(hold_width, padding), hold_text, style.small, style.faint)
            _draw_tap(canvas, foot, [tap_text], font, view.ready)
            return
    if hold:
        lines = canvas.lines(f"{HOLD_SIGN} {hold}", area.width, style.small)
        canvas.paragraph(area.cut_bottom(style.small.line).inset(padding), lines, style.small, style.faint)
    if tap:
        most = 2 if area.height > area.width else 1
        lines = canvas.lines(f"{TAP_SIGN} {tap}", area.width - 2 * padding, style.small, most)
        foot = area.cut_bottom(max(height, len(lines) * style.small.line), style.gap)
        _draw_tap(canvas, foot, lines, style.small, view.ready)


def _cut_progress(canvas: Canvas, area: Rect, words: str, share: float, colour: str) -> None:
    """In place of the presses: what is about to happen, and a bar."""
    style = canvas.style
    foot = area.cut_bottom(style.body.line + (0 if style.one_bit else 6), style.gap)
    canvas.text(foot.cut_left(style.body.width(words), 3 * style.gap), words, style.body, colour)
    bar = foot.inset(0, foot.height // 3)
    canvas.plate(bar.cut_left(round(bar.width * share)), colour)


def _draw_tap(canvas: Canvas, box: Rect, lines: list[str], font: Font, ready: bool) -> None:
    """Solid when a tap would lock a roll, like the LED."""
    style = canvas.style
    if not any(lines):
        return
    canvas.plate(box, style.good if ready else style.card)
    canvas.paragraph(box.inset(2 * style.gap), lines, font, style.paper if ready else style.ink)
