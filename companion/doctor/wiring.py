"""The checks of what is wired to the header."""

from companion.doctor.report import Report
from companion.doctor.result import Result, Status
from companion.settings.pins import SPI_MODELS, name_pin, uses
from companion.settings.schema import PanelSettings, Settings

_OWN = "the panel's "
_NO_HEADER = "this computer has no GPIO pins"
_FREE_THE_PIN = "Stop any other program that uses the pin, or choose another pin in the settings."


def _panel_cure(settings: Settings) -> str:
    wires = [
        f"{use.user.removeprefix(_OWN)} on {name_pin(use.pin)}"
        for use in uses(settings)
        if "panel" in use.user
    ]
    return f"Check model under [panel] in the settings, then {', '.join(['its power', *wires])}."


def check_panel(settings: Settings, report: Report) -> Result:
    panel = settings.panel
    if report.panel_problem:
        return Result("panel", Status.FAIL, report.panel_problem, _panel_cure(settings))
    if report.panel_works:
        return Result("panel", Status.OK, _describe(panel))
    if panel.model == "none":
        return Result("panel", Status.SKIP, "switched off")
    if panel.model == "auto" and not report.has_pins:
        return Result("panel", Status.SKIP, "none is fitted, so the terminal is the screen")
    found = f"no OLED answers at {panel.i2c_address:#x}" if panel.model == "auto" else "it shows nothing"
    return Result(
        "panel", Status.FAIL, f'{found} (set model = "none" if there is no panel)', _panel_cure(settings)
    )


def _describe(panel: PanelSettings) -> str:
    if panel.model in SPI_MODELS:
        return f"pictures are sent to the {panel.model}; an LCD cannot answer, so look at it"
    advice = "" if panel.model == "sh1106" else '; if it shows noise, set model = "sh1106"'
    return f"an OLED answers at {panel.i2c_address:#x}{advice}"


def check_button(settings: Settings, report: Report, pressed: bool | None = None) -> Result:
    """``pressed`` says whether a press came when one was asked for."""
    pin = settings.buttons.main_pin
    if report.button_problem:
        return Result("button", Status.FAIL, report.button_problem, _FREE_THE_PIN)
    if pin is None or not report.has_pins:
        return Result("button", Status.SKIP, "switched off" if pin is None else _NO_HEADER)
    if pressed is None:
        return Result(
            "button", Status.OK, f"listening on {name_pin(pin)}; run this in a terminal to try a press"
        )
    if pressed:
        return Result("button", Status.OK, "the press arrived")
    cure = (
        f"If you pressed it, check that it joins {name_pin(pin)} to ground only while it is down. "
        "On a four-legged button, use diagonally opposite legs."
    )
    return Result("button", Status.WARN, "no press arrived", cure)


def check_feedback(settings: Settings, report: Report) -> Result:
    if report.feedback_problem:
        return Result("LED, buzzer", Status.WARN, report.feedback_problem, _FREE_THE_PIN)
    parts = {"LED": settings.feedback.led_pin, "buzzer": settings.feedback.buzzer_pin}
    fitted = [f"{part} on {name_pin(pin)}" for part, pin in parts.items() if pin is not None]
    if not fitted or not report.has_pins:
        return Result("LED, buzzer", Status.SKIP, _NO_HEADER if fitted else "switched off")
    return Result("LED, buzzer", Status.OK, "driving the " + " and the ".join(fitted))
