"""What is still used of a settings file with a mistake."""

from dataclasses import replace

import pytest

from companion.settings.file import TEMPLATE, load_settings
from companion.settings.parse import BadSettings
from companion.settings.salvage import salvage_settings

GOOD = (
    TEMPLATE.read_text("utf-8")
    .replace('model = "auto"', 'model = "display-hat-mini"')
    .replace("roll_area = []", "roll_area = [\n[0, 0],\n[1, 0],\n[1, 1],\n]")
    .replace('address = "127.0.0.1', 'address = "0.0.0.0')
)


def salvaged(folder, text):
    path = folder / "settings.toml"
    path.write_bytes(text.encode())
    with pytest.raises(BadSettings):
        load_settings(path, folder)
    return salvage_settings(path)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('"display-hat-mini"\n', "display-hat-mini\n"),
        ('"display-hat-mini"\n', "“display-hat-mini”\n"),
        ('"display-hat-mini"\n', '"displayhat-mini"\n'),
        ("model =", "modle ="),
        ("model =", "model:"),
        ("[panel]", "[pannel"),
        ("[panel]", ""),
        ("width = 1280", "width = 12"),
        ("hold_seconds = 0.8", "hold_seconds = 0,8"),
        ("players = []", 'players = ["Ann"'),
        ("version = 1", "version = 9"),
        ('led_pin = "auto"', "led_pin = 13"),
    ],
)
def test_one_slip_costs_only_the_led_and_the_buzzer(tmp_path, right, wrong):
    (tmp_path / "settings.toml").write_bytes(GOOD.encode())
    meant = load_settings(None, tmp_path)
    quiet = replace(meant, feedback=replace(meant.feedback, led_pin=None, buzzer_pin=None))
    assert salvaged(tmp_path, GOOD.replace(right, wrong)) == quiet


def test_a_button_on_the_panels_pin_gives_way(tmp_path):
    settings = salvaged(tmp_path, GOOD.replace('main_pin = "auto"', "main_pin = 9"))
    assert (settings.panel.model, settings.buttons.main_pin) == ("st7789-320x240", None)


@pytest.mark.parametrize(
    "text",
    [
        "\0\0\0",
        "= = =",
        "players = " + "[" * 5000,
        '[panel]\nmodel = "ili9341"\ndc_pin = 18',
        "address = 0.0.0",
    ],
    ids=["no text", "no setting", "nested", "clash in the panel", "address"],
)
def test_the_worst_file_leaves_the_oled_and_opens_the_page_to_nobody_new(tmp_path, text):
    settings = salvaged(tmp_path, text)
    assert (settings.panel.model, settings.web.address) == ("auto", "127.0.0.1:8030")
