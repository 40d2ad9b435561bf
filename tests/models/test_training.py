"""The renderer and the training code, on a few scenes."""

import cv2
import numpy as np
import pytest

pytest.importorskip("numba", reason="rendering needs models/requirements.txt")
torch = pytest.importorskip("torch", reason="training needs models/requirements.txt")

from companion.vision.classifier import MULTIPLY_ADDS_PER_CROP  # noqa: E402
from companion.vision.crops import CROP_SIDE  # noqa: E402
from companion.vision.detector import MULTIPLY_ADDS_PER_PIXEL  # noqa: E402
from companion.vision.network import Network  # noqa: E402
from models.nets import NETS  # noqa: E402
from models.render.bodies import Placed  # noqa: E402
from models.render.overhead import Overhead  # noqa: E402
from models.render.scatter import random_scene  # noqa: E402
from models.shelf import Example, write_shelf  # noqa: E402
from models.train import train  # noqa: E402


@pytest.mark.parametrize("face", range(1, 7))
def test_a_rendered_die_shows_its_pips_around_the_place_asked_for(face):
    grey = Overhead(200, 160, 60).render([Placed(face, 104, 78, turn=25)])[..., 2]
    _, _, stats, centres = cv2.connectedComponentsWithStats((grey < 110).astype(np.uint8))
    pips = centres[stats[:, cv2.CC_STAT_AREA] < 200]
    assert len(pips) == face
    assert pips.mean(axis=0) == pytest.approx((104, 78), abs=1.5)


def test_a_seed_decides_the_scene():
    first, again, other = (random_scene(seed)[0] for seed in (5, 5, 6))
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.parametrize("name", NETS)
def test_opencv_runs_what_was_trained(tmp_path, name):
    write_shelf(tmp_path / "scenes-0", (Example(*random_scene(seed)) for seed in range(4)))
    train(name, tmp_path, steps=3)
    net = NETS[name]().eval()
    net.load_state_dict(torch.load(tmp_path / f"{name}.pt"))
    batch = torch.randn(1, 3, CROP_SIDE, CROP_SIDE if name == "classifier" else 80)
    found = Network(tmp_path / f"{name}.onnx").run(batch.numpy())
    np.testing.assert_allclose(found, net(batch).detach().numpy(), rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize(
    ("name", "stated"),
    [("classifier", MULTIPLY_ADDS_PER_CROP), ("detector", MULTIPLY_ADDS_PER_PIXEL * CROP_SIDE**2)],
)
def test_the_stated_multiply_adds_are_those_of_the_network(name, stated):
    net, counts = NETS[name]().eval(), []
    for layer in net.modules():
        if isinstance(layer, torch.nn.Conv2d | torch.nn.Linear):
            layer.register_forward_hook(
                lambda it, _, output: counts.append(output.numel() * it.weight[0].numel())
            )
    net(torch.zeros(1, 3, CROP_SIDE, CROP_SIDE))
    assert sum(counts) == stated
