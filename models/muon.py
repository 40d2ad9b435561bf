"""Momentum with orthogonalised updates (Muon, after Jordan et al. 2024).

Small convolutional networks need far fewer steps with it than with Adam, which matters on a CPU.
"""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

MOMENTUM = 0.92
QUINTIC = (3.4445, -4.775, 2.0315)  # the published iteration, which drives singular values towards 1


def _orthogonal(matrix: Tensor) -> Tensor:
    a, b, c = QUINTIC
    x = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x


class Muon:
    """For weights that feed a batch normalisation: their length is fixed, and only direction is learnt."""

    def __init__(self, weights: Sequence[Tensor], precision: torch.dtype) -> None:
        self._weights, self._precision = weights, precision
        self._speeds = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, speed in zip(self._weights, self._speeds, strict=True):
            assert weight.grad is not None
            speed.mul_(MOMENTUM).add_(weight.grad)
            ahead = weight.grad.add(speed, alpha=MOMENTUM).reshape(len(weight), -1)
            weight.mul_(len(weight) ** 0.5 / weight.norm())
            weight.sub_(_orthogonal(ahead.to(self._precision)).view(weight.shape), alpha=rate)
