import json
from pathlib import Path

import pytest

from companion.cli.main import main

SYMBOLS = str(Path(__file__).parents[1] / "fixtures/pictures/symbols.jpg")

pytestmark = pytest.mark.parametrize("command", ["read", "watch"])


@pytest.mark.parametrize(
    ("options", "faces", "successes"),
    [
        ("", [2, 3, 4, 5, None, None], "absent"),
        ("--at-least 4", [2, 3, 4, 5, None, None], 2),
        ("--at-least 6", [2, 3, 4, 5, None, None], 0),
        ("--at-least 4 --symbol 6", [2, 3, 4, 5, 6, 6], 4),
        ("--at-least 2 --symbol 1", [1, 1, 2, 3, 4, 5], 4),
        ("--symbol 1", [1, 1, 2, 3, 4, 5], "absent"),
    ],
)
def test_json(command, options, faces, successes, capsys):
    assert main([command, SYMBOLS, "--json", *options.split()]) == 0
    line = json.loads(capsys.readouterr().out)
    assert (line["faces"], line.get("successes", "absent")) == (faces, successes)
    if command == "read":
        assert {die["face"] for die in line["dice"]} == set(faces)


def test_text_says_that_symbols_were_not_counted(command, capsys):
    main([command, SYMBOLS, "--at-least", "4"])
    assert "2 of 6 on 4+ (give --symbol to count symbols)" in capsys.readouterr().out


@pytest.mark.parametrize("option", ["--at-least=0", "--at-least=7", "--at-least=4+", "--symbol=3"])
def test_a_number_that_no_die_allows_is_a_wrong_command_line(command, option, capsys):
    with pytest.raises(SystemExit, match="2"):
        main([command, SYMBOLS, option])
    assert option.partition("=")[0] in capsys.readouterr().err
