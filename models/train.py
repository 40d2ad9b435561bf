"""Train one network, going on from its checkpoint if there is one: python -m models.train NET WORK STEPS"""

from __future__ import annotations

import argparse
import time
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from models.classifier_lessons import ClassifierLessons
from models.detector_lessons import DetectorLessons
from models.export import export
from models.lures import read_lures
from models.muon import Muon
from models.nets import NETS
from models.shelf import read_shelves

RATE = 0.02  # Muon's largest step, as a share of a weight's length
ADAM_SHARE = 0.12  # Adam's rate for the remaining parameters, as a share of Muon's
WARM_UP = 40  # steps
REPORT_EVERY = 500  # steps
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()  # nearly twice as fast where it is native


def use_one_core() -> None:
    """Networks this small gain little from a second thread; train the two side by side instead."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)


def _lessons(name: str, work: Path, seed: int) -> ClassifierLessons | DetectorLessons:
    rng = np.random.default_rng(seed)
    scenes, photos = read_shelves(work, "scenes-*"), read_shelves(work, "photos")
    if name == "detector":
        return DetectorLessons(scenes, photos, rng)
    return ClassifierLessons(scenes, photos, read_lures(work), rng)


def _optimisers(net: nn.Module) -> tuple[Muon, torch.optim.Optimizer]:
    layers = [m for m in net.modules() if isinstance(m, nn.Conv2d | nn.Linear)]
    hidden = [layer.weight for layer in layers if layer.bias is None]
    others = [p for p in net.parameters() if not any(p is weight for weight in hidden)]
    muon = Muon(hidden, torch.bfloat16 if HAS_BFLOAT16 else torch.float32)
    return muon, torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def train(name: str, work: Path, steps: int, rate: float = RATE) -> None:
    torch.manual_seed(steps)
    net, checkpoint = NETS[name](), work / f"{name}.pt"
    if checkpoint.exists():
        net.load_state_dict(torch.load(checkpoint))
    net = net.to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    lessons = _lessons(name, work, seed=steps)
    muon, adam = _optimisers(net)
    totals: dict[str, float] = defaultdict(float)
    for step in range(1, steps + 1):
        pictures, targets = map(torch.from_numpy, lessons.batch())
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            output = net(pictures.contiguous(memory_format=torch.channels_last))
        losses = lessons.losses(output.float(), targets)
        net.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        now = rate * min(step / WARM_UP, 1 - 0.99 * step / steps)
        adam.param_groups[0]["lr"] = now * ADAM_SHARE
        adam.step()
        muon.step(now)
        for part, loss in losses.items():
            totals[part] += loss.item() / REPORT_EVERY
        if step % REPORT_EVERY == 0:
            parts = "  ".join(f"{part} {total:.4f}" for part, total in totals.items())
            print(f"{name} {step}/{steps}  {parts}  {time.process_time():.0f} s", flush=True)
            totals.clear()
            torch.save(net.state_dict(), checkpoint)
    torch.save(net.state_dict(), checkpoint)
    export(name, work)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=NETS)
    parser.add_argument("work", type=Path)
    parser.add_argument("steps", type=int)
    parser.add_argument("--rate", type=float, default=RATE)
    args = parser.parse_args()
    use_one_core()
    train(args.net, args.work, args.steps, args.rate)
