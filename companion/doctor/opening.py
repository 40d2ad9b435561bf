"""Opens the devices as a game would, for when no game is running."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

from PIL import Image, ImageDraw

from companion.devices.buttons import Buttons
from companion.devices.cameras.thread import CameraThread
from companion.devices.feedback import Feedback
from companion.devices.panels import Panel
from companion.devices.pins import Pins
from companion.doctor.report import Devices
from companion.settings.schema import Settings
from companion.vision.reader import Reader
from companion.vision.tracker import Tracker

CARD_WIDTH = (
    120  # pixels at which the test card is drawn, so that a large panel magnifies Pillow's small font
)
COLOURS = {"red": "#f00", "green": "#0f0", "blue": "#00f"}


def draw_test_card(size: tuple[int, int], mode: str) -> Image.Image:
    """Shows a panel that is turned, shifted or has its colours swapped."""
    scale = max(1, size[0] // CARD_WIDTH)
    width, height = size[0] // scale, size[1] // scale
    card = Image.new(mode, (width, height))
    pen = ImageDraw.Draw(card)
    pen.rectangle((0, 0, width - 1, height - 1), outline="white")
    pen.text((6, 4), "This way up", fill="white")
    if mode == "RGB":
        for row, (word, colour) in enumerate(COLOURS.items()):
            pen.text((6, 24 + 14 * row), word, fill=colour)
    return card.resize(size, Image.Resampling.NEAREST)


@contextmanager
def open_devices(settings: Settings, source: str | None) -> Iterator[Devices]:
    """The panel shows a test card, the LED is lit and the buzzer sounds once."""
    with ExitStack() as stack:
        camera = None
        wanted = replace(settings.camera, source=source or settings.camera.source)
        if wanted.source.strip().lower() != "none":
            camera = CameraThread(wanted, Tracker(Reader()), lambda _: None)
            camera.start()
            stack.callback(camera.stop)
        pins = stack.enter_context(closing(Pins(settings.buttons.gpio_chip)))
        panel = stack.enter_context(closing(Panel(settings.panel, pins)))
        panel.show(draw_test_card, 0)
        panel.step()
        buttons = stack.enter_context(closing(Buttons(settings.buttons, pins, lambda _: None)))
        feedback = stack.enter_context(closing(Feedback(settings.feedback, pins)))
        feedback.show(ready=True, cue="hit", muted=settings.feedback.muted)
        yield Devices(settings, pins, camera, panel, buttons, feedback)
