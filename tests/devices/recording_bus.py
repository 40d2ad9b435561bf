"""A bus that records what luma's real drivers send, and works out what the panel would then show."""

import errno
import threading

import numpy as np
from PIL import Image

OLED_SIZE = (128, 64)
LCD_SIZES = {"st7789-240x240": (240, 240), "st7789-320x240": (320, 240), "ili9341": (320, 240)}
SET_CONTRAST, DISPLAY_OFF, DISPLAY_ON = 0x81, 0xAE, 0xAF
SET_COLUMNS, SET_ROWS, WRITE_PIXELS = 0x2A, 0x2B, 0x2C


class RecordingBus:
    """Use as ``Panel(settings, pins, bus=lambda: bus)``."""

    def __init__(self):
        self.sent = []  # (command bytes, the data that followed)
        self.plugged_in = True
        self.failures = 0  # this many of the next data writes break off half way
        self._written = threading.Condition()

    def command(self, *command):
        if not self.plugged_in:
            raise _remote_io_error()
        with self._written:
            self.sent.append((bytes(command), bytearray()))

    def data(self, data):
        if not self.plugged_in:
            raise _remote_io_error()
        with self._written:
            if self.failures:
                self.failures -= 1
                self.sent[-1][1].extend(data[: len(data) // 2])
                raise _remote_io_error()
            self.sent[-1][1].extend(data)
            self._written.notify_all()

    def cleanup(self):
        pass

    def unplug(self):
        """The panel loses power, and with it its picture and its set-up."""
        self.plugged_in = False
        self.sent.clear()

    @property
    def data_bytes(self):
        return sum(len(data) for _, data in self.sent)

    @property
    def contrast(self):
        return [command[1] for command, _ in self.sent if command[0] == SET_CONTRAST][-1]

    @property
    def lit(self):
        """Whether an OLED is switched on."""
        switches = [command[0] for command, _ in self.sent if command[0] in (DISPLAY_OFF, DISPLAY_ON)]
        return switches[-1:] == [DISPLAY_ON]

    def picture(self, model="ssd1306"):
        """What is in the panel's memory, unrotated."""
        with self._written:
            if model in LCD_SIZES:
                return decode_lcd(self.sent, LCD_SIZES[model])
            return decode_sh1106(self.sent) if model == "sh1106" else decode_ssd1306(self.sent)

    def wait_for(self, picture, model="ssd1306", seconds=20):
        """Whether the panel's own thread comes to show this picture."""
        with self._written:
            return self._written.wait_for(lambda: self.picture(model).tobytes() == picture.tobytes(), seconds)


def _remote_io_error():
    return OSError(getattr(errno, "EREMOTEIO", errno.EIO), "Remote I/O error")


def decode_ssd1306(sent):
    memory = bytearray(1024)
    for command, data in sent:
        if command == bytes([0x21, 0, 127, 0x22, 0, 7]):
            memory[: len(data)] = data
    return _unpack_pages(memory)


def decode_sh1106(sent):
    memory = bytearray(1024)
    for command, data in sent:
        if 0xB0 <= command[0] <= 0xB7 and command[1:] == b"\x02\x10":
            start = (command[0] - 0xB0) * 128
            memory[start : start + len(data)] = data
    return _unpack_pages(memory)


def _unpack_pages(memory):
    """Eight pages of 128 bytes; each byte is eight rows, lowest bit on top."""
    pages = np.frombuffer(memory, np.uint8).reshape(8, 1, 128)
    return Image.fromarray(np.unpackbits(pages, axis=1, bitorder="little").reshape(64, 128).astype(bool))


def decode_lcd(sent, size):
    memory = np.zeros((size[1], size[0], 3), np.uint8)
    spans = {}
    for command, data in sent:
        if command[0] in (SET_COLUMNS, SET_ROWS):
            spans[command[0]] = slice(int.from_bytes(data[:2]), int.from_bytes(data[2:]) + 1)
        elif command[0] == WRITE_PIXELS:
            memory[spans[SET_ROWS], spans[SET_COLUMNS]].flat[: len(data)] = np.frombuffer(data, np.uint8)
    return Image.fromarray(memory)
