"""Plays a whole evening and prints its figures, or only the parts whose seeds are given.

It fails if a turn differs from the paper sheet without a "?" or a question, or if memory grows.
"""

import argparse
import logging
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tests.soak.evening import Evening


class Part(NamedTuple):
    name: str
    seeds: str  # in a whole evening
    measured_every: int  # games; the first so many load what is loaded on first use
    filmed: bool = False
    kills: bool = True


PARTS = (
    Part("sightings", "0-999", 40),
    Part("no-kills", "1000-1059", 12, kills=False),  # from sightings, where no restart can hide a leak
    Part("films", "0-19", 4, filmed=True),
)
COLUMNS = {
    "games": "Games",
    "turns": "Turns",
    "questions": "Questions",
    "marks": 'Turns with a "?"',
    "differ with a mark": 'Wrong turns with a "?"',
    "differ without": "Wrong turns without",
    "games that end wrong": "Games that end wrong",
}


def seed_range(text):
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def play(evening, part, seeds):
    """Prints the part's figures, and returns whether it passed."""
    rows, first_footprint, grew = defaultdict(Counter), None, False
    for played, seed in enumerate(seeds, 1):
        guests = evening.play(seed, part.filmed, part.kills)
        rows[guests.start.title] += guests.counts
        for turn in guests.audit.unmarked:
            print(f'Seed {seed}, {guests.start.title}: turn {turn} is wrong and has no "?"', flush=True)
        if played % part.measured_every == 0:
            footprint = evening.footprint()
            first_footprint = first_footprint or footprint
            grew = footprint.outgrows(first_footprint)
            print(f"After seed {seed}: {footprint}{', which has grown' * grew}", flush=True)
            if len(footprint.files) > len(first_footprint.files):
                print(*footprint.files, sep="\n")
    total = sum(rows.values(), Counter())
    print(f"| {part.name} | {' | '.join(COLUMNS.values())} |\n|---|{'--:|' * len(COLUMNS)}")
    for name, counts in [*sorted(rows.items()), ("All", total)]:
        print(f"| {name} | {' | '.join(str(counts[key]) for key in COLUMNS)} |")
    print(", ".join(f"{key}: {count}" for key, count in sorted(total.items()) if key not in COLUMNS))
    return not (grew or total["differ without"])


def main(arguments):
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    for part in PARTS:
        parser.add_argument(f"--{part.name}", dest=part.name, type=seed_range, metavar=part.seeds)
    chosen = vars(parser.parse_args(arguments or [f"--{part.name}={part.seeds}" for part in PARTS]))
    logging.getLogger("companion.devices.panels").disabled = True  # it reports each bus error
    with tempfile.TemporaryDirectory() as folder, closing(Evening(Path(folder, "data"))) as evening:
        passed = [play(evening, part, chosen[part.name]) for part in PARTS if chosen[part.name]]
        evening.check_what_is_stored()
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
