"""The renderer and the training code, on a few scenes."""

import cv2
import numpy as np
import pytest

pytest.importorskip("numba", reason="rendering needs models/requirements.txt")
torch = pytest.importorskip("torch", reason="training needs models/requirements.txt")

from companion.vision.classifier import MULTIPLY_ADDS_PER_CROP  # noqa: E402
from companion.vision.detector import MULTIPLY_ADDS_PER_PIXEL  # noqa: E402
from companion.vision.figures import MULTIPLY_ADDS_PER_FIGURE  # noqa: E402
from companion.vision.network import WEIGHTS, load_network  # noqa: E402
from models import train as training  # noqa: E402
from models.nets import INPUT_SIDES, NETS  # noqa: E402
from models.onnx_files import restore  # noqa: E402
from models.render.bodies import Placed  # noqa: E402
from models.render.overhead import Overhead  # noqa: E402
from models.render.polyhedra import polyhedron  # noqa: E402
from models.render.scatter import random_scene  # noqa: E402
from models.shelf import write_shelf  # noqa: E402


@pytest.mark.parametrize("face", range(1, 7))
def test_a_rendered_die_shows_its_pips_around_the_place_asked_for(face):
    grey = Overhead(200, 160, 60).render([Placed(face, 104, 78, turn=25)])[..., 2]
    _, _, stats, centres = cv2.connectedComponentsWithStats((grey < 110).astype(np.uint8))
    pips = centres[stats[:, cv2.CC_STAT_AREA] < 200]
    assert len(pips) == face
    assert pips.mean(axis=0) == pytest.approx((104, 78), abs=1.5)


def test_a_seed_decides_the_scene():
    first, again, other = (random_scene(seed).picture for seed in (5, 5, 6))
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.parametrize(("sides", "corners"), [(4, 4), (8, 6), (10, 12), (12, 20), (20, 12)])
def test_a_polyhedral_die_has_its_corners_and_rests_on_a_face(sides, corners):
    shape = polyhedron(sides)
    assert (len(shape.facets), len(shape.vertices)) == (sides, corners)
    assert np.isclose(shape.vertices[:, 2], -shape.inradius, atol=1e-3).sum() >= 3


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    write_shelf(
        folder / "scenes-0", (random_scene(n, kind=kind) for n in (0, 1) for kind in ("mixed", "figures"))
    )
    return folder


def pictures(name, count=1):
    return torch.randn(count, 3, INPUT_SIDES[name], 80 if name == "detector" else INPUT_SIDES[name])


@pytest.mark.parametrize("name", NETS)
def test_training_starts_from_the_very_answers_of_the_shipped_weights(name):
    net, batch = NETS[name](), pictures(name)
    restore(net, WEIGHTS / f"{name}.onnx", pictures(name, 8))
    shipped = load_network(WEIGHTS / f"{name}.onnx")(batch.numpy())
    np.testing.assert_allclose(net.eval()(batch).detach().numpy(), shipped, rtol=1e-2, atol=1e-2)


@pytest.mark.parametrize("name", NETS)
def test_the_file_gives_the_answers_of_what_was_trained(work, tmp_path, monkeypatch, name):
    monkeypatch.setattr(training, "SAVE_EVERY", 2)
    training.train(name, work, tmp_path / "net.onnx", steps=2, rate=0.01)
    net, batch = NETS[name]().eval(), pictures(name)
    net.load_state_dict(torch.load(tmp_path / "net.pt")[0])
    found = load_network(tmp_path / "net.onnx")(batch.numpy())
    np.testing.assert_allclose(found, net(batch).detach().numpy(), rtol=1e-3, atol=1e-3)


def test_interrupted_training_goes_on_from_its_checkpoint(work, tmp_path, monkeypatch, capsys):
    def interrupt_after_two(batches, real=training.FigureBatches.batch):
        if (tmp_path / "net.pt").exists():
            raise KeyboardInterrupt
        return real(batches)

    monkeypatch.setattr(training, "SAVE_EVERY", 2)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(training.FigureBatches, "batch", interrupt_after_two)
        training.train("figures", work, tmp_path / "net.onnx", steps=4, rate=0.01)
    training.train("figures", work, tmp_path / "net.onnx", steps=4, rate=0.01)
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()] == ["2/4", "4/4"]
    assert (tmp_path / "net.onnx").exists()


@pytest.mark.parametrize(
    ("name", "stated"),
    [
        ("classifier", MULTIPLY_ADDS_PER_CROP),
        ("figures", MULTIPLY_ADDS_PER_FIGURE),
        ("detector", MULTIPLY_ADDS_PER_PIXEL * INPUT_SIDES["detector"] ** 2),
    ],
)
def test_the_stated_multiply_adds_are_those_of_the_network(name, stated):
    net, counts = NETS[name]().eval(), []
    for layer in net.modules():
        if isinstance(layer, torch.nn.Conv2d | torch.nn.Linear):
            layer.register_forward_hook(
                lambda it, _, output: counts.append(output.numel() * it.weight[0].numel())
            )
    net(torch.zeros(1, 3, INPUT_SIDES[name], INPUT_SIDES[name]))
    assert sum(counts) == stated
