from pathlib import Path

from companion.vision.pictures import load_picture
from models.baseline import read_faces

PICTURES = Path(__file__).parents[1] / "fixtures/pictures"


def test_the_baseline_reads_dice_that_lie_apart():
    assert read_faces(load_picture(PICTURES / "six.jpg")) == (1, 2, 3, 4, 5, 6)


def test_it_merges_touching_dice():
    assert len(read_faces(load_picture(PICTURES / "touching-block.jpg"))) < 6
