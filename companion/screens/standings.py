"""Everyone's totals, as large as their box allows, and the bar of their chances."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.scoreboard import Mark, Standing
from companion.screens.board import draw_board, draw_figure
from companion.screens.canvas import Align, Canvas, Rect
from companion.screens.fitting import initialled, printable, short_names
from companion.screens.lettering import Font
from companion.screens.screen import Screen
from companion.screens.sheet import draw_sheet
from companion.table.view import Chances

CROWD = 6  # players: with more than this, dice and notes make way for the totals
SHORTEST_LABEL = "Ann"  # a name is never given less room than this takes
AMPLE_LABEL = "Mmmmmm"  # more of a name than this is not worth smaller figures


@dataclass(frozen=True)
class _Grid:
    columns: int
    rows: int
    stacked: bool  # the name above the score, as opposed to beside it
    name_font: Font
    score_font: Font
    name_room: int


def draw_standings(canvas: Canvas, box: Rect, screen: Screen) -> None:
    """If they cannot all fit: the player and those who come next, then how many more there are."""
    everyone = screen.scoreboard.standings
    for cells in range(len(everyone), 0, -1):
        if grid := _best_grid(canvas, box, screen, cells):
            break
    else:
        return
    seats = list(range(len(everyone)))
    if cells < len(everyone):
        first = next((s for s in seats if everyone[s].mark is Mark.WINNER), screen.game.seat)
        seats = (seats[first:] + seats[:first])[: max(1, cells - 1)]
    labels = _labels(canvas, grid, [standing.name for standing in everyone])
    boxes = _cells(canvas, box, grid.columns, grid.rows)
    for seat, cell in zip(seats, boxes, strict=False):
        standing = Standing(labels[seat], everyone[seat].score, everyone[seat].mark)
        _draw_standing(canvas, cell, grid, screen, seat, standing)
    if len(seats) < cells:
        more = f"+{len(everyone) - len(seats)}"
        canvas.text(boxes[len(seats)], more, canvas.style.small, canvas.style.faint, Align.CENTRE)


def draw_beside(canvas: Canvas, box: Rect, screen: Screen) -> None:
    """What goes beside the standings: the board, or the score sheet."""
    if board := screen.scoreboard.board:
        draw_board(canvas, box, board, screen.picked_column)
    else:
        draw_sheet(canvas, box, screen.scoreboard.sheet, screen.game.seat)


def percent(chances: Chances, seat: int) -> str:
    """Never 0% or 100% while the game is open, and marked if it is an estimate."""
    chance = chances.win[seat]
    rounded = min(99, max(1, round(100 * chance))) if 0 < chance < 1 else round(100 * chance)
    return f"{'' if chances.exact else '~'}{rounded}%"


def draw_chances(canvas: Canvas, box: Rect, chances: Chances, names: tuple[str, ...], to_play: int) -> None:
    """One stretch a player, in the order of the seats."""
    style = canvas.style
    for seat, name in enumerate(names[: len(chances.win)]):
        left, right = (round(box.width * sum(chances.win[:end])) for end in (seat, seat + 1))
        stretch = Rect(box.x + left, box.y, right - left - (2 if right < box.width else 0), box.height)
        if style.one_bit and seat != to_play:
            canvas.dotted(stretch, style.ink)
            continue
        canvas.fill(stretch, style.seat(seat))
        labels = (f"{printable(name)} {percent(chances, seat)}", percent(chances, seat))
        label = next((text for text in labels if style.small.width(text) + 2 <= stretch.width), "")
        canvas.text(stretch, label, style.small, style.paper, Align.CENTRE)


def _labels(canvas: Canvas, grid: _Grid, names: list[str]) -> list[str]:
    """In one bit and on one line, "Player 1" with 3 points must not look like 13."""
    numbered = any(name[-1:].isdigit() for name in names)
    colon = ":" if numbered and canvas.style.one_bit and not grid.stacked else ""
    labels = short_names(names, grid.name_room, lambda name: grid.name_font.width(name + colon))
    return [label + colon for label in labels]


def _cells(canvas: Canvas, box: Rect, columns: int, rows: int) -> list[Rect]:
    gap = 0 if canvas.style.one_bit else 2 if rows > 3 else canvas.style.gap
    width, height = (box.width + gap) // columns, (box.height + gap) // rows
    block = box.centre(width * columns - gap, height * rows - gap)
    return [
        Rect(block.x + column * width, block.y + row * height, width - gap, height - gap)
        for row in range(rows)
        for column in range(columns)
    ]


def _padding(canvas: Canvas) -> int:
    return 2 if canvas.style.one_bit else canvas.style.gap


def _figure_room(screen: Screen, font: Font) -> int:
    return font.cap * 5 // 4 if screen.scoreboard.board else 0


def _best_grid(canvas: Canvas, box: Rect, screen: Screen, cells: int) -> _Grid | None:
    names = [initialled(printable(name)) for name in screen.game.players]

    def merit(grid: _Grid) -> float:
        font = grid.name_font
        wanted = min(max(map(font.width, names)), font.width(AMPLE_LABEL))
        named = min(1, grid.name_room / max(1, wanted))
        filled = cells / (grid.columns * grid.rows)
        # In the very letters of its name, a score does not stand out.
        apart = 0.5 if canvas.style.one_bit and grid.score_font == font and not grid.stacked else 1
        return grid.score_font.cap * font.cap * named**1.5 * filled * apart

    return max(_grids(canvas, box, screen, cells), key=merit, default=None)


def _grids(canvas: Canvas, box: Rect, screen: Screen, cells: int) -> Iterator[_Grid]:
    style, padding = canvas.style, _padding(canvas)
    widest = max((standing.score for standing in screen.scoreboard.standings), key=len)
    widest = widest and widest.rjust(screen.scoreboard.digits, "0")
    for rows in range(1, cells + 1):
        columns = math.ceil(cells / rows)
        cell = _cells(canvas, box, columns, rows)[0].inset(padding)
        for name_font in dict.fromkeys((style.body, style.small)):
            room = cell.width - _figure_room(screen, name_font)
            name_height = name_font.line - 1 if style.one_bit else name_font.cap + style.gap
            for font in style.figures:
                figure = font.width(widest)
                beside = room - figure - padding // 2 - 1
                least = name_font.width(SHORTEST_LABEL)
                if beside >= least and cell.height >= max(font.cap * 5 // 4, name_height):
                    yield _Grid(columns, rows, False, name_font, font, beside)
                tall_enough = cell.height >= name_font.line + font.cap + 2 * style.gap
                if room >= least and figure <= cell.width and tall_enough:
                    yield _Grid(columns, rows, True, name_font, font, room)


def _draw_standing(
    canvas: Canvas, cell: Rect, grid: _Grid, screen: Screen, seat: int, standing: Standing
) -> None:
    style = canvas.style
    name_colour, score_colour = _draw_card(canvas, cell, seat, standing.mark)
    inside = cell.inset(_padding(canvas))
    figure_room = _figure_room(screen, grid.name_font)
    if grid.stacked:
        needed = grid.name_font.line + grid.score_font.cap + 2 * style.gap
        inside = inside.centre(inside.width, (inside.height + 2 * needed) // 3)
        name = inside.cut_top(grid.name_font.line)
        name = name.centre(grid.name_font.width(standing.name) + figure_room, name.height)
    elif style.one_bit:
        # With no cards between them, a score must stand nearer its own name than the next.
        named = grid.name_font.width(standing.name) + figure_room
        together = named + grid.score_font.width(standing.score) + grid.score_font.cap // 3 + 1
        inside = inside.centre(min(inside.width, together), inside.height)
        name = inside.cut_left(named)
    else:
        name = inside.cut_left(grid.name_room + figure_room)
    if figure_room:
        side = grid.name_font.cap
        draw_figure(canvas, name.cut_left(figure_room).cut_left(side).centre(side, side), seat, name_colour)
    canvas.text(name, standing.name, grid.name_font, name_colour)
    canvas.text(
        inside, standing.score, grid.score_font, score_colour, Align.CENTRE if grid.stacked else Align.RIGHT
    )
    if standing.mark is Mark.OUT:
        canvas.fill(name.centre(name.width, 1 if style.one_bit else 2), name_colour)


def _draw_card(canvas: Canvas, cell: Rect, seat: int, mark: Mark) -> tuple[str, str]:
    """Solid for the player or a winner, framed for one who suffers. Returns the name's and score's ink."""
    style = canvas.style
    if mark in (Mark.TO_PLAY, Mark.WINNER):
        canvas.plate(cell, style.kept if mark is Mark.WINNER else style.seat(seat))
        return style.paper, style.paper
    if mark in (Mark.THREATENED, Mark.LOSER):
        if cell.height > style.small.line + 1:
            canvas.frame(cell, style.bad, style.card)
        else:  # a frame would run through the letters
            canvas.dotted(Rect(cell.x, cell.bottom - 1, cell.width, 1), style.bad)
        return style.bad, style.ink
    canvas.plate(cell, style.card)
    return (style.faint, style.faint) if mark is Mark.OUT else (style.seat(seat), style.ink)
