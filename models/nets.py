"""The three networks. They use only dense convolutions and ReLU, which every engine runs fast."""

from __future__ import annotations

from collections.abc import Callable

import torch
from torch import Tensor, nn

from companion.vision.classifier import OUTPUTS, WIDE_CROP
from companion.vision.figures import CLOSE_CROP, FIGURES


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = _conv(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.branch(x)


class DetectorNet(nn.Module):
    """For each 4x4 cell: the logit that a top face is centred there, its offset, and its log size."""

    def __init__(self) -> None:
        super().__init__()
        self.to_4 = nn.Sequential(_conv(3, 16, 2), _conv(16, 24, 2))
        self.to_8 = nn.Sequential(_conv(24, 40, 2), _Residual(40))
        self.to_16 = nn.Sequential(_conv(40, 64, 2), _Residual(64), _Residual(64), _conv(64, 40, kernel=1))
        self.back_8 = nn.Sequential(_conv(40, 40), _conv(40, 24, kernel=1))
        self.back_4 = _conv(24, 16)
        self.head = nn.Conv2d(16, 4, 1)
        self.enlarge = nn.Upsample(scale_factor=2.0)
        with torch.no_grad():
            self.head.get_parameter("bias").copy_(torch.tensor([-4.0, 0, 0, 0]))

    def forward(self, picture: Tensor) -> Tensor:
        at_4 = self.to_4(picture)
        at_8 = self.to_8(at_4)
        at_8 = self.back_8(at_8 + self.enlarge(self.to_16(at_8)))
        return self.head(self.back_4(at_4 + self.enlarge(at_8)))


def _head(inputs: int, outputs: int) -> list[nn.Module]:
    hidden = nn.Linear(inputs, 192, bias=False)
    return [nn.Flatten(), hidden, nn.BatchNorm1d(192), nn.ReLU(inplace=True), nn.Linear(192, outputs)]


def classifier_net() -> nn.Module:
    """For a crop: the columns that `companion.vision.classifier` names."""
    return nn.Sequential(
        *(_conv(3, 24, 2), _conv(24, 48, 2), _Residual(48), _Residual(48)),
        *(_conv(48, 80, 2), _Residual(80), _Residual(80), _conv(80, 128, 2)),
        *_head(128 * 3 * 3, OUTPUTS),
    )


def figure_net() -> nn.Module:
    """For a close crop: the columns that `companion.vision.figures` names."""
    return nn.Sequential(
        *(_conv(3, 32, 2), _conv(32, 56, 2), _Residual(56), _conv(56, 96, 2), _Residual(96)),
        *_head(96 * 4 * 4, FIGURES),
    )


NETS: dict[str, Callable[[], nn.Module]] = {
    "detector": DetectorNet,
    "classifier": classifier_net,
    "figures": figure_net,
}
INPUT_SIDES = {"detector": 48, "classifier": WIDE_CROP.side, "figures": CLOSE_CROP.side}
"""In pixels. The detector takes any multiple of 16."""
