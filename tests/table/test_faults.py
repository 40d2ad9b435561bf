"""Scripts that once went wrong. Each says in its first lines who plays and what is right."""

import json
from pathlib import Path

import pytest

from companion.cli.main import main

SCRIPTS = Path(__file__).parents[1] / "fixtures" / "scripts"
RIGHT = {
    "dump-then-tap": {"scores": [2, 0, 0], "to_play": "Cy"},
    "first-roll-32": {"scores": [0, 4, 0]},
    "keepers-put-back": {"scores": [2, 0, 0]},
    "nobody-holds": {"scores": [2, 2, 2]},
    "question-while-shaking": {"scores": [0, 0, 0], "to_play": "Ann"},
    "slipped-die": {"scores": [0, 0, 0], "to_play": "Bo"},
    "slow-presses": {"scores": [2, 4, 0]},
    "two-people-tap": {"scores": [0, 0, 0], "to_play": "Ann", "phase": "attack"},
    "undo-after-rematch": {"scores": [45, 0], "over": True},
}


@pytest.mark.parametrize("script", sorted(SCRIPTS.iterdir()), ids=lambda path: path.stem)
def test_it_gives_its_right_result_with_no_question(script, tmp_path, capsys):
    players = "Ann,Bo,Cy" if "Cy" in script.read_text() else "Ann,Bo"
    assert not main(
        ["play", "thirty", "--players", players, "--script", str(script), "--json", "--data", str(tmp_path)]
    )
    states = [*map(json.loads, capsys.readouterr().out.splitlines())]
    assert states[-1] | RIGHT[script.stem] == states[-1]
    assert not any(state["asking"] or state["unconfirmed"] for state in states)
