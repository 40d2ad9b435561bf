import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest

from companion.cli.main import main
from companion.games.corrections import fix_die, propose
from companion.games.log import Source, Undo
from companion.games.moves import Keep, Roll
from companion.games.thirty import Total
from companion.store import history
from companion.store.export import as_text
from companion.store.fairness import FairnessVerdict, chance_of, fairness
from companion.store.sheet import score_sheet
from companion.store.stats import statistics
from companion.store.store import Store
from tests.store.games import WORKED_TURN, every_kind_of_entry, play, saved, seen, thirty, won_by


@pytest.fixture
def run(tmp_path, capsys):
    with Store.open(tmp_path) as store:
        for log in every_kind_of_entry():
            saved(store, log)

    def run(*arguments, status=0):
        assert main([*map(str, arguments), "--data", str(tmp_path)]) == status
        out, err = capsys.readouterr()
        return err if status else out

    return run


def test_history_lists_newest_first(run):
    _, scouting, thirty = run("history").splitlines()
    assert "unfinished, turn 4" in scouting
    assert thirty.endswith("Ann won; biggest loser Bö  Ann 0, Bö 11, Cy 3")
    assert "older games" in run("history", "--limit", 1)
    assert [json.loads(line)["id"] for line in run("history", "--json", "--limit", 0).splitlines()] == [2, 1]


def test_history_shows_a_score_sheet(run):
    words = " ".join(run("history", 1).split())
    assert "1 Ann roll 2 3 4 5 6 6 (read as 2 3 3 5 6 6), total 31, 3 hits: Bö +3 0 3 keep 6 6" in words
    assert "Cy joins 0 3 3" in words
    sheet = json.loads(run("history", 2, "--json"))["sheet"]
    assert [row["words"] for row in sheet] == ["advance 3, 4, 5, 3, 3", "bust", "advance 1, 2, 3"]


def test_the_sheet_points_at_the_lines_of_each_turn():
    rows = score_sheet(thirty(*WORKED_TURN, Total(28), Roll(1, 1, 1, 1, 1, 1))).rows
    assert [(row.start, row.count, row.words, row.scores, row.finished) for row in rows] == [
        (0, 12, "total 31, 3 hits: Bo +3", (0, 3), True),
        (12, 1, "total 28: Bo +2", (0, 5), True),
        (13, 1, "in play", (0, 5), False),
    ]


def test_pages_cover_every_game_once(tmp_path):
    with Store.open(tmp_path) as store:
        for _ in range(4):
            store.begin(thirty())
    first = history.past_games(tmp_path, limit=2)
    second = history.past_games(tmp_path, first.older, limit=2)
    assert ([game.id for game in first.games + second.games], second.older) == ([4, 3, 2, 1], None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("history", 3), "there is no game 3"),
        (("history", 10**30), "there is no game"),
        (("history", "--limit", -1), "--limit is a number of games"),
        (("export", 1, 0), "there is no game 0"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, message):
    (line,) = run(*arguments, status=1).splitlines()
    assert message in line


@pytest.mark.parametrize("command", ["history", "stats"])
def test_a_folder_without_games_says_so(tmp_path, capsys, command):
    assert main([command, "--data", str(tmp_path / "none")]) == 0
    assert "No games are stored" in capsys.readouterr().out
    assert not (tmp_path / "none").exists()


def test_stats_by_player(run):
    thirty, scouting = json.loads(run("stats", "--json"))["games"]
    assert thirty["players"][0] == {
        "name": "Ann",
        "games": 1,
        "wins": 1,
        "mean_total": 31.5,
        "attacks": 2,
        "attack_points": 9,
        "attack_points_taken": 0,
        "biggest_loser": 0,
    }
    assert [(player["mean_moves"], player["busts"]) for player in scouting["players"]] == [(4, 0), (0, 1)]
    words = " ".join(run("stats").split())
    assert "Ann 1 1 31.50 2 9 0 0 Bö (computer) 1 0 28.00 0 0 9 1 Cy 1 0 - " in words
    assert "The dice look fair" in words


def test_each_real_die_counts_once_as_it_finally_stands(tmp_path):
    log = seen(seen(thirty(), (1,) * 6).append(Undo()), (6, 6, 2, 2, 2, 2), unsure=True)
    log = seen(play(log, Keep(6, 6)), (3, 3, 3, 4))
    log = play(log, Keep(3, 3, 3), Roll(5))
    log = play(log, Roll(1, 1, 1, 1, 1, 1), source=Source.COMPUTER)
    log = log.append(propose(log, *fix_die(log, 2, 3, 4)).entry)
    with Store.open(tmp_path) as store:
        saved(store, log)
    stats = statistics(tmp_path)
    assert stats.dice.faces == (0, 4, 2, 2, 1, 2)
    assert (stats.camera.rolls, stats.camera.unsure, stats.camera.corrected) == (2, 1, 1)
    assert stats.games[0].players[0].values[0] == 27


@pytest.mark.parametrize(
    ("chi_squared", "chance"),
    [(0, 1), (0.5543, 0.99), (4.3515, 0.5), (11.0705, 0.05), (15.0863, 0.01), (20.515, 0.001), (1e6, 0)],
)
def test_chi_squared_agrees_with_the_tables(chi_squared, chance):
    assert chance_of(chi_squared) == pytest.approx(chance, rel=1e-3)


@pytest.mark.parametrize(
    ("faces", "verdict", "words"),
    [
        ((0, 0, 0, 0, 0, 29), FairnessVerdict.TOO_FEW, "needs 30 thrown dice and has 29"),
        ((10, 9, 11, 10, 12, 8), FairnessVerdict.FAIR, "a slight bias would not show"),
        ((5, 8, 9, 8, 10, 20), FairnessVerdict.DOUBTFUL, "1 time in 50. The 6 came up 20 times, where 10"),
        ((20, 116, 116, 116, 116, 116), FairnessVerdict.UNFAIR, "The 1 came up 20 times, where 100"),
    ],
)
def test_fairness_in_plain_words(faces, verdict, words):
    assert fairness(faces).verdict is verdict
    assert words in fairness(faces).words


def test_csv_has_a_row_a_move(run):
    rows = list(csv.DictReader(io.StringIO(run("export", 1))))
    assert len(rows) == len(every_kind_of_entry()[0].lines)
    assert (rows[0]["dice"], rows[0]["camera_read"]) == ("2 3 4 5 6 6", "2 3 3 5 6 6")
    assert (rows[11]["scores"], rows[-1]["game_result"]) == ("Ann 0, Bö 3", "Ann won; biggest loser Bö")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(1)", "＝1+1", "007", '"=1', "a;=1+1", 'a,"b"'])
def test_no_name_becomes_a_formula(run, tmp_path, name):
    with Store.open(tmp_path) as store:
        saved(store, won_by(name, "Bo"))
    text = run("export", 3)
    assert next(csv.DictReader(io.StringIO(text)))["player"].replace("'", "") == name
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith((*"=+-@＝", "007"))]


def test_ordinary_names_are_left_alone():
    assert [as_text(name) for name in ("Åsa", "Jean-Luc", "花子", "")] == ["Åsa", "Jean-Luc", "花子", ""]


def test_json_has_a_version_and_what_was_undone_or_corrected(run):
    export = json.loads(run("export", "--json"))
    assert (export["version"], [game["id"] for game in export["games"]]) == (1, [1, 2])
    entries = export["games"][0]["entries"]
    assert {entry["type"] for entry in entries} == {"Symbol", "Step", "Undo", "Redo", "Correction"}
    assert entries[1]["lines"][0]["move"] == {"type": "Roll", "faces": [2, 3, 3, 5, 6, 6]}


def test_export_writes_only_new_files(run, tmp_path):
    run("export", "--output", tmp_path / "games.csv")
    run("export", "--output", tmp_path / "games.json")
    assert (tmp_path / "games.csv").read_bytes().startswith(b"\xef\xbb\xbfgame_id,")
    assert len(json.loads((tmp_path / "games.json").read_text())["games"]) == 2
    assert "exists already" in run("export", "--output", tmp_path / "games.sqlite3", status=1)
    assert "No such file" in run("export", "--output", tmp_path / "none" / "games.csv", status=1)


def test_export_names_a_damaged_game_and_writes_the_rest(run, tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db, db:
        db.execute("DELETE FROM entries WHERE game_id = 1 AND number = 3")
    assert "left out game 1" in run("export", "--output", tmp_path / "rest.json", status=1)
    assert [game["id"] for game in json.loads((tmp_path / "rest.json").read_text())["games"]] == [2]
