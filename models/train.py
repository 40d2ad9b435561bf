"""Trains one network, going on from its checkpoint if there is one."""

from __future__ import annotations

import time
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from models.classifier_batches import ClassifierBatches
from models.detector_batches import DetectorBatches
from models.figure_batches import FigureBatches
from models.hard_negatives import read_hard_negatives
from models.muon import Muon
from models.nets import NETS
from models.onnx_files import export, restore
from models.shelf import read_shelves

ADAM_SHARE = 0.12  # Adam's rate for the remaining parameters, as a share of Muon's
WARM_UP = 60  # steps
SAVE_EVERY = 250  # steps
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()  # nearly twice as fast where it is native

Batches = ClassifierBatches | DetectorBatches | FigureBatches


def use_one_core() -> None:
    """Networks this small gain little from a second thread, so they are trained side by side instead."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)


def _batches(name: str, work: Path, seed: int) -> Batches:
    rng = np.random.default_rng(seed)
    scenes, photos = read_shelves(work, "scenes-*"), read_shelves(work, "photos")
    if name == "detector":
        return DetectorBatches(scenes, photos, rng)
    batches = FigureBatches if name == "figures" else ClassifierBatches
    return batches(scenes, photos, read_shelves(work, "overprints"), read_hard_negatives(work), rng)


def _optimisers(net: nn.Module) -> tuple[Muon, torch.optim.Optimizer]:
    layers = [m for m in net.modules() if isinstance(m, nn.Conv2d | nn.Linear)]
    hidden = [layer.weight for layer in layers if layer.bias is None]
    others = [p for p in net.parameters() if not any(p is weight for weight in hidden)]
    muon = Muon(hidden, torch.bfloat16 if HAS_BFLOAT16 else torch.float32)
    return muon, torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _first_state(name: str, work: Path, checkpoint: Path, start: Path | None) -> tuple[nn.Module, int]:
    """The network, and the steps that it has taken."""
    torch.manual_seed(0)
    net = NETS[name]()
    if checkpoint.exists():
        state, done = torch.load(checkpoint)
        net.load_state_dict(state)
        return net, done
    if start:
        batches = _batches(name, work, seed=0)
        restore(net, start, torch.from_numpy(np.concatenate([batches.batch()[0] for _ in range(4)])))
    return net, 0


def train(name: str, work: Path, out: Path, steps: int, rate: float, start: Path | None = None) -> None:
    """Learn from the shelves in `work`, from nothing or from the ONNX file `start`, and write the file `out`.

    `rate` is Muon's largest step, as a share of a weight's length.
    """
    checkpoint = out.with_suffix(".pt")
    net, done = _first_state(name, work, checkpoint, start)
    net = net.to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    batches = _batches(name, work, seed=steps + done)
    muon, adam = _optimisers(net)
    totals: dict[str, float] = defaultdict(float)
    for step in range(done + 1, steps + 1):
        pictures, targets = map(torch.from_numpy, batches.batch())
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            output = net(pictures.contiguous(memory_format=torch.channels_last))
        losses = batches.losses(output.float(), targets)
        net.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        now = rate * min((step - done) / WARM_UP, 1 - 0.99 * step / steps)
        adam.param_groups[0]["lr"] = now * ADAM_SHARE
        adam.step()
        muon.step(now)
        for part, loss in losses.items():
            totals[part] += loss.item() / SAVE_EVERY
        if step % SAVE_EVERY == 0:
            parts = "  ".join(f"{part} {total:.4f}" for part, total in totals.items())
            print(f"{name} {step}/{steps}  {parts}  {time.process_time():.0f} s", flush=True)
            totals.clear()
            torch.save((net.state_dict(), step), checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
    export(name, net, out)
