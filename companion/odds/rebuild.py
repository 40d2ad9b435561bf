"""Solves each game afresh and writes the tables that ship with it. It takes some minutes."""

import argparse
import os
from pathlib import Path

from companion.games.plugins import installed
from companion.odds import stored


def main() -> None:
    solvers = {name: spec.load_solver() for name, spec in installed().specs.items() if spec.load_solver}
    parser = argparse.ArgumentParser(prog="python -m companion.odds.rebuild", description=__doc__)
    parser.add_argument("--game", choices=solvers, help="only this game (default: all)")
    parser.add_argument("--to", type=Path, metavar="FOLDER", help="default: beside the game's solver")
    args = parser.parse_args()
    for game in [args.game] if args.game else solvers:
        folder = args.to or stored.folder_of(type(solvers[game]).__module__.rpartition(".")[0])
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            parser.error(f"{folder} is not a folder that can be written to")
        print(f"Solving {game}", flush=True)
        arrays = {}
        for name, array in solvers[game].solve_tables():
            arrays[name] = array
            print(f"  {name}", flush=True)
        if arrays:
            stored.save(folder / f"{game}.npz", arrays)


if __name__ == "__main__":
    main()
