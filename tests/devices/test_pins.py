import sys
from types import SimpleNamespace

import pytest

from companion.devices import pins as module
from companion.devices.pins import Pins
from companion.errors import CompanionError


@pytest.fixture
def board(tmp_path, monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(module, "BOARD_MODEL", tmp_path / "model")
    monkeypatch.setattr(module, "CHIP_NODES", tmp_path)
    return tmp_path


@pytest.fixture
def pi5(board, monkeypatch):
    """With its header on chip 11, and a chip that may not be opened."""
    labels = {0: "gpio-brcmstb@107d508500", 2: None, 11: "pinctrl-rp1"}
    (board / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    for number in labels:
        (board / f"gpiochip{number}").touch()

    def open_chip(number):
        if labels.get(number) is None:
            raise RuntimeError("can not open gpiochip")
        return number

    lgpio = SimpleNamespace(
        error=RuntimeError,
        gpiochip_open=open_chip,
        gpio_get_chip_info=lambda chip: [0, 54, f"gpiochip{chip}", labels[chip]],
        gpiochip_close=lambda chip: None,
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    factory = SimpleNamespace(LGPIOFactory=lambda chip: SimpleNamespace(chip=open_chip(chip)))
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", factory)


def test_a_laptop_has_no_pins_and_needs_no_library(board, monkeypatch):
    monkeypatch.setitem(sys.modules, "gpiozero", None)
    assert (Pins().present, Pins().claim("Button", 17)) == (False, None)


def test_the_headers_chip_is_found_by_its_label_unless_one_is_set(pi5):
    assert (Pins().factory().chip, Pins(chip=0).factory().chip) == (11, 0)


def test_a_chip_that_will_not_open_is_explained(pi5):
    assert Pins(chip=2).present
    with pytest.raises(CompanionError, match=r"can not open gpiochip.*check gpio_chip"):
        Pins(chip=2).claim("Button", 17)


def test_a_missing_library_is_named(pi5, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(CompanionError, match="python3-lgpio"):
        Pins().claim("Button", 17)
