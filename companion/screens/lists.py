"""Menus and questions, in which a tap moves and a hold picks."""

from companion.screens.canvas import Align, Canvas, Rect
from companion.screens.dice import draw_dice
from companion.screens.screen import Screen
from companion.screens.standings import draw_standings
from companion.screens.words import (
    NoteLine,
    cut_presses,
    draw_alert,
    draw_notes,
    draw_title,
    fit_note,
    height_of,
    warning_of,
)
from companion.table.view import Listing, View

FEWEST_ROWS = 2  # of items, so that a list always looks like a choice


def draw_list(canvas: Canvas, view: View, listing: Listing, screen: Screen | None) -> None:
    """The title and the item under the cursor come first; the rest is shown as far as there is room."""
    area, style = canvas.area, canvas.style
    cut_presses(canvas, area, view)
    row = _row_height(canvas)
    if listing.question and screen:
        draw_standings(canvas, area.cut_bottom(_scores_height(canvas, screen), style.gap), screen)
    picked = len(_picked_lines(canvas, area.width, listing))
    least = row + (picked - 1) * style.body.line
    least = max(least, min(FEWEST_ROWS, len(listing.items)) * row)
    spare = Rect(0, 0, area.width, area.height - least)

    alerted = bool(warning_of(view))
    message = fit_note(
        canvas, view.message, Rect(0, 0, area.width, spare.height - style.body.line), style.kept
    )
    spare.height -= message.height
    title = fit_note(canvas, listing.title, Rect(0, 0, area.width - alerted * row, spare.height), style.ink)
    spare.height -= title.height
    dice = _dice_height(canvas, view, listing, spare.height)
    spare.height -= dice
    context = _context(canvas, view, listing, spare)

    draw_notes(canvas, area.cut_top(height_of(context)), context, Align.LEFT)
    head = area.cut_top(title.height, 0 if style.one_bit else style.gap)
    if alerted and not any(note.banner for note in context):
        draw_alert(canvas, head.cut_right(style.body.cap).cut_top(style.body.line))
    if len(title.lines) == 1:
        draw_title(canvas, head, title.lines[0], (*style.titles[-3:], title.font), style.ink, Align.LEFT)
    else:
        draw_notes(canvas, head, [title], Align.LEFT)
    draw_notes(canvas, area.cut_top(message.height), [message], Align.LEFT)
    draw_dice(canvas, area.cut_top(dice).cut_top(dice - style.gap), view, due=False)
    _draw_items(canvas, area, listing)


def draw_board_list(canvas: Canvas, box: Rect, view: View, said: list[NoteLine]) -> None:
    """The words beside the board, whose column numbers are the list."""
    style, listing = canvas.style, view.listing
    if listing is None:
        return
    choice = box.cut_bottom(_row_height(canvas), 0 if style.one_bit else style.gap)
    title = fit_note(canvas, listing.title, box, style.ink)
    last = fit_note(canvas, view.last, box, style.faint)
    shown = said or ([last, title] if last.height + title.height <= box.height else [title])
    draw_notes(canvas, box, shown)
    item = listing.items[listing.cursor]
    canvas.plate(choice, style.kept)
    label = f"column {item}" if item.isdigit() else item
    draw_title(canvas, choice.inset(style.gap), label, (style.body, style.small), style.paper, Align.CENTRE)


def _scores_height(canvas: Canvas, screen: Screen) -> int:
    """Under a question, in rows of as many players as fit."""
    across = canvas.image.width // (32 if canvas.style.one_bit else 75)
    rows = min(-(-len(screen.game.players) // across), 2 + (canvas.image.height > canvas.image.width))
    return rows * (canvas.style.body.line + (0 if canvas.style.one_bit else 8))


def _row_height(canvas: Canvas) -> int:
    return canvas.style.body.line + (0 if canvas.style.one_bit else 7)


def _text_width(canvas: Canvas, width: int) -> int:
    """Of an item, beside the scroll bar and inside its plate."""
    return width - (7 if canvas.style.one_bit else 22)


def _picked_lines(canvas: Canvas, width: int, listing: Listing) -> list[str]:
    """The item under the cursor may fill half the panel; the others get one line each."""
    item, font = listing.items[listing.cursor] if listing.items else "", canvas.style.body
    return canvas.lines(item, _text_width(canvas, width), font, canvas.image.height // 2 // font.line) or [""]


def _dice_height(canvas: Canvas, view: View, listing: Listing, spare: int) -> int:
    """A list that picks dice shows them. A menu shows them only if that hides none of its items."""
    if listing.question or not (view.dice or (view.aside and listing.asking)):
        return 0
    if not listing.asking:
        spare -= max(0, len(listing.items) - FEWEST_ROWS) * _row_height(canvas)
    heights = (13, 10) if canvas.style.one_bit else (48, 38, 28)
    return next((height for height in heights if height <= spare), 0)


def _context(canvas: Canvas, view: View, listing: Listing, spare: Rect) -> list[NoteLine]:
    """The warning and the headline, in room that the items can do without. A winner is always named."""
    style = canvas.style
    over = view.game is not None and view.game.over
    wanted_rows = FEWEST_ROWS if over else min(len(listing.items), 5)
    room = spare.height - max(0, wanted_rows - FEWEST_ROWS) * _row_height(canvas) - 2 * style.gap + 2
    colour = style.kept if over else style.faint
    headline = (
        ""
        if view.headline == listing.title or (style.one_bit and not over) or listing.question
        else view.headline
    )
    context = []
    for text, ink, banner in ((warning_of(view), style.bad, True), (headline, colour, False)):
        lines = canvas.lines(text, spare.width - 2 * style.gap, style.small)
        if lines and room >= style.small.line:
            context.append(NoteLine(lines, style.small, ink, banner))
            room -= style.small.line
    return context


def _draw_items(canvas: Canvas, box: Rect, listing: Listing) -> None:
    style, row = canvas.style, _row_height(canvas)
    picked = _picked_lines(canvas, box.width, listing)
    extra = (len(picked) - 1) * style.body.line
    rows = max(1, (box.height - extra) // row)
    # The cursor only moves down, so it stays high in the window to show what the next taps reach.
    first = max(0, min(listing.cursor - (rows - 1) // 3, len(listing.items) - rows))
    width = _text_width(canvas, box.width)
    if rows < len(listing.items):
        _draw_scroll_bar(canvas, box.cut_right(2 if style.one_bit else 4, style.gap), listing)
    for index, item in enumerate(listing.items[first : first + rows], first):
        if index == listing.cursor:
            strip = box.cut_top(row + extra)
            canvas.plate(strip, style.kept)
            lines, font, colour = picked, style.body, style.paper
        else:
            strip = box.cut_top(row)
            font = style.body if style.body.width(item) <= width else style.small
            lines, colour = canvas.lines(item, width, font), style.ink
        canvas.paragraph(strip.inset(2 if style.one_bit else 7), lines, font, colour)


def _draw_scroll_bar(canvas: Canvas, box: Rect, listing: Listing) -> None:
    style = canvas.style
    if style.one_bit:
        canvas.dotted(Rect(box.right - 1, box.y, 1, box.height), style.ink)
    else:
        canvas.fill(box, style.card)
    length = max(2 * box.width, box.height // len(listing.items))
    top = box.y + (box.height - length) * listing.cursor // (len(listing.items) - 1)
    canvas.fill(Rect(box.x, top, box.width, length), style.faint)
