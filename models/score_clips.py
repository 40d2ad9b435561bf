"""Scores `companion watch` on labelled videos: python -m models.score_clips FOLDER

The folder holds the videos and a labels.jsonl with one line for each:
{"file": "a.mp4", "rolls": [{"faces": [2, 6], "still_from": 1.9, "still_until": 2.4}]}
"""

import argparse
import json
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.devices.cameras.watching import rolls, watch
from companion.errors import CompanionError
from companion.settings.schema import CameraSettings
from companion.vision.sighting import Scene, Sighting

IN_TIME = 0.5  # seconds after a roll comes to rest
LABEL_SLACK = 0.2  # seconds by which a label may place the moment of rest too late


@dataclass(frozen=True)
class Label:
    faces: tuple[int, ...]
    still_from: float
    still_until: float

    def fits(self, report: Sighting) -> bool:
        during = self.still_from - LABEL_SLACK <= report.time <= self.still_until + IN_TIME
        return during and report.faces == self.faces


@dataclass(frozen=True)
class Score:
    file: str
    labels: Sequence[Label]
    reports: Sequence[Sighting]

    @property
    def delays(self) -> list[float | None]:
        """For each roll, the seconds until it was rightly reported, or None if it never was."""
        return [
            next((r.time - label.still_from for r in self.reports if label.fits(r)), None)
            for label in self.labels
        ]

    @property
    def in_time(self) -> int:
        return sum(delay is not None and delay <= IN_TIME for delay in self.delays)

    @property
    def sure_and_wrong(self) -> list[Sighting]:
        return [r for r in self.reports if r.sure and not any(label.fits(r) for label in self.labels)]

    @property
    def repeated(self) -> int:
        """How often a roll that had been reported as sure was reported again, as if it were another."""
        return sum(max(0, sum(r.sure and label.fits(r) for r in self.reports) - 1) for label in self.labels)


def _stop(error: CompanionError) -> None:
    raise error


def score(folder: Path) -> Iterator[Score]:
    for line in (folder / "labels.jsonl").read_text().splitlines():
        clip = json.loads(line)
        labels = [Label(tuple(r["faces"]), r["still_from"], r["still_until"]) for r in clip["rolls"]]
        seen = rolls(watch(CameraSettings(source=str(folder / clip["file"])), _stop))
        yield Score(clip["file"], labels, [sighting for sighting in seen if sighting.scene is Scene.AT_REST])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    scores = []
    for clip in score(parser.parse_args().folder):
        scores.append(clip)
        print(clip.file)
        for label, delay in zip(clip.labels, clip.delays, strict=True):
            print(f"  roll {label.faces}: {'missed' if delay is None else f'right after {delay:.2f} s'}")
        for report in clip.reports:
            print(f"  said {report.faces} at {report.time:.2f} s{'' if report.sure else ', unsure'}")
    in_time, labelled = sum(clip.in_time for clip in scores), sum(len(clip.labels) for clip in scores)
    wrong = sum(len(clip.sure_and_wrong) for clip in scores)
    repeated = sum(clip.repeated for clip in scores)
    print(f"{in_time} of {labelled} right within {IN_TIME} s; {wrong} sure and wrong; {repeated} repeated")
    if delays := [delay for clip in scores for delay in clip.delays if delay is not None]:
        print(f"Seconds after rest: median {statistics.median(delays):.2f}, most {max(delays):.2f}")


if __name__ == "__main__":
    main()
