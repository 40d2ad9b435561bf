"""The guest under QEMU: its power, its buttons, a shell in it, and what it sends to its pins and panel."""

import base64
import io
import select
import socket
import subprocess
import tarfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from tests.devices.recording_bus import RecordingBus

PATIENCE = 300  # seconds, not counting those in which other programs kept the guest off the processor
DATA = "/var/lib/dice-companion"
I2C_DATA = 0x40  # the first byte of a message to an OLED that carries pixels
KERNEL_OPTIONS = (
    "root=/dev/vda ro console=ttyS0 quiet net.ifnames=0 no_timer_check"
    # The rest shorten the boot.
    " mitigations=off cryptomgr.notests init_on_alloc=0 audit=0 lsm=capability"
    " initcall_blacklist=tracer_init_tracefs,init_kprobe_trace,i8042_init"
)


class Pi:
    """It runs inside a ``with`` block, at whose end its power is cut. The card keeps what was written."""

    def __init__(self, work, card, wifi=False):
        self.work, self.folder = work, work / "trial"
        self.card = self.folder / f"{card}.qcow2"
        self.console = self.card.with_suffix(".log")
        self.options = KERNEL_OPTIONS
        if not wifi:
            self.options += " systemd.mask=NetworkManager.service systemd.mask=wpa_supplicant.service"
            self.options += " systemd.mask=dice-companion-hotspot.timer"
        self.oled, self.lcd = RecordingBus(), RecordingBus()
        self._levels = defaultdict(list)
        self._unread = b""

    def with_new_card(self):
        image = ("-b", self.work / "card.img", "-F", "raw")
        subprocess.run(["qemu-img", "create", "-q", "-f", "qcow2", *image, self.card], check=True)
        return self

    def __enter__(self):
        root, wires = self.work / "amd64", self.card.with_suffix(".wires")
        wires.write_bytes(b"")
        ours, theirs = socket.socketpair()
        options = {
            "-accel": "tcg",
            # Its clock counts instructions, so a busy host cannot make a tap a hold or set off the watchdog.
            "-icount": "shift=0",
            "-cpu": "Nehalem",  # newer vector instructions are slower to emulate than to do without
            "-m": "512",
            "-display": "none",
            "-kernel": root / "boot/vmlinux",
            "-initrd": root / "boot/initrd",
            "-append": self.options,
            "-drive": f"file={self.card},if=virtio",
            "-serial": f"file:{self.console}",
            "-debugcon": f"file:{wires}",
            "-chardev": f"socket,id=agent,fd={theirs.fileno()}",
        }
        devices = ("virtio-rng", "virtio-serial", "virtserialport,chardev=agent,name=agent")
        command = ["qemu-system-x86_64", "-nodefaults", "-no-reboot"]  # so it has no network card either
        command += [part for pair in options.items() for part in pair]
        command += [part for device in devices for part in ("-device", device)]
        with theirs:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()])
        self._socket, self._agent = ours, ours.makefile("rb")
        self._wires = wires.open("rb")
        return self

    def __exit__(self, kind, *_):
        try:
            if kind is AssertionError and self.process.poll() is None:
                self.picture().save(self.folder / f"{self.card.stem}-failure.png")
                print(self.run("journalctl --boot --lines 40 --no-pager"))
        finally:
            self.cut_power()
            for opened in (self._agent, self._socket, self._wires):
                opened.close()

    def cut_power(self):
        self.process.kill()
        self.process.wait()

    def wait_for(self, what, look, pause=0.2):
        give_up = self._clock() + PATIENCE
        while not (found := look()):
            assert self.process.poll() is None or look(), f"the guest went off: see {self.console}"
            assert self._clock() < give_up, f"waited in vain for {what}"
            time.sleep(pause)
        return found

    def _clock(self):
        queued = 0
        for thread in Path(f"/proc/{self.process.pid}/task").glob("*/schedstat"):
            with suppress(OSError):
                queued = max(queued, int(thread.read_text().split()[1]))
        return time.monotonic() - queued / 1e9

    def send(self, command):
        self._socket.sendall(base64.b64encode(command.encode()) + b"\n")

    def run(self, command):
        self.send(command)
        self.wait_for(command, lambda: select.select([self._socket], [], [], 1)[0], pause=0)
        answer = self._agent.readline()
        assert answer, f"the guest went off: see {self.console}"
        status, _, output = answer.partition(b" ")
        text = base64.b64decode(output).decode(errors="replace")
        assert status == b"0", f"{command}\n{text}"
        return text.strip()

    def wait_for_game(self):
        """It must start by itself, and at the first try."""
        self.run("until systemctl is-active --quiet dice-companion; do sleep 2; done")
        assert self.run("systemctl show -P NRestarts dice-companion") == "0"

    def use_settings(self, text):
        self.run(f"cat >{DATA}/settings.toml <<'END'\n{text}\nEND\nsync; systemctl restart dice-companion")

    def press(self, pin, milliseconds, wait=True):
        """The finger then rests, or the next press would be taken for a bounce of this one."""
        command = f"echo {pin} {milliseconds} >/sys/module/board/parameters/press; sleep 0.2"
        (self.run if wait else self.send)(command)

    def copy_games(self, folder):
        packed = base64.b64decode(self.run(f"cd {DATA}; tar -c games.sqlite3* | base64"))
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(folder, filter="data")

    def picture(self, model="ssd1306"):
        self._listen()
        return (self.oled if model == "ssd1306" else self.lcd).picture(model)

    def levels(self, pin):
        """All that the output has been set to."""
        self._listen()
        return self._levels[pin]

    def is_high(self, pin):
        return self.levels(pin)[-1:] == [1]

    def wait_for_write(self):
        last = self.card.stat().st_mtime_ns
        self.wait_for("a write to the card", lambda: self.card.stat().st_mtime_ns != last, pause=0.003)

    def _listen(self):
        """The records are those of guest/board.c."""
        stream, start = self._unread + self._wires.read(), 0
        while (end := start + 3 + int.from_bytes(stream[start + 1 : start + 3], "little")) <= len(stream):
            letter, sent, start = chr(stream[start]), stream[start + 3 : end], end
            if letter == "G":
                self._levels[sent[0]].append(sent[1])
            elif letter == "I":
                self.oled.data(sent[1:]) if sent[0] == I2C_DATA else self.oled.command(*sent[1:])
            else:
                self.lcd.data(sent) if letter == "D" else self.lcd.command(*sent)
        self._unread = stream[start:]
