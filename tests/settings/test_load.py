import codecs
import re
import tomllib
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.settings.boards import BOARDS
from companion.settings.file import TEMPLATE, load_settings
from companion.settings.parse import BadSettings, parse_settings
from companion.settings.pins import header_pin
from companion.settings.schema import Settings
from companion.settings.values import KINDS

MANUAL = Path(__file__).parents[2] / "docs" / "settings.md"
KEYS = [(section, key) for section, values in asdict(Settings()).items() for key in values]
CLEAN = """# Zoë's table
[panel]
model = "sh1106"
i2c_address = 0x3d
[buttons]
undo_pin = 5
[feedback]
muted = true
led_pin = "none"
[play]
players = ["Zoë", "Bo"]
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "settings.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(path, tmp_path)

    return load


def test_the_data_folder_is_looked_in_unless_a_file_is_named(tmp_path):
    assert load_settings(None, tmp_path) == Settings()
    (tmp_path / "settings.toml").write_text("[camera]\nwidth = 640")
    assert load_settings(None, tmp_path).camera.width == 640
    assert load_settings(TEMPLATE, tmp_path).camera.width == 1280


def test_a_named_file_must_be_there(tmp_path):
    with pytest.raises(BadSettings, match=r"mine\.toml: No such file"):
        load_settings(tmp_path / "mine.toml", tmp_path)
    with pytest.raises(BadSettings, match="Is a directory"):
        load_settings(tmp_path, tmp_path)


def test_the_shipped_file_gives_the_defaults(tmp_path):
    assert load_settings(TEMPLATE, tmp_path) == Settings()


def test_the_schema_the_checks_the_shipped_file_and_the_manual_know_the_same_settings():
    shipped = tomllib.loads(TEMPLATE.read_text("utf-8"))
    assert {(section, key) for section in KINDS for key in KINDS[section]} == set(KEYS)
    assert {(section, key) for section in KINDS for key in shipped[section]} == set(KEYS)
    assert [key for _, key in KEYS if f"| `{key}` |" not in MANUAL.read_text("utf-8")] == []


def test_the_shipped_comments_give_the_true_pins():
    defaults = {key: value for values in asdict(Settings()).values() for key, value in values.items()}
    comments = re.findall(r'(\w+) = "auto" +# (\d+), header pin (\d+)', TEMPLATE.read_text("utf-8"))
    assert len(comments) == 6
    for key, gpio, place in comments:
        assert (int(gpio), int(place)) == (defaults[key], header_pin(defaults[key]))


def test_values_arrive(load):
    loaded = load(CLEAN)
    assert (loaded.panel.model, loaded.panel.i2c_address) == ("sh1106", 0x3D)
    assert (loaded.buttons.main_pin, loaded.buttons.undo_pin) == (17, 5)
    assert (loaded.feedback.muted, loaded.feedback.led_pin) == (True, None)
    assert loaded.play.players == ("Zoë", "Bo")


FORMS = {
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "Notepad's Unicode": codecs.BOM_UTF16_LE + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
    "Notepad's big endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "Notepad's ANSI": CLEAN.encode("cp1252"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "capitals": CLEAN.upper().replace("ZOË", "Zoë").replace("BO", "Bo"),
    "stray spaces": CLEAN.replace('"sh1106"', '" sh1106 "').replace('"Bo"', '"Bo "').replace("\n", " \n\t"),
    "no-break spaces": CLEAN.replace(" = ", "\xa0=\xa0"),
    "hyphens": CLEAN.replace("_", "-"),
    "everything quoted": CLEAN.replace("0x3d", '"0x3d"').replace("5", '"GPIO5"').replace("true", '"Yes"'),
    "names in one text": CLEAN.replace('["Zoë", "Bo"]', '"Zoe\u0308, Bo"'),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_as_people_save_them_give_the_same_settings(load, form):
    assert load(FORMS[form]) == load(CLEAN)


@pytest.mark.parametrize("name", BOARDS)
def test_naming_a_hat_in_the_shipped_file_is_enough(load, name):
    text = TEMPLATE.read_text("utf-8").replace('model = "auto"', f'model = "{name}"')
    assert load(text) == BOARDS[name].defaults


def test_a_setting_overrules_its_hat(load):
    loaded = load('[panel]\nmodel = "Display HAT Mini"\nrotate = 0\n[buttons]\nmain_pin = 24')
    assert (loaded.panel.model, loaded.panel.dc_pin, loaded.panel.rotate) == ("st7789-320x240", 9, 0)
    assert (loaded.buttons.main_pin, loaded.buttons.undo_pin) == (24, 6)


def test_an_oled_leaves_the_pins_of_an_lcd_free(load):
    assert load("[buttons]\nmain_pin = 25").buttons.main_pin == 25


def test_a_camera_path_keeps_its_case_and_a_port_gets_a_host(load):
    loaded = load('camera.source = "/dev/v4l/by-id/usb-Cam"\nweb.address = 9000')
    assert (loaded.camera.source, loaded.web.address) == ("/dev/v4l/by-id/usb-Cam", "127.0.0.1:9000")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[camra]", "no section 'camra': did you mean [camera]?"),
        ("[camera]\nwidht = 640", "no setting 'widht': did you mean width?"),
        ("[camera]\nmuted = true", "it belongs under [feedback]"),
        ("[camera]\nzzz = 1", "it has source, width"),
        ("main_pin = 4", "it belongs under [buttons]"),
        ('camera = "pi"', "write [camera]"),
        ('panel.model = "ssd1360"', 'did you mean "ssd1306"?'),
        ('panel.model = "waveshare"', 'did you mean "waveshare-1.3"?'),
        ("panel.spi_mhz = 60", "the nearest is 52"),
        ("camera.width = true", "camera.width is true, but must be a whole number"),
        ("camera.width = 640.5", "whole number"),
        ("buttons.hold_seconds = nan", "from 0.3 to 5"),
        ("buttons.main_pin = 37", "header pin 37 is GPIO 26"),
        ('panel.dc_pin = "none"', "must be a GPIO number"),
        ('web.address = "0.0.0.0:99999"', "host and port"),
        ('play.players = ["Bo", "bo"]', "two players are called bo"),
        ("camera.roll_area = [[0, 0], [640, 0], [0, 480]]", "from 0 to 1"),
        ("camera.roll_area = [[0, 0], [1, 1], [1, 0], [0, 1]]", "in order around the edge"),
        ("buttons.undo_pin = 17", "GPIO 17 (header pin 11) is used by both buttons.main_pin (by default)"),
        ("buttons.main_pin = 3", "the panel's SCL and buttons.main_pin:"),
        ('panel.model = "ili9341"\nfeedback.led_pin = 25', "panel.dc_pin (by default) and feedback.led_pin"),
        ('panel.model = "ili9341"\nbuttons.next_pin = 7', "the panel's CE1"),
        ('panel.model = "waveshare-1.3"\nfeedback.buzzer_pin = 13', "the board's joystick"),
        ("version = 2\n[future]", "newer Dice Companion"),
        ('version = "one"', "version must be 1"),
        ("[web]\n[WEB]", "'web' is in the file twice"),
        ("[camera]\nwidth = 640\nwidth = 800", "line 3, 'width = 800': this is in the file twice"),
        ("[panel]\nmodel = sh1106", "line 2, 'model = sh1106': put text in \"quotes\""),
        ("[panel]\nmodel = “sh1106”", "straight quotes"),
        ("[buttons]\nhold_seconds = 0,8", "decimal point"),
        ('camera.source = "C:\\Users\\dice.mp4"', "single quotes"),
        ("[panel]\nmodel: sh1106", "write = between"),
        ('[panel]\nmodel = "sh1106" ; mine', "begin a comment with #"),
        ("[buttons]\nmain pin = 4", "write _ between"),
        ("[buttons]\nmain_pin =", 'give it a value, or "auto"'),
        ("[buttons]\nmain_pin = 04", "leave out the 0"),
        ("```toml\n[panel]", "neither a [section]"),
        ("{\\rtf1\\ansi [panel]}", "save it as plain text"),
        ("panel.i2c_address = 0x78", "a board marked 0x78 is at 0x3c"),
        ('play.players = ["Ann",', "cut short"),
        (CLEAN.encode("utf-16")[:-1], "cut short"),
        (bytes(512), "not text"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("#" * 100_000, "at most 64 KB", id="large"),
    ],
)
def test_a_mistake_is_named_in_one_line(load, content, message):
    with pytest.raises(BadSettings, match=r"settings\.toml: .*\Z") as caught:
        load(content)
    assert message in str(caught.value)


SCALARS = st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.dates()


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(KEYS), st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=4), max_leaves=8))
def test_any_value_is_taken_or_refused_by_name(place, value):
    section, key = place
    try:
        parse_settings({section: {key: value}})
    except BadSettings as error:
        assert f"{section}.{key}" in str(error)
