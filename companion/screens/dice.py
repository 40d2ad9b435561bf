"""Dice as pip faces: those set aside, the roll, and the places of a roll that is due."""

import math
from dataclasses import dataclass

from companion.games.scoreboard import Count
from companion.screens.canvas import Align, Canvas, Rect
from companion.screens.lettering import Smooth
from companion.table.view import ShownDie, View

# (column, row) on a three by three grid
_CORNERS = ((0, 0), (2, 0), (0, 2), (2, 2))
PIPS = {
    1: ((1, 1),),
    2: ((2, 0), (0, 2)),
    3: ((2, 0), (1, 1), (0, 2)),
    4: _CORNERS,
    5: (*_CORNERS, (1, 1)),
    6: (*_CORNERS, (0, 1), (2, 1)),
}
STAR = tuple(
    (0.5 + reach * math.sin(n * math.pi / 5), 0.55 - reach * math.cos(n * math.pi / 5))
    for n, reach in enumerate((0.52, 0.22) * 5)
)
ASIDE_SHARE = 0.72  # of a rolled die's side
SMALLEST_DIE = 7  # pixels: three pips and the gaps around them
# Side: (pip, from one pip to the next). In one bit, only these sides have evenly spaced pips.
ONE_BIT_DICE = {19: (3, 5), 17: (3, 4), 14: (2, 3), 12: (2, 3), 9: (1, 2), 7: (1, 2)}


@dataclass(frozen=True)
class _Place:
    die: ShownDie | None  # None while it is still to be rolled
    aside: bool = False


def set_aside(view: View) -> tuple[int, ...]:
    """At most a handful: a turn that rolls all its dice afresh can set aside more than there are."""
    if view.game is None or len(view.aside) <= view.game.dice:
        return view.aside
    return view.aside[: len(view.aside) % view.game.dice]


def draw_dice(canvas: Canvas, box: Rect, view: View, due: bool = True) -> None:
    """As large as the box allows, in as many rows as that takes."""
    places = [_Place(ShownDie(face, kept=True), aside=True) for face in set_aside(view)]
    places += map(_Place, view.dice)
    if due and view.game and not view.dice:
        places += [_Place(None)] * view.game.dice_due
    if not places or box.height < SMALLEST_DIE:
        return
    side, rows = _arrange(canvas, box, places)
    spacing = _spacing(canvas, side)
    pitch = side + _underline(canvas, side) + spacing
    width = _row_width(canvas, places, side) if len(rows) == 1 else len(rows[0]) * (side + spacing) - spacing
    block = box.centre(width, len(rows) * pitch - spacing)
    for row in rows:
        strip = block.cut_top(pitch)
        for place in row:
            own = _side(canvas, place, side)
            column = strip.cut_left(own if len(rows) == 1 else side, spacing)
            _draw_place(canvas, column.cut_top(side).centre(own, own), place)


def count_room(canvas: Canvas, count: Count) -> int:
    """The least width in which a long figure can be read."""
    style = canvas.style
    font = style.small if style.one_bit else style.figures[-4]
    return font.width(count.figure) if len(count.figure) > 3 else 0


def draw_count(canvas: Canvas, box: Rect, count: Count) -> None:
    style = canvas.style
    captioned = box.height >= 2.5 * style.small.line and style.small.width(count.caption) <= box.width
    room = box.height - style.small.line * captioned
    widest = count.figure.rjust(2, "0")  # so that it keeps its size on passing 9
    fitting = (f for f in style.figures if f.cap <= room - style.gap and f.width(widest) <= box.width)
    font = next(fitting, style.figures[-1])
    block = box.centre(box.width, min(box.height, font.cap + style.gap + style.small.line * captioned))
    if captioned:
        canvas.text(block.cut_bottom(style.small.line), count.caption, style.small, style.faint, Align.CENTRE)
    canvas.text(block, count.figure, font, style.kept, Align.CENTRE)


def _arrange(canvas: Canvas, box: Rect, places: list[_Place]) -> tuple[int, list[list[_Place]]]:
    sides = ONE_BIT_DICE if canvas.style.one_bit else range(box.height, SMALLEST_DIE - 1, -1)
    for side in sides:
        spacing = _spacing(canvas, side)
        most_rows = (box.height + spacing) // (side + _underline(canvas, side) + spacing)
        across = max(1, (box.width + spacing) // (side + spacing))
        if most_rows and _row_width(canvas, places, side) <= box.width:
            return side, [places]
        if across * most_rows >= len(places):
            across = math.ceil(len(places) / math.ceil(len(places) / across))
            break
    # If even the smallest do not all fit, the message says how many there are.
    return side, [places[n : n + across] for n in range(0, len(places), across)][: max(1, most_rows)]


def _spacing(canvas: Canvas, side: int) -> int:
    return 1 if canvas.style.one_bit else max(2, side // 10)


def _underline(canvas: Canvas, side: int) -> int:
    """The room under a die for the bar that says "kept" or "scores" without colour."""
    return 0 if canvas.style.one_bit else side // 6


def _side(canvas: Canvas, place: _Place, side: int) -> int:
    if not place.aside:
        return side
    if canvas.style.one_bit:
        return min(side, 12)
    return round(side * ASIDE_SHARE)


def _row_width(canvas: Canvas, row: list[_Place], side: int) -> int:
    spacing = _spacing(canvas, side)
    return sum(_side(canvas, place, side) + spacing for place in row) - spacing


def _draw_place(canvas: Canvas, box: Rect, place: _Place) -> None:
    if canvas.style.one_bit:
        _draw_one_bit(canvas, box, place.die)
    elif place.die is None:
        canvas.plate(box, canvas.style.card, box.width // 6)
    else:
        draw_die(canvas, box, place.die)
        if (place.die.kept or place.die.scores) and not place.aside:
            room = _underline(canvas, box.width)
            bar = Rect(box.x, box.bottom, box.width, room).cut_bottom(room * 3 // 5)
            canvas.plate(bar, canvas.style.kept if place.die.kept else canvas.style.good)


def draw_die(canvas: Canvas, box: Rect, die: ShownDie) -> None:
    style, side = canvas.style, box.width
    if style.one_bit:
        _draw_one_bit(canvas, box, die)
        return
    plain = style.faint if die.scores is False else style.ink
    canvas.plate(box, style.kept if die.kept else plain if die.sure else style.bad, side // 6)
    if die.sure:
        pip = round(side * 0.19)
        _draw_face(canvas, box, die.face, pip + (side - pip) % 2, round(side * 0.25), style.paper)
        return
    if die.second and side >= 2 * style.small.line:
        second = box.cut_bottom(style.small.line)
        canvas.text(second, f"or {die.second}", style.small, style.paper, Align.CENTRE)
    canvas.text(box, f"{die.face or ''}?", Smooth(side * 3 // 5), style.paper, Align.CENTRE)


def _draw_one_bit(canvas: Canvas, box: Rect, die: ShownDie | None) -> None:
    """Hollow as rolled, solid once kept, dotted if it does not score, and in figures when unsure."""
    style = canvas.style
    if die is None or not die.sure:
        canvas.dotted(box, style.ink)
        canvas.fill(box.inset(1, 1), style.paper)
        if die:
            doubt = f"{die.face or ''}?"
            font = next((f for f in style.titles if f.width(doubt) <= box.width - 3), None)
            canvas.text(box, doubt if font else "?", font or style.small, style.ink, Align.CENTRE)
        return
    # The smallest have no room for an outline.
    solid = die.kept or box.width == SMALLEST_DIE
    (canvas.dotted if die.scores is False and not solid else canvas.plate)(box, style.ink)
    if not solid:
        canvas.fill(box.inset(1, 1), style.paper)
    _draw_face(canvas, box, die.face, *ONE_BIT_DICE[box.width], style.paper if solid else style.ink)


def _draw_face(canvas: Canvas, box: Rect, face: int | None, pip: int, pitch: int, colour: str) -> None:
    if face is None:
        canvas.polygon(box.inset(box.width // 7, box.width // 7), STAR, colour)
        return
    middle = box.centre(pip, pip)
    for column, row in PIPS[face]:
        spot = Rect(middle.x + (column - 1) * pitch, middle.y + (row - 1) * pitch, pip, pip)
        (canvas.fill if canvas.style.one_bit else canvas.disc)(spot, colour)
