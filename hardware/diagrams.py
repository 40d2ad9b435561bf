"""Draws the tables of wiring.md as diagrams: ``python -m hardware.diagrams``."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from companion.settings.pins import HEADER

FOLDER = Path(__file__).parent
WIDTH, TOP, PITCH = 860, 84, 30  # pixels
COLOURS = {"3V3": "#c2410c", "GND": "#1f2937"}
SIGNAL, UNUSED = "#1d4ed8", "#8b929c"


@dataclass(frozen=True)
class Wire:
    part: str
    lead: str
    place: int  # on the header
    carries: str  # a GPIO number, or a supply


def builds() -> dict[str, list[Wire]]:
    """Each section of wiring.md that has a table of wires."""
    found = {}
    for section in (FOLDER / "wiring.md").read_text("utf-8").split("\n## "):
        if rows := re.findall(r"^\| (.+) \| (.+) \| (\d+) \| (\w+) \|$", section, re.M):
            title = section.partition("\n")[0]
            found[title] = [Wire(part, lead, int(place), carries) for part, lead, place, carries in rows]
    return found


def picture_path(title: str) -> Path:
    return FOLDER / "images" / f"{title.lower().replace(' ', '-')}.svg"


def draw(title: str, wires: Sequence[Wire]) -> str:
    height, middle = TOP + 20 * PITCH + 24, WIDTH // 2
    by_place = {wire.place: wire for wire in wires}
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" '
        'font-family="sans-serif" font-size="14">',
        f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
        _text(middle, 28, f'<tspan font-size="20" font-weight="bold">{escape(title)}</tspan>', "black"),
        _text(middle, 54, "Seen from above: card slot at the top, the board's edge on the right", "black"),
        f'<rect x="{middle - 34}" y="{TOP - 18}" width="68" height="{20 * PITCH + 6}" fill="#e5e7eb"/>',
        *(shape for place in range(1, 41) for shape in _pin(place, by_place.get(place))),
        "</svg>\n",
    ]
    return "\n".join(shapes)


def _text(x: int, y: int, markup: str, colour: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{markup}</text>'


def _pin(place: int, wire: Wire | None) -> Iterator[str]:
    side, outwards = (-1, "end") if place % 2 else (1, "start")
    x, y = WIDTH // 2 + side * 16, TOP + (place - 1) // 2 * PITCH
    carries = HEADER[place - 1]
    colour = COLOURS.get(str(carries), SIGNAL) if wire else UNUSED
    if wire:
        yield f'<path d="M{x} {y}h{side * 110}" stroke="{colour}" stroke-width="3"/>'
        label = f'<tspan font-weight="bold">{escape(wire.part)}:</tspan> {escape(wire.lead)}'
        yield _text(x + side * 118, y + 5, label, colour, outwards)
    yield (
        f'<rect x="{x - 13}" y="{y - 13}" width="26" height="26" rx="{0 if place == 1 else 13}" '
        f'fill="{colour if wire else "white"}" stroke="{colour}"/>'
    )
    yield _text(x, y + 5, str(place), "white" if wire else UNUSED)
    name = f"GPIO {carries}" if isinstance(carries, int) else carries
    yield _text(
        x + side * 26, y + (-5 if wire else 4), f'<tspan font-size="12">{name}</tspan>', colour, outwards
    )


if __name__ == "__main__":
    for build, its_wires in builds().items():
        picture_path(build).write_text(draw(build, its_wires), "utf-8")
