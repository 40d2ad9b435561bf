"""The screen of a game in play, laid out for each shape of panel. Heights and widths are in pixels."""

from companion.screens.canvas import OLED_BOARD, ONE_BIT_TALL, Align, Canvas, Rect
from companion.screens.dice import count_room, draw_count, draw_dice
from companion.screens.lists import draw_board_list
from companion.screens.screen import Screen
from companion.screens.standings import CROWD, draw_beside, draw_chances, draw_standings
from companion.screens.words import (
    LONGEST_NOTE,
    NoteLine,
    cut_presses,
    draw_headline,
    draw_notes,
    height_of,
    notes,
)

OLED_SHEET = 57  # across, for two columns of a score sheet


def oled(canvas: Canvas, screen: Screen) -> None:
    """128x64: headline, dice, a note and the totals, one under the other, with any board to their right."""
    area, view, line = canvas.area, screen.view, canvas.style.body.line
    cut_presses(canvas, area, view)
    side = OLED_SHEET if screen.scoreboard.sheet else OLED_BOARD
    beside = canvas.lines(view.message, area.width - side - 2, canvas.style.body, LONGEST_NOTE)
    boarded = screen.has_board and (len(beside) <= 3 or view.listing is not None)
    if boarded:
        draw_beside(canvas, area.cut_right(side, 2), screen)
    if not view.message:
        _cut_chances(canvas, area, screen, 2)
    head = area.cut_top(line)
    in_a_row = CROWD if screen.scoreboard.digits < 4 else 2  # totals
    crowded = len(screen.game.players) > in_a_row or canvas.style is ONE_BIT_TALL
    wordy = len(canvas.lines(view.message, area.width, canvas.style.body, LONGEST_NOTE)) > 2
    dice = area.cut_top(0 if wordy and view.listing else 12 if crowded or wordy else 14 if boarded else 17)
    usual = line * (1 if crowded or (not screen.has_board and not view.warning) else 2)
    said = _notes(canvas, screen, area.width, usual, area.height)
    draw_headline(canvas, head, view, _warned(said))
    _draw_dice(canvas, dice, screen, 0 if boarded else 19)
    if view.listing:
        draw_board_list(canvas, area, view, said)
        return
    words = max(height_of(said), 2 * line if boarded and not crowded else line + (not crowded))
    draw_notes(canvas, area.cut_top(words), said)
    draw_standings(canvas, area, screen)


def narrow(canvas: Canvas, screen: Screen) -> None:
    """64x128, an OLED on its side: everything in one column."""
    area, view, line = canvas.area, screen.view, canvas.style.body.line
    cut_presses(canvas, area, view)
    _cut_chances(canvas, area, screen, 2)
    head = area.cut_top(line * (1 if screen.has_board and not view.listing else 2))
    _draw_dice(canvas, area.cut_top(12 if screen.has_board else 29, 1), screen, 0 if screen.has_board else 17)
    short = screen.has_board and canvas.style is ONE_BIT_TALL  # of room for the totals
    said = _notes(canvas, screen, area.width, line if short else 3 * line, 5 * line)
    draw_headline(canvas, head, view, _warned(said))
    words = area.cut_top(max(line if short else 2 * line, height_of(said)) + (line if view.listing else 0))
    _draw_words(canvas, words, screen, said)
    if screen.has_board and area.height >= OLED_BOARD:
        draw_beside(canvas, area.cut_top(max(OLED_BOARD, area.height - 2 * line)), screen)
    draw_standings(canvas, area, screen)


def square(canvas: Canvas, screen: Screen) -> None:
    """240x240, and 240x320 upright: the dice across the top, and the totals or the board below."""
    area, view, style = canvas.area, screen.view, canvas.style
    tall = area.height > area.width
    cut_presses(canvas, area, view)
    head = area.cut_top(40 if tall else 32, 2)
    if screen.has_board:
        _draw_dice(canvas, area.cut_top(42, 2), screen, 52)
        draw_beside(canvas, area.cut_right(112 if screen.scoreboard.sheet else 100, style.gap), screen)
        _cut_chances(canvas, area, screen, 14)
        busy = not tall and (view.message or view.listing)
        totals = area.cut_bottom(0 if busy else 60 if tall or len(screen.game.players) > 2 else 30, style.gap)
        said = _notes(canvas, screen, area.width, area.height, area.height)
        words = area
    else:
        _cut_chances(canvas, area, screen, 14)
        crowded = len(screen.game.players) > CROWD
        draw_dice(canvas, area.cut_top(100 if tall and not crowded else 34 if crowded else 44, 2), view)
        count = None if view.message else screen.count
        figure = max(52, count_room(canvas, count)) if count else 0
        said = _notes(canvas, screen, area.width - (figure + 2 if count else 0), 40, 96)
        words = area.cut_top(max(40, height_of(said)), style.gap)
        if count:
            draw_count(canvas, words.cut_right(figure), count)
        totals = area
    draw_headline(canvas, head, view, _warned(said))
    _draw_words(canvas, words, screen, said)
    draw_standings(canvas, totals, screen)


def wide(canvas: Canvas, screen: Screen) -> None:
    """320x240: the turn on the left, and the totals or the board down the right."""
    area, view, style = canvas.area, screen.view, canvas.style
    cut_presses(canvas, area, view)
    if screen.has_board:
        draw_beside(canvas, area.cut_right(125, 6), screen)
    _cut_chances(canvas, area, screen, 14)
    head = area.cut_top(32, 2)
    if screen.has_board:
        totals = 0 if view.listing else 36 if view.message or view.warning else 52
        draw_standings(canvas, area.cut_bottom(totals, style.gap), screen)
        dice = area.cut_top(42, 2)
        said = _notes(canvas, screen, area.width, area.height, area.height)
        words = area
    else:
        draw_standings(canvas, area.cut_right(132 if len(screen.game.players) > CROWD else 104, 6), screen)
        said = _notes(canvas, screen, area.width, 48, 96)
        words = area.cut_bottom(max(48, height_of(said)), 2)
        dice = area
    draw_headline(canvas, head, view, _warned(said))
    _draw_dice(canvas, dice, screen, 0 if screen.has_board else 48)
    _draw_words(canvas, words, screen, said)


def _notes(canvas: Canvas, screen: Screen, width: int, usual: int, most: int) -> list[NoteLine]:
    """Beside the list of columns only a message is worth its room. It replaces the list's title."""
    if screen.view.listing:
        return notes(canvas, screen.view, width, 0, most - canvas.style.body.line)
    return notes(canvas, screen.view, width, usual, most)


def _warned(said: list[NoteLine]) -> bool:
    return any(note.banner for note in said)


def _draw_words(canvas: Canvas, box: Rect, screen: Screen, said: list[NoteLine]) -> None:
    if screen.view.listing:
        draw_board_list(canvas, box, screen.view, said)
    else:
        draw_notes(canvas, box, said, Align.CENTRE)


def _draw_dice(canvas: Canvas, box: Rect, screen: Screen, count_width: int) -> None:
    if count_width and (count := screen.count):
        count_width = max(count_width, count_room(canvas, count))
        draw_count(canvas, box.cut_right(count_width, max(2, canvas.style.gap)), count)
    draw_dice(canvas, box, screen.view)


def _cut_chances(canvas: Canvas, area: Rect, screen: Screen, height: int) -> None:
    if chances := screen.view.chances:
        bar = area.cut_bottom(height, canvas.style.gap)
        draw_chances(canvas, bar, chances, screen.game.players, screen.game.seat)
