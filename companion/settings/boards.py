"""Boards that bring their own panel, buttons and wiring."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.settings.schema import ButtonSettings, FeedbackSettings, PanelSettings, Settings


@dataclass(frozen=True)
class BoardPreset:
    defaults: Settings
    keys: Mapping[int, str]  # every pin that a key pulls to ground, used or not: an output there would short


BOARDS = {
    "display-hat-mini": BoardPreset(
        Settings(
            panel=PanelSettings(
                model="st7789-320x240", rotate=180, spi_device=1, dc_pin=9, reset_pin=None, light_pin=13
            ),
            buttons=ButtonSettings(main_pin=5, undo_pin=6, next_pin=16),
            feedback=FeedbackSettings(led_pin=27, led_active_low=True),
        ),
        {5: "button A", 6: "button B", 16: "button X", 24: "button Y"},
    ),
    "waveshare-1.3": BoardPreset(
        Settings(
            panel=PanelSettings(model="st7789-240x240", dc_pin=25, reset_pin=27, light_pin=24),
            buttons=ButtonSettings(main_pin=21, undo_pin=16, next_pin=20),
            feedback=FeedbackSettings(led_pin=None),
        ),
        {21: "KEY1", 20: "KEY2", 16: "KEY3"} | dict.fromkeys((6, 19, 5, 26, 13), "joystick"),
    ),
}
