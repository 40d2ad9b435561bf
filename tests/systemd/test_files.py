"""Quick checks of the units and scripts. systemd/test-in-debian.sh runs them for real."""

import re
import shlex
import sys
import tarfile
from pathlib import Path

import pytest

from companion.devices.power import REQUEST_VARIABLE
from tests.programs import run_program

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "systemd"
UNITS = sorted(FOLDER.glob("dice-companion*"))
PROGRAM = "/opt/dice-companion/current/bin/companion"


def values(key, unit="dice-companion.service"):
    return re.findall(rf"^{key}=(.*)$", (FOLDER / unit).read_text(), re.M)


def verify(folder, change=lambda text: text):
    for unit in UNITS:
        # verify insists that the program exists.
        (folder / unit.name).write_text(change(unit.read_text().replace(PROGRAM, sys.executable)))
    units = [folder / unit.name for unit in UNITS]
    return run_program("systemd-analyze", "verify", "--man=no", "--recursive-errors=no", *units)


def test_systemd_accepts_the_units(tmp_path):
    result = verify(tmp_path)
    assert result.returncode == 0, result.stderr


def test_systemd_would_notice_a_misspelt_key(tmp_path):
    assert verify(tmp_path, lambda text: text.replace("WatchdogSec", "WatchdogSek")).returncode != 0


def test_shellcheck_accepts_the_scripts():
    scripts = [*FOLDER.rglob("*.sh"), *(ROOT / "tests").rglob("*.sh")]
    result = run_program("shellcheck", "-x", FOLDER / "companion", *scripts, cwd=ROOT)
    assert result.returncode == 0, result.stdout


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a clone")
def test_the_manuals_archive_brings_what_the_installer_needs_and_no_environment(tmp_path):
    [command] = re.findall(r"git (archive .*)", (ROOT / "docs/install.md").read_text("utf-8"))
    arguments = shlex.split(command.replace("--output=", f"--output={tmp_path.as_posix()}/"))
    # Git for Windows would otherwise give the scripts line ends that the Pi cannot run.
    assert run_program("git", "-c", "core.autocrlf=true", *arguments, cwd=ROOT).returncode == 0
    with tarfile.open(tmp_path / "dice-companion.tar.gz") as archive:
        top = {name.split("/")[1] for name in archive.getnames() if "/" in name}
        installer = archive.getmember("dice-companion/systemd/install.sh")
        assert (installer.mode & 0o100, b"\r" in archive.extractfile(installer).read()) == (0o100, False)
    assert top >= {"pyproject.toml", "README.md", "companion", "docs", "hardware"}
    assert not top & {".venv", ".git"}


@pytest.mark.parametrize(
    "key", ["PrivateDevices", "DevicePolicy", "DeviceAllow", "ProtectClock", "ProcSubset"]
)
def test_no_hardening_hides_the_devices(key):
    assert values(key) == []


def test_the_shutdown_request_is_left_where_it_is_watched_for():
    [watched] = values("PathExists", "dice-companion-shutdown.path")
    assert f"{REQUEST_VARIABLE}={watched}" in values("Environment")
    assert Path(watched).parent == Path("/run", *values("RuntimeDirectory"))


@pytest.mark.parametrize(
    ("command", "runs"),
    [
        ("doctor --json", r"sudo -u dice-companion env .* doctor --json"),
        ("doctor --data x", r"companion \[\] doctor --data x"),
        ("history 3", r"companion \[/var/lib/dice-companion\] history 3"),
        ("play", r"companion \[\] play"),
    ],
)
def test_the_installed_command_finds_the_services_games_but_never_plays_in_them(command, runs, tmp_path):
    for name, says in {"sudo": "sudo", "program": "companion [$STATE_DIRECTORY]"}.items():
        (tmp_path / name).write_text(f'#!/bin/sh\necho "{says} $*"')
        (tmp_path / name).chmod(0o755)
    script = (FOLDER / "companion").read_text().replace(PROGRAM, str(tmp_path / "program"))
    result = run_program("/bin/sh", "-c", script, "companion", *command.split(), env={"PATH": str(tmp_path)})
    assert re.fullmatch(runs, result.stdout.strip())
