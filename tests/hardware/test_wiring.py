import re
import tomllib

import pytest
from gpiozero.pins.mock import MockFactory

from companion.settings.parse import parse_settings
from companion.settings.pins import HEADER, uses
from companion.settings.schema import Settings
from hardware.diagrams import FOLDER, builds, draw, picture_path

LCD_SETTINGS = re.search(r"```toml\n(.*?)```", (FOLDER / "wiring.md").read_text("utf-8"), re.S)[1]
SETTINGS = {"OLED build": Settings(), "LCD build": parse_settings(tomllib.loads(LCD_SETTINGS))}
USERS = {
    "OLED SDA": "the panel's SDA",
    "OLED SCL": "the panel's SCL",
    "LCD DIN": "the panel's MOSI",
    "LCD CLK": "the panel's SCLK",
    "LCD CS": "the panel's CE0",
    "LCD DC": "panel.dc_pin",
    "LCD RST": "panel.reset_pin",
    "LCD BL": "panel.light_pin",
    "Button one": "buttons.main_pin",
    "Undo button one": "buttons.undo_pin",
    "Next button one": "buttons.next_pin",
    "LED long": "feedback.led_pin",
    "Buzzer +,": "feedback.buzzer_pin",
}


def test_our_header_is_gpiozeros():
    pins = MockFactory().board_info.headers["J8"].pins
    assert [pins[place].name.removeprefix("GPIO") for place in range(1, 41)] == list(map(str, HEADER))


@pytest.mark.parametrize("build", SETTINGS)
def test_the_wires_go_where_the_settings_expect_them(build):
    signals = [wire for wire in builds()[build] if wire.carries.isdigit()]
    wired = {USERS[f"{wire.part} {wire.lead.split()[0]}"]: HEADER[wire.place - 1] for wire in signals}
    assert wired == {use.user: use.pin for use in uses(SETTINGS[build]) if use.user != "the panel's CE1"}


@pytest.mark.parametrize("build", SETTINGS)
def test_each_wire_has_a_pin_of_its_own_and_each_part_a_ground(build):
    wires = builds()[build]
    assert [wire.carries for wire in wires] == [str(HEADER[wire.place - 1]) for wire in wires]
    assert len({wire.place for wire in wires}) == len(wires)
    assert {wire.part for wire in wires if wire.carries == "GND"} == {wire.part for wire in wires}


@pytest.mark.parametrize("build", SETTINGS)
def test_the_diagram_shows_the_table(build):
    assert picture_path(build).read_text("utf-8") == draw(build, builds()[build])


def test_the_parts_lists_add_up():
    lists = re.findall(r"(.*?)\*\*\$(\d+)\*\*", (FOLDER / "README.md").read_text("utf-8"), re.S)
    assert len(lists) == 2
    for parts, total in lists:
        assert sum(map(int, re.findall(r"\| \$(\d+) \|", parts))) == int(total)
