"""A picture being drawn, the style that it is drawn in, and the boxes that divide it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from PIL import Image, ImageDraw

from companion.screens.fitting import clip, fit, printable
from companion.screens.lettering import SCRIPT_SIZE, Font, Pixel, Smooth

Point = tuple[float, float]
OLED_BOARD = 45  # pixels for a game's board: across, or down on an OLED that stands upright
OVERSAMPLING = 4  # Pillow's shapes have hard edges, so smooth ones are drawn larger and reduced


@dataclass
class Rect:
    """Each ``cut`` hands out a strip and keeps the rest, less a gap, so that parts cannot overlap."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def cut_top(self, height: int, gap: int = 0) -> "Rect":
        strip = Rect(self.x, self.y, self.width, max(0, min(height, self.height)))
        taken = min(self.height, strip.height + gap) if strip.height else 0
        self.y, self.height = self.y + taken, self.height - taken
        return strip

    def cut_bottom(self, height: int, gap: int = 0) -> "Rect":
        height = max(0, min(height, self.height))
        strip = Rect(self.x, self.bottom - height, self.width, height)
        self.height = max(0, self.height - height - gap) if height else self.height
        return strip

    def cut_left(self, width: int, gap: int = 0) -> "Rect":
        strip = Rect(self.x, self.y, max(0, min(width, self.width)), self.height)
        taken = min(self.width, strip.width + gap) if strip.width else 0
        self.x, self.width = self.x + taken, self.width - taken
        return strip

    def cut_right(self, width: int, gap: int = 0) -> "Rect":
        width = max(0, min(width, self.width))
        strip = Rect(self.right - width, self.y, width, self.height)
        self.width = max(0, self.width - width - gap) if width else self.width
        return strip

    def inset(self, across: int, down: int = 0) -> "Rect":
        width, height = max(0, self.width - 2 * across), max(0, self.height - 2 * down)
        return Rect(self.x + across, self.y + down, width, height)

    def centre(self, width: int, height: int) -> "Rect":
        return Rect(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)


class Align(Enum):
    LEFT = 0
    CENTRE = 1
    RIGHT = 2


@dataclass(frozen=True)
class Style:
    """Colour only ever repeats what a shape or a word says, so in one bit every colour is simply lit."""

    one_bit: bool
    small: Font
    body: Font
    titles: tuple[Font, ...]  # largest first, as are the figures
    figures: tuple[Font, ...]
    gap: int  # pixels between parts
    corner: int  # radius, in pixels
    paper: str = "black"
    card: str = "black"
    ink: str = "white"
    faint: str = "white"
    kept: str = "white"
    good: str = "white"
    bad: str = "white"
    seats: tuple[str, ...] = ("white",)

    def seat(self, seat: int) -> str:
        return self.seats[seat % len(self.seats)]


ONE_BIT = Style(
    one_bit=True,
    small=Pixel(),
    body=Pixel(),
    titles=(Pixel(bold=True), Pixel()),
    figures=(*map(Smooth, (26, 22, 18, 15, 12)), Pixel(bold=True), Pixel()),
    gap=1,
    corner=1,
)
# For names in scripts that need taller lines.
_TALL, _TALL_BOLD = Pixel(line=SCRIPT_SIZE), Pixel(bold=True, line=SCRIPT_SIZE)
ONE_BIT_TALL = replace(ONE_BIT, small=_TALL, body=_TALL, titles=(_TALL_BOLD, _TALL))
COLOUR = Style(
    one_bit=False,
    small=Smooth(14),
    body=Smooth(17),
    titles=tuple(map(Smooth, (26, 23, 20, 17, 14))),
    figures=tuple(map(Smooth, (68, 56, 46, 38, 32, 27, 23, 20, 17, 14))),
    gap=4,
    corner=6,
    paper="#0b0f14",
    card="#222b36",
    ink="#ffffff",
    faint="#a3b1c2",
    kept="#ffd23f",
    good="#52e08a",
    bad="#ff6b6b",
    # The first two, which a board uses, stay apart under every common kind of colour blindness.
    seats=("#5cb8ff", "#ffa14d", "#5fe0c4", "#d7a1ff", "#c4e05f", "#ff9ec7"),
)


class Canvas:
    def __init__(self, size: tuple[int, int], style: Style, names: Sequence[str] = ()) -> None:
        self.style = style
        self.image = Image.new("1" if style.one_bit else "RGB", size, style.paper)
        self.draw = ImageDraw.Draw(self.image)
        self._names = names  # which may be cut short to let a sentence fit

    @property
    def area(self) -> Rect:
        """The whole picture, less the margin that an LCD's bezel may hide."""
        margin = 0 if self.style.one_bit else self.style.gap
        return Rect(0, 0, *self.image.size).inset(margin, margin)

    def lines(self, text: str, width: int, font: Font, most: int = 1) -> list[str]:
        return fit(text, width, most, font.width, self._names)

    def text(self, box: Rect, text: str, font: Font, colour: str, align: Align = Align.LEFT) -> None:
        """One line, with its capitals midway up the box."""
        text = clip(printable(text), box.width, font.width)
        if text and box.height >= font.cap:
            x = box.x + (box.width - font.width(text)) * align.value // 2
            font.write(self.draw, x, box.y + (box.height + font.cap) // 2, text, colour)

    def paragraph(
        self, box: Rect, lines: Sequence[str], font: Font, colour: str, align: Align = Align.LEFT
    ) -> None:
        rest = box.centre(box.width, min(box.height, len(lines) * font.line))
        for line in lines:
            self.text(rest.cut_top(font.line), line, font, colour, align)

    def fill(self, box: Rect, colour: str) -> None:
        if box.width > 0 and box.height > 0:
            self.draw.rectangle((box.x, box.y, box.right - 1, box.bottom - 1), colour)

    def plate(self, box: Rect, colour: str, corner: int | None = None) -> None:
        """A filled box with round corners."""
        corner = min(self.style.corner if corner is None else corner, box.width // 2, box.height // 2)
        self.fill(box.inset(corner, 0), colour)
        self.fill(box.inset(0, corner), colour)
        if self.style.one_bit:
            self.fill(box.inset(1, 1), colour)
        elif corner > 0:
            for x in (box.x, box.right - 2 * corner):
                for y in (box.y, box.bottom - 2 * corner):
                    self.disc(Rect(x, y, 2 * corner, 2 * corner), colour)

    def frame(self, box: Rect, colour: str, inside: str) -> None:
        edge = 1 if self.style.one_bit else 2
        self.plate(box, colour)
        self.plate(box.inset(edge, edge), inside, max(0, self.style.corner - edge))

    def dotted(self, box: Rect, colour: str) -> None:
        """Every other pixel: the one grey that an OLED has."""
        spots = [
            (x, y) for y in range(box.y, box.bottom) for x in range(box.x, box.right) if (x + y) % 2 == 0
        ]
        self.draw.point(spots, colour)

    def disc(self, box: Rect, colour: str) -> None:
        shape = Image.new("L", (box.width * OVERSAMPLING, box.height * OVERSAMPLING))
        ImageDraw.Draw(shape).ellipse((0, 0, shape.width - 1, shape.height - 1), "white")
        self._stamp(box, shape, colour)

    def polygon(self, box: Rect, corners: Sequence[Point], colour: str) -> None:
        """The corners are shares of the box."""
        shape = Image.new("L", (box.width * OVERSAMPLING, box.height * OVERSAMPLING))
        points = [(x * (shape.width - 1), y * (shape.height - 1)) for x, y in corners]
        ImageDraw.Draw(shape).polygon(points, "white")
        self._stamp(box, shape, colour)

    def _stamp(self, box: Rect, large: Image.Image, colour: str) -> None:
        if box.width > 0 and box.height > 0:
            shape = large.reduce(OVERSAMPLING)
            if self.style.one_bit:
                shape = shape.convert("1", dither=Image.Dither.NONE)
            self.draw.bitmap((box.x, box.y), shape, fill=colour)
