"""The real program in the unit's environment, with mock pins and a socket in systemd's place."""

import json
import os
import socket
import subprocess
import sys

from companion.doctor import link

PATIENCE = 120  # seconds


def test_it_reports_to_systemd_answers_the_doctor_plays_and_stops_cleanly(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("s")  # a socket's path must be short
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(folder))
    (folder / "settings.toml").write_text('camera.source = "none"\npanel.model = "none"\nweb.address = "off"')
    environment = os.environ | {
        "NOTIFY_SOCKET": str(folder / "notify"),
        "WATCHDOG_USEC": "4000000",
        "GPIOZERO_PIN_FACTORY": "mock",
        "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin",
    }
    command = [sys.executable, "-m", "companion", "play", "thirty", "--json", "--data", folder]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(environment["NOTIFY_SOCKET"])
        systemd.settimeout(PATIENCE)
        with subprocess.Popen(command, env=environment, text=True, **pipes) as game:
            try:
                assert systemd.recv(99) == b"READY=1"
                report = link.ask(folder, PATIENCE)
                assert (report.has_pins, report.button_problem, report.feedback_problem) == (True, "", "")

                # A service's input ends at once, and its game goes on.
                game.stdin.write("nonsense\nthrow 6 6 5 2 3 4\ntap\n")
                game.stdin.close()
                assert any(json.loads(line)["phase"] == "choice" for line in game.stdout)
                assert [systemd.recv(99) for _ in range(2)] == [b"WATCHDOG=1"] * 2

                game.terminate()
                assert game.wait(PATIENCE) == 0
                assert game.stderr.read().startswith("companion: 'nonsense' is not a word")
            finally:
                game.kill()
