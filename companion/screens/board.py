"""The board of squares, with the first player's figures climbing it and the second's coming down."""

from dataclasses import replace

from companion.games.scoreboard import Board, BoardColumn
from companion.screens.canvas import Align, Canvas, Rect

UP = ((0.5, 0.0), (1.0, 1.0), (0.0, 1.0))
DOWN = ((0.0, 0.0), (1.0, 0.0), (0.5, 1.0))
TIGHT_SQUARE = 3  # pixels high: the dot of an empty square would run into a figure beside it
HALF_TINTS = ("#1c3247", "#40301f")  # each side's half of the board, in a dark shade of its colour
PICKED_TINT = "#55606e"


def figures(board: Board, column: BoardColumn) -> dict[int, int]:
    """Whose figure stands on which square, counted from the first player's edge."""
    first, second = column.advance
    return {first: 0, 2 * board.rows - 1 - second: 1}


def previews(board: Board, column: BoardColumn) -> dict[int, int]:
    """The squares to which figures would move, likewise."""
    later = figures(board, replace(column, advance=column.preview or column.advance))
    return {square: seat for square, seat in later.items() if figures(board, column).get(square) != seat}


def draw_figure(canvas: Canvas, box: Rect, seat: int, colour: str) -> None:
    if not canvas.style.one_bit:
        side = min(box.width, box.height * 2)
        canvas.polygon(box.centre(side, min(box.height, side)), DOWN if seat else UP, colour)
        return
    # Pixel by pixel, since a triangle three rows high has to be exact. The second player's is hollow.
    height = min(box.height, (box.width + 1) // 2)
    box = box.centre(2 * height - 1, height)
    for step in range(height):
        y = box.bottom - 1 - step if seat else box.y + step
        row = Rect(box.x + height - 1 - step, y, 2 * step + 1, 1)
        if seat and step < height - 1:
            canvas.draw.point([(row.x, y), (row.right - 1, y)], colour)
        else:
            canvas.fill(row, colour)


def draw_board(canvas: Canvas, box: Rect, board: Board, picked: int) -> None:
    """``picked`` is the number of the column under the cursor."""
    style, rows = canvas.style, board.rows
    centre_line = 3 if style.one_bit else 4
    width = box.width // len(board.columns)
    height = min(width * 5 // 4, (box.height - style.body.line - centre_line) // (2 * rows))
    grid = box.centre(width * len(board.columns), 2 * rows * height + centre_line + style.body.line)
    for number, column in enumerate(board.columns, 1):
        strip = grid.cut_left(width)
        _draw_number(canvas, strip.cut_bottom(style.body.line), number, number == picked)
        far = [strip.cut_top(height) for _ in range(rows)]
        canvas.fill(strip.cut_top(centre_line).inset(0, 1), style.ink)
        near = [strip.cut_top(height) for _ in range(rows)]
        _draw_column(canvas, (far + near)[::-1], board, column, number == picked)


def _draw_number(canvas: Canvas, box: Rect, number: int, picked: bool) -> None:
    style = canvas.style
    if picked:
        canvas.plate(box, style.kept)
    canvas.text(box, str(number), style.body, style.paper if picked else style.faint, Align.CENTRE)


def _draw_column(
    canvas: Canvas, squares: list[Rect], board: Board, column: BoardColumn, picked: bool
) -> None:
    style, seats, coming = canvas.style, figures(board, column), previews(board, column)
    for number, square in enumerate(squares):
        seat = seats.get(number)
        if not style.one_bit:
            square = Rect(square.x, square.y, square.width - 1, square.height - 1)
            canvas.fill(square, PICKED_TINT if picked else HALF_TINTS[number >= board.rows])
        if seat is not None:
            margin = square.height // 10
            draw_figure(canvas, square.inset(max(1, margin), margin), seat, style.seat(seat))
        elif number in coming:
            side = 3 if style.one_bit else min(square.width, square.height) // 2
            mark = canvas.dotted if style.one_bit else canvas.disc
            mark(square.centre(side, min(side, square.height)), style.seat(coming[number]))
        elif style.one_bit and (square.height > TIGHT_SQUARE or not {number - 1, number + 1} & set(seats)):
            canvas.fill(square.centre(5 if picked else 1, 1), style.ink)
