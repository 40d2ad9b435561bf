"""The view as a picture for a panel."""

from collections.abc import Callable

from PIL import Image

from companion.screens import layouts
from companion.screens.canvas import COLOUR, ONE_BIT, ONE_BIT_TALL, Canvas, Style
from companion.screens.counter import draw_counter
from companion.screens.lists import draw_list
from companion.screens.occasions import draw_invitation, draw_result, draw_wifi_invitation
from companion.screens.screen import Screen, screen_for
from companion.screens.scripts import is_plain
from companion.screens.words import PRODUCT
from companion.table.view import Listing, View, WifiInvitation

LAYOUTS: dict[tuple[int, int], Callable[[Canvas, Screen], None]] = {
    (128, 64): layouts.oled,
    (64, 128): layouts.narrow,
    (240, 240): layouts.square,
    (240, 320): layouts.square,
    (320, 240): layouts.wide,
}
OLED_SIZES = ((128, 64), (64, 128))


def render(view: View, size: tuple[int, int], mode: str) -> Image.Image:
    """``size`` is one of ``LAYOUTS``, and ``mode`` is Pillow's, such as "1" or "RGB"."""
    if size not in LAYOUTS:
        known = ", ".join(f"{width}x{height}" for width, height in LAYOUTS)
        raise ValueError(f"there is no layout for {size[0]}x{size[1]}, only for {known}")
    canvas = Canvas(size, _style(view, size), view.game.players if view.game else ())
    screen = screen_for(view)
    if isinstance(view.invitation, WifiInvitation):
        draw_wifi_invitation(canvas, view, view.invitation)
    elif view.invitation:
        draw_invitation(canvas, view, view.invitation)
    elif view.counter:
        draw_counter(canvas, view, view.counter)
    elif view.listing and not (view.listing.on_board and screen and screen.has_board):
        draw_list(canvas, view, view.listing, screen)
    elif screen is None:
        draw_list(canvas, view, Listing(PRODUCT, ()), None)
    elif screen.game.over:
        draw_result(canvas, screen.without_sheet)
    elif size in OLED_SIZES and not screen.scoreboard.moves:
        LAYOUTS[size](canvas, screen.without_sheet)  # the totals have its room until dice are rolled
    else:
        LAYOUTS[size](canvas, screen)
    return canvas.image.convert(mode, dither=Image.Dither.NONE)


def _style(view: View, size: tuple[int, int]) -> Style:
    if size not in OLED_SIZES:
        return COLOUR
    names = (*(view.game.players if view.game else ()), *(view.listing.items if view.listing else ()))
    return ONE_BIT if view.invitation or view.counter or all(map(is_plain, names)) else ONE_BIT_TALL
