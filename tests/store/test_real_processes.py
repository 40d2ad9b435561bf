"""``companion play`` as a real process: killed, short of room, and beside a second copy."""

import json
import random
import resource
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from companion.games.log import Undo
from companion.games.moves import Roll
from companion.games.turns import describe
from companion.store import history
from companion.store.stats import statistics
from tests.store.games import folder_contents, play, random_move, scouting, thirty

NEW_GAME = ("thirty", "--players", "Ann,Bo")
STEPS = 70


@contextmanager
def started(folder, *arguments, **options):
    command = [sys.executable, "-m", "companion", "play", *arguments, "--script", "-", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*command, "--data", folder], text=True, **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def next_state(process, line=None):
    if line:
        print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline() or pytest.fail(process.stderr.read()))


def script_from(log, rng):
    """Lines of a script, and the log before the first and after each."""
    lines, logs = [], [log]
    while len(lines) < STEPS and not log.game.over:
        if log.can_undo and rng.random() < 0.1:
            log = log.append(Undo())
            lines.append("undo")
        else:
            log = play(log, random_move(log.game, rng))
            lines.append(describe(log.lines[-1]).replace("attack", "roll"))
        logs.append(log)
    return lines, logs


@pytest.mark.parametrize(
    ("seed", "log", "arguments"),
    [
        (1, thirty(limit=200), (*NEW_GAME, "--rule", "limit=200")),
        (2, scouting(rows=6), ("scouting", "--players", "Ann,Bo", "--first", "Ann", "--rule", "rows=6")),
    ],
)
def test_a_killed_game_resumes_at_the_last_step_shown(tmp_path, seed, log, arguments):
    rng = random.Random(seed)
    for _ in range(6):
        lines, logs = script_from(log, rng)
        with started(tmp_path, *arguments) as process:
            state, game = next_state(process), log.game
            assert (state["to_play"], state["phase"]) == (game.to_play, game.phase)
            assert (state["dice_due"], state["aside"]) == (game.dice_due, list(game.aside))
            print("\n".join(lines), file=process.stdin, flush=True)
            shown = [next_state(process) for _ in range(rng.randrange(8))]
            time.sleep(rng.uniform(0, 0.004))  # so that the kill lands anywhere in a step
            process.kill()
            shown += [json.loads(line) for line in process.stdout if line.endswith("\n")]
        assert all(state["stored"] for state in shown)
        stored = history.load_game(tmp_path, 1)[1]
        # The step after the last one shown may have reached the disk too, but never half of one.
        candidates = logs[len(shown) : len(shown) + 2]
        (log,) = (each for each in candidates if len(each.entries) == len(stored.entries))
        assert stored.lines == log.lines
        thrown = sum(len(line.move.faces) for line in log.lines if isinstance(line.move, Roll))
        assert statistics(tmp_path).dice.dice == thrown
        arguments = ()
        if log.game.over:
            break
    assert not list(tmp_path.glob("damaged-*"))


@pytest.mark.parametrize("file", ["", "games.sqlite3", "games.sqlite3-wal"])
def test_a_kill_while_the_files_are_being_made_leaves_no_damage(tmp_path, file):
    folder = tmp_path / "data"
    with started(folder, *NEW_GAME) as process:
        while not (folder / file).exists() and process.poll() is None:
            time.sleep(0.0005)
    with started(folder, *NEW_GAME) as process:
        assert next_state(process)["stored"]
        assert next_state(process, "roll 1 2 3 4 5 6")["stored"]
    assert not list(folder.glob("damaged-*"))


def test_a_second_copy_is_told_and_history_reads_beside_the_first(tmp_path):
    with started(tmp_path, *NEW_GAME) as first:
        next_state(first)
        next_state(first, "roll 1 2 3 4 5 6")
        with started(tmp_path) as second:
            out, err = second.communicate("")
        assert (second.returncode, out, err.count("\n")) == (1, "", 1)
        assert "another copy of companion is playing" in err
        assert statistics(tmp_path).dice.faces == (1,) * 6
        assert next_state(first, "keep all")["stored"]
    files = set(folder_contents(tmp_path))
    assert history.past_games(tmp_path).games[0].scores == (9, 0)
    assert set(folder_contents(tmp_path)) == files


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process")
def test_a_full_disk_is_shown_and_made_good(tmp_path):
    with started(tmp_path, *NEW_GAME) as process:
        next_state(process)
        before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
        state = next_state(process, "roll 1 2 3 4 5 6")
        assert (state["stored"], state["phase"]) == (False, "choice")
        assert "Not saved: the disk is full" in state["prompt"]
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)
        state = next_state(process, "keep all")
        assert (state["stored"], "Not saved" in state["prompt"]) == (True, False)
    assert history.past_games(tmp_path).games[0].scores == (9, 0)


def test_a_damaged_file_is_shown_and_kept(tmp_path):
    (tmp_path / "games.sqlite3").write_text("scrambled")
    with started(tmp_path, *NEW_GAME) as process:
        state = next_state(process)
    assert state["stored"]
    assert "kept as damaged-1.sqlite3" in state["prompt"]
    assert (tmp_path / "damaged-1.sqlite3").read_text() == "scrambled"
