"""The scouting game: the grid, with the first player's figures climbing it and the second's coming down."""

from companion.games.scouting import COLUMNS, Scouting
from companion.screens.canvas import Align, Box, Canvas
from companion.screens.fitting import printable
from companion.screens.game_screen import Count, GameScreen

UP = ((0.5, 0.0), (1.0, 1.0), (0.0, 1.0))
DOWN = ((0.0, 0.0), (1.0, 0.0), (0.5, 1.0))
TIGHT_SQUARE = 3  # pixels high: the dot of an empty square would run into a figure beside it
TEXT_FIGURES = ("▲", "▽")
HALF_TINTS = ("#1c3247", "#40301f")  # each side's half of the board, in a dark shade of its colour
PICKED_TINT = "#55606e"


class ScoutingScreen(GameScreen[Scouting]):
    has_board = True
    unit = "across"
    score_digits = 1

    def score(self, seat: int) -> str:
        return str(self.game.rules.across(self.game.advance[seat]))

    def count(self) -> Count | None:
        game = self.game
        if self.view.dice:
            hand = self.whole_hand()
            return Count(str(len(game.rules.scoring(hand))), "score") if hand else None
        return Count(str(len(game.rules.scoring(game.hand))), "to beat") if game.hand else None

    def draw_figure(self, canvas: Canvas, box: Box, seat: int, colour: str) -> None:
        if not canvas.style.one_bit:
            side = min(box.width, box.height * 2)
            canvas.polygon(box.centre(side, min(box.height, side)), DOWN if seat else UP, colour)
            return
        # Pixel by pixel, since a triangle three rows high has to be exact. The second player's is hollow.
        height = min(box.height, (box.width + 1) // 2)
        box = box.centre(2 * height - 1, height)
        for step in range(height):
            y = box.bottom - 1 - step if seat else box.y + step
            row = Box(box.x + height - 1 - step, y, 2 * step + 1, 1)
            if seat and step < height - 1:
                canvas.draw.point([(row.x, y), (row.right - 1, y)], colour)
            else:
                canvas.fill(row, colour)

    def draw_board(self, canvas: Canvas, box: Box) -> None:
        style, rows = canvas.style, self.game.rules.rows
        centre_line = 3 if style.one_bit else 4
        width = box.width // len(COLUMNS)
        height = min(width * 5 // 4, (box.height - style.body.line - centre_line) // (2 * rows))
        board = box.centre(width * len(COLUMNS), 2 * rows * height + centre_line + style.body.line)
        for column in COLUMNS:
            strip = board.cut_left(width)
            self._draw_number(canvas, strip.cut_bottom(style.body.line), column)
            far = [strip.cut_top(height) for _ in range(rows)]
            canvas.fill(strip.cut_top(centre_line).inset(0, 1), style.ink)
            near = [strip.cut_top(height) for _ in range(rows)]
            self._draw_column(canvas, (far + near)[::-1], column)

    def board_lines(self) -> list[str]:
        rows, names = self.game.rules.rows, self.game.players
        lines = []
        for square in reversed(range(2 * rows)):
            seats = (self._figures(column).get(square) for column in COLUMNS)
            lines.append("".join(" · " if seat is None else f" {TEXT_FIGURES[seat]} " for seat in seats))
        lines[0] += f"  {TEXT_FIGURES[1]} {printable(names[1])}"
        lines[-1] += f"  {TEXT_FIGURES[0]} {printable(names[0])}"
        lines.insert(rows, "───" * len(COLUMNS))
        return [*lines, "".join(f"[{c}]" if c == self._picked else f" {c} " for c in COLUMNS)]

    @property
    def _picked(self) -> int:
        """The column under the wild list's cursor, else 0."""
        listing = self.view.listing
        return listing.cursor if listing and listing.wild else 0

    def _figures(self, column: int) -> dict[int, int]:
        """Whose figure stands on which square, counted from the first player's edge."""
        first, second = (advance[column - 1] for advance in self.game.advance)
        return {first: 0, 2 * self.game.rules.rows - 1 - second: 1}

    def _draw_number(self, canvas: Canvas, box: Box, column: int) -> None:
        style, picked = canvas.style, column == self._picked
        if picked:
            canvas.plate(box, style.kept)
        canvas.text(box, str(column), style.body, style.paper if picked else style.faint, Align.CENTRE)

    def _draw_column(self, canvas: Canvas, squares: list[Box], column: int) -> None:
        style, figures = canvas.style, self._figures(column)
        for number, square in enumerate(squares):
            seat = figures.get(number)
            if not style.one_bit:
                tint = PICKED_TINT if column == self._picked else HALF_TINTS[number >= self.game.rules.rows]
                square = Box(square.x, square.y, square.width - 1, square.height - 1)
                canvas.fill(square, tint)
            if seat is not None:
                margin = square.height // 10
                self.draw_figure(canvas, square.inset(max(1, margin), margin), seat, style.seat(seat))
            elif style.one_bit and (
                square.height > TIGHT_SQUARE or not {number - 1, number + 1} & set(figures)
            ):
                canvas.fill(square.centre(5 if column == self._picked else 1, 1), style.ink)


SCREEN = ScoutingScreen
