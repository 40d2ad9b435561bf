"""The screen that counts any roll. Heights and widths are in pixels."""

from companion.games.moves import FACES
from companion.screens.canvas import Align, Canvas, Rect
from companion.screens.dice import draw_die
from companion.screens.lists import draw_list
from companion.screens.words import cut_presses, draw_alert, draw_notes, draw_title, fit_note, warning_of
from companion.table.counter.rolls import TITLE, CountedRoll, CounterView
from companion.table.view import ShownDie, View

NARROW = 100  # an OLED on its side is narrower
WIDEST_ROLL = " 00? of 00 on 0+ "
MAP_DIE = 5, 26  # the least and the most that a die's side may be
SMALLEST_FACE = 14  # a die of the map that is smaller shows no pips


def draw_counter(canvas: Canvas, view: View, counter: CounterView) -> None:
    if view.listing:
        draw_list(canvas, view, view.listing, None)
        return
    area, style, roll = canvas.area, canvas.style, counter.roll
    cut_presses(canvas, area, view)
    if roll is None:
        canvas.text(area.cut_top(style.small.line), TITLE, style.small, style.faint, Align.CENTRE)
        _cut_note(canvas, area, view, None, area.height // 2)
        draw_title(canvas, area, counter.headline, style.figures[1:], style.kept, Align.CENTRE)
        return
    if area.width < NARROW:
        _draw_narrow_result(canvas, area.cut_top(36, style.gap), roll)
        _draw_faces(canvas, area.cut_top(32, style.gap), roll)
    else:
        _draw_result(canvas, area.cut_top(20 if style.one_bit else 50, style.gap), roll)
        _draw_faces(canvas, area.cut_top(10 if style.one_bit else 48, style.gap), roll)
    _cut_note(canvas, area, view, roll, area.height if style.one_bit else 2 * style.small.line)
    if not style.one_bit and any(die.box for die in roll.dice):
        if canvas.image.height > canvas.image.width:
            _draw_map(canvas, area.cut_top(area.height - 2 * style.small.line - style.gap, style.gap), roll)
        else:
            _draw_map(canvas, area.cut_left(area.width - style.small.width(WIDEST_ROLL), style.gap), roll)
    _draw_earlier(canvas, area, counter.earlier)


def _draw_large(canvas: Canvas, box: Rect, text: str, widest: str, roll: CountedRoll) -> None:
    """The type is chosen for ``widest`` too, so that it keeps its size from roll to roll."""
    style = canvas.style
    fitting = (
        f for f in style.figures if f.cap <= box.height and max(map(f.width, (text, widest))) <= box.width
    )
    canvas.text(
        box, text, next(fitting, style.figures[-1]), style.bad if roll.doubt else style.ink, Align.CENTRE
    )


def _draw_result(canvas: Canvas, box: Rect, roll: CountedRoll) -> None:
    style = canvas.style
    target, total = f"on {roll.target}+", f"{'=' if style.one_bit else 'total '}{roll.total}"
    side = box.cut_right(max(style.titles[0].width(target), style.small.width(total)), 2 * style.gap)
    foot = side.cut_bottom(style.small.line)
    _draw_large(canvas, box, roll.figure, "00 of 00", roll)
    canvas.text(side, target, style.titles[0], style.kept, Align.RIGHT)
    canvas.text(foot, total, style.small, style.faint, Align.RIGHT)


def _draw_narrow_result(canvas: Canvas, box: Rect, roll: CountedRoll) -> None:
    style, total = canvas.style, f"={roll.total}"
    successes, _, dice = roll.figure.partition(" ")
    foot = box.cut_bottom(style.body.line + 4)
    canvas.text(foot.cut_right(style.small.width(total)), total, style.small, style.faint)
    canvas.text(foot, f"on {roll.target}+", style.titles[0], style.kept)
    canvas.text(box.cut_right(style.small.width(dice), 2), dice, style.small, style.ink)
    _draw_large(canvas, box, successes, "00", roll)


def _draw_faces(canvas: Canvas, box: Rect, roll: CountedRoll) -> None:
    """How many of each. The faces that succeed are drawn like dice that are kept."""
    style = canvas.style
    across = 2 if box.width < NARROW else len(FACES)
    width, height = box.width // across, box.height * across // len(FACES)
    for place, (face, number) in enumerate(roll.by_face.items()):
        cell = Rect(box.x + place % across * width, box.y + place // across * height, width, height)
        if style.one_bit:
            spot = cell.cut_left(9, 1).centre(9, 9)
            canvas.text(cell, str(number), style.small, style.ink)
        else:
            spot = cell.cut_top(26).centre(26, 26)
            canvas.text(
                cell, str(number), style.titles[1], style.ink if number else style.faint, Align.CENTRE
            )
        draw_die(
            canvas, spot, ShownDie(face, kept=face >= roll.target, scores=None if style.one_bit else False)
        )


def _cut_note(canvas: Canvas, area: Rect, view: View, roll: CountedRoll | None, most: int) -> None:
    """Take the foot of the area for what is most urgent. A warning that gives way leaves its sign."""
    style, warning = canvas.style, warning_of(view)
    urgent = view.message or (roll.doubt if roll else "")
    sign = style.body.cap if urgent and warning else 0
    room = Rect(0, 0, area.width - sign, most)
    if warning and not urgent:
        note = fit_note(canvas, warning, room, style.bad, banner=True)
    else:
        note = fit_note(
            canvas, urgent or (roll.note if roll else ""), room, style.kept if urgent else style.ink
        )
    foot = area.cut_bottom(note.height, 0 if style.one_bit else style.gap)
    if sign:
        draw_alert(canvas, foot.cut_right(sign))
    draw_notes(canvas, foot, [note])


def _draw_earlier(canvas: Canvas, box: Rect, rolls: tuple[CountedRoll, ...]) -> None:
    """Newest first, in as many rows and columns as there is room for."""
    style = canvas.style
    texts = [
        roll.words.replace(" of ", "/").replace(" on", "") if style.one_bit else roll.words for roll in rolls
    ]
    across = max(1, box.width // (max(map(style.small.width, texts), default=0) + 2 * style.gap))
    width = box.width // across
    for place, text in enumerate(texts[: across * (box.height // style.small.line)]):
        row, column = divmod(place, across)
        cell = Rect(box.x + column * width, box.y + row * style.small.line, width, style.small.line)
        canvas.text(cell, text, style.small, style.faint, Align.CENTRE)


def _draw_map(canvas: Canvas, box: Rect, roll: CountedRoll) -> None:
    """The dice where the camera saw them, so that the failures can be picked out."""
    style = canvas.style
    canvas.plate(box, style.card)
    dice = [(die, die.box) for die in roll.dice if die.box]
    # A box is in shares of the frame, and square in fact, so its sides are the units of the map.
    wide, high = (sum(spot[axis + 2] - spot[axis] for _, spot in dice) / len(dice) or 1 for axis in (0, 1))
    xs, ys = [spot[0] / wide for _, spot in dice], [spot[1] / high for _, spot in dice]
    spans = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    inner = box.inset(style.gap, style.gap)
    scale = min(inner.width / spans[0], inner.height / spans[1], MAP_DIE[1])
    block = inner.centre(round(spans[0] * scale), round(spans[1] * scale))
    side = max(MAP_DIE[0], int(scale))
    for (die, _), x, y in zip(dice, xs, ys, strict=True):
        spot = Rect(
            block.x + round((x - min(xs)) * scale), block.y + round((y - min(ys)) * scale), side, side
        )
        if side >= SMALLEST_FACE:
            draw_die(
                canvas, spot, ShownDie(die.face, die.sure, die.sure and roll.succeeds(die), scores=False)
            )
        elif die.sure and not roll.succeeds(die):
            canvas.fill(spot, style.faint)
            canvas.fill(spot.inset(1, 1), style.card)
        else:
            canvas.plate(spot, style.kept if die.sure else style.bad, 1)
