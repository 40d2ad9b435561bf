"""Every setting, with the default that fits the reference build. Pin numbers are BCM (GPIO) numbers."""

from dataclasses import dataclass, field

Polygon = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class CameraSettings:
    source: str = "auto"
    width: int = 1280
    frames_per_second: int = 10
    mains_hz: int = 50
    focus_cm: float = 0.0  # 0 asks for autofocus
    roll_area: Polygon = ()  # (x, y) corners as shares of the frame; empty is the whole frame


@dataclass(frozen=True)
class PanelSettings:
    """Once loaded, `model` names a driver: a board's name is replaced by its driver and its pins."""

    model: str = "auto"  # auto, none, ssd1306, sh1106, st7789-240x240, st7789-320x240 or ili9341
    rotate: int = 0  # degrees clockwise
    i2c_port: int = 1
    i2c_address: int = 0x3C
    spi_port: int = 0
    spi_device: int = 0
    spi_mhz: int = 32
    dc_pin: int = 25
    reset_pin: int | None = 24
    light_pin: int | None = 18
    light_active_low: bool = False
    dim_after_seconds: float = 120.0  # 0 never dims


@dataclass(frozen=True)
class ButtonSettings:
    main_pin: int | None = 17
    undo_pin: int | None = None
    next_pin: int | None = None
    hold_seconds: float = 0.8
    gpio_chip: int | None = None  # None finds the chip that serves the 40-pin header


@dataclass(frozen=True)
class FeedbackSettings:
    led_pin: int | None = 27
    led_active_low: bool = False  # lit while the pin is low, as on the Display HAT Mini
    buzzer_pin: int | None = 12
    buzzer: str = "passive"  # or "active"
    muted: bool = False


@dataclass(frozen=True)
class WebSettings:
    address: str = "127.0.0.1:8030"  # or "off"


@dataclass(frozen=True)
class PlaySettings:
    players: tuple[str, ...] = ()  # names offered in the menu
    coach: bool = False
    hands_free: bool = False


@dataclass(frozen=True)
class Settings:
    camera: CameraSettings = field(default_factory=CameraSettings)
    panel: PanelSettings = field(default_factory=PanelSettings)
    buttons: ButtonSettings = field(default_factory=ButtonSettings)
    feedback: FeedbackSettings = field(default_factory=FeedbackSettings)
    web: WebSettings = field(default_factory=WebSettings)
    play: PlaySettings = field(default_factory=PlaySettings)
