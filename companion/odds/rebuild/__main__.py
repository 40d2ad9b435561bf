"""Solves both games afresh and writes the tables that ship in the package. It takes some minutes."""

import argparse
import os
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from companion.games.scouting import ScoutingRules
from companion.games.thirty import ThirtyRules
from companion.odds import stored
from companion.odds.rebuild import scouting_estimate, scouting_table, thirty_table
from companion.odds.scouting import positions
from companion.odds.thirty import duel

Tables = Iterator[tuple[str, NDArray[Any]]]


def thirty_tables() -> Tables:
    values = {rule.name: rule.values for rule in ThirtyRules.house_rules()}
    for hit_scores, after_six_hits in product(values["hit_scores"], values["after_six_hits"]):
        settings = {"hit_scores": hit_scores, "after_six_hits": after_six_hits, "limit": values["limit"][-1]}
        rules = ThirtyRules.parse(settings)
        yield duel.table_name(rules), stored.pack(thirty_table.solve(rules))


def scouting_tables() -> Tables:
    default = stored.pack(scouting_table.solve(positions.DEFAULT))
    house_rules = ScoutingRules.house_rules()
    for values in product(*(rule.values for rule in house_rules)):
        rules = ScoutingRules.parse({r.name: value for r, value in zip(house_rules, values, strict=True)})
        if rules == positions.DEFAULT:
            yield positions.table_name(rules), default
        elif positions.is_solved(rules):
            yield positions.table_name(rules), stored.pack(scouting_table.solve(rules))
        else:
            yield positions.table_name(rules), scouting_estimate.fit(rules, default)


def main() -> None:
    makers = {duel.TABLES: thirty_tables, positions.TABLES: scouting_tables}
    parser = argparse.ArgumentParser(prog="python -m companion.odds.rebuild", description=__doc__)
    parser.add_argument("--game", choices=makers, help="only this game (default: both)")
    parser.add_argument(
        "--to", type=Path, default=stored.FOLDER, metavar="FOLDER", help="default: the package"
    )
    args = parser.parse_args()
    if not (args.to.is_dir() and os.access(args.to, os.W_OK)):
        parser.error(f"{args.to} is not a folder that can be written to")
    for game in [args.game] if args.game else makers:
        print(f"Solving {game}", flush=True)
        arrays = {}
        for name, array in makers[game]():
            arrays[name] = array
            print(f"  {name}", flush=True)
        stored.save(args.to / f"{game}.npz", arrays)


if __name__ == "__main__":
    main()
