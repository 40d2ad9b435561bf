import json

import pytest
from pytest import approx

from companion.cli.main import main


def odds(capsys, words):
    assert main(["odds", *words.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_openings(capsys):
    assert odds(capsys, "thirty --scores 0,0") == {"win": [0.51012, 0.48988], "exact": True}
    assert odds(capsys, "scouting --advance 00000/00000") == {"win": [0.58309, 0.41691], "exact": True}


def test_the_roller_comes_first(capsys):
    assert odds(capsys, "thirty --scores 0,30")["win"][0] > 0.9
    assert odds(capsys, "scouting --advance 00000/33220")["win"][0] < 0.1


def test_a_position_can_be_typed_as_the_history_prints_it(capsys):
    main(["odds", "Scouting", "--advance", "0 1 2 0 0 / 1, 0, 0, 3, 0", "--json"])
    assert json.loads(capsys.readouterr().out) == odds(capsys, "scouting --advance 01200/10030")


def test_an_estimate_never_reads_as_a_certainty(capsys):
    main(["odds", "scouting", "--advance", "99555/00000", "--rule", "rows=6"])
    assert capsys.readouterr().out.split()[:4] == ["roller", "~99%", "opponent", "~1%"]


def test_a_limit_counts_from_the_end(capsys):
    assert odds(capsys, "thirty --scores 170,175 --rule limit=200") == odds(capsys, "thirty --scores 0,5")


@pytest.mark.parametrize(
    "words",
    [
        "thirty --scores 3,12,7",
        "thirty --scores 3,44,7,9 --rule play_on=true",
        "scouting --advance 01200/10030 --rule triples=true",
        "scouting --advance 0,1,10,0,0/1,0,0,3,0 --rule rows=6",
    ],
)
def test_estimates_say_so(capsys, words):
    answer = odds(capsys, words)
    assert answer["exact"] is False and sum(answer["win"]) == approx(1, abs=1e-4)
    main(["odds", *words.split()])
    assert "An estimate" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("thirty --scores 0,31", "score 2 is 31"),
        ("thirty --scores -1,0", "score 1 is '-1'"),
        ("thirty --scores 0,²", "score 2 is '²'"),
        ("thirty --scores 0,,4", "score 2 is ''"),
        ("thirty --scores 7", "two or more players"),
        ("thirty --scores 30,0,0 --rule play_on=true", "score 1 is 30"),
        ("thirty --scores 0,30 --rule play_on=true", "score 2 is 30"),
        ("thirty --rule limit=4", "from 5 to 200"),
        ("thirty --rule limit", "NAME=VALUE"),
        ("thirty --advance 00000/00000", "takes --scores"),
        ("scouting --scores 0,0", "takes --advance"),
        ("scouting --advance 00300/00200", "column 3 cannot"),
        ("scouting --advance 00005/00000", "column 5 cannot"),
        ("scouting --advance 00000/0x000", "column 2 of the opponent"),
        ("scouting --advance 0000/00000", "5 columns"),
        ("scouting --advance 00000", "both sides"),
        ("scouting --advance 00000/30340", "columns 1, 3, 4"),
        ("scouting --advance 03000/00000 --rule rows=2", "column 2 cannot"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_fault(capsys, words, fault):
    assert main(["odds", *words.split(), "--json"]) == 1
    out, err = capsys.readouterr()
    assert not out and fault in err and err.count("\n") == 1
