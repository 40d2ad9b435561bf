"""Count any roll, with rendered hands and dice that go through the real tracker and reader."""

from companion.table.actions import Command
from companion.table.counter.requests import Aim
from models.stage.acting import LOOK, FilmedPlayer
from tests.table.helpers import Players

HITS = (1, 2, 2, 1, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6)
WOUNDS = (1, 2, 3, 3, 4, 5, 5, 6, 6)


def test_hits_then_wounds():
    table = Players(None).table
    table.act(Command.COUNT)
    table.act(Aim(3))
    player = FilmedPlayer(table)
    stage = player.stage
    cubes = stage.throw(*HITS)
    player.wait(LOOK)
    assert table.view.headline == "9 of 14 on 3+"
    for failures in (cubes[:2], cubes[2:5]):
        stage.take(*failures)
        player.wait(LOOK)
        assert table.view.headline == "9 of 14 on 3+"
    player.play("tap")
    stage.take(*cubes[5:])
    stage.throw(*WOUNDS)
    player.wait(LOOK)
    assert table.view.headline == "5 of 9 on 4+"
    assert [roll.words for roll in table.view.counter.earlier] == ["9 of 14 on 3+"]
