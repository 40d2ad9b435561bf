import pytest

from companion.vision.reading import Die, Reading, Trouble
from companion.vision.sighting import Scene, scene_of

CLEAR = Die(4, (0, 0, 30, 30))
FAINT = Die(2, (50, 0, 80, 30), sure=False)


@pytest.mark.parametrize(
    ("dice", "trouble", "scene"),
    [
        ((), None, Scene.AT_REST),
        ((FAINT,), None, Scene.AT_REST),
        ((), Trouble.DARK, Scene.DARK),
        ((FAINT,), Trouble.BLURRED, Scene.BLURRED),
        ((FAINT, CLEAR), Trouble.DARK, Scene.AT_REST),
    ],
)
def test_trouble_decides_the_scene_unless_a_die_reads_well(dice, trouble, scene):
    assert scene_of(Reading.of(dice, trouble=trouble)) is scene
