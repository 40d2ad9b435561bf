import json
import re
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from companion.cli.main import COMMANDS, main, parser_for

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")


def exits(capsys, *argv):
    with pytest.raises(SystemExit) as ended:
        main(argv)
    return ended.value.code, *capsys.readouterr()


@pytest.mark.parametrize("argv", [(), ("--help",), ("help",)])
def test_the_overview_lists_every_command(capsys, argv):
    status, out, _ = exits(capsys, *argv)
    assert status == 0
    assert re.findall(r"^  (\w+)  ", out, re.M) == list(COMMANDS)


def test_the_version(capsys):
    assert exits(capsys, "--version") == (0, f"{version('dice-companion')}\n", "")


@pytest.mark.parametrize("name", COMMANDS)
def test_help_explains_every_argument_and_its_examples_parse(capsys, name):
    parser = parser_for(name)
    assert [action.dest for action in parser._actions if not action.help and not action.choices] == []
    examples = re.findall(rf"^  companion {name} (.*)$", exits(capsys, name, "--help")[1], re.M)
    assert examples
    for example in examples:
        parser.parse_args(shlex.split(example))


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_has_exactly_the_options_that_there_are(name):
    section = re.search(rf"^## `{name}`\n(.*?)(?=^## |\Z)", MANUAL, re.M | re.S)[1]
    options = set(re.findall(r"--[a-z][a-z-]*", parser_for(name).format_usage()))
    assert set(re.findall(r"--[a-z][a-z-]*", section)) == options


@pytest.mark.parametrize(
    ("argv", "says"),
    [
        (["pley"], "did you mean play?"),
        (["--json", "play"], "begin with one of play"),
        (["play", "chess"], "thirty, scouting"),
        (["stats", "--new\nline"], "see companion stats --help"),
    ],
)
def test_a_wrong_command_line_gets_one_line(capsys, argv, says):
    status, out, err = exits(capsys, *argv)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert says in err.replace("'", "")


def test_options_may_stand_between_other_arguments(capsys):
    assert main(["bench", "odds", "--json", "nothing"]) == 1
    assert "no part 'nothing'" in capsys.readouterr().err


def test_a_file_name_cannot_break_the_line_or_steer_the_terminal(capsys, tmp_path):
    assert main(["play", "--config", str(tmp_path / "a\nb\x1b[2J"), "--data", str(tmp_path)]) == 1
    assert capsys.readouterr().err.endswith("a\\nb\\x1b[2J: No such file or directory\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_output_to_a_full_disk_is_an_error_without_a_traceback(tmp_path):
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "companion", "stats", "--data", tmp_path]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "No space left" in result.stderr


def test_the_manuals_example_prints_what_it_says(capsys, tmp_path):
    lines, command, printed = re.search(
        r"\$ printf '(.*)' \| companion (.*) \| tail -1\n(.*)", MANUAL
    ).groups()
    (tmp_path / "script").write_text(lines.replace("\\n", "\n"))
    assert main([*command.split(), "--script", str(tmp_path / "script"), "--data", str(tmp_path)]) == 0
    state, shown = json.loads(capsys.readouterr().out.splitlines()[-1]), json.loads(printed)
    assert {key: state[key] for key in shown} == shown
