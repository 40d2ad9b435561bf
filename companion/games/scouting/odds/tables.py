"""The table, or the estimate's weights, for each set of house rules."""

from collections.abc import Iterator
from itertools import product

from companion.games.scouting.odds import fit_estimate, positions, solve_table
from companion.games.scouting.rules import ScoutingRules
from companion.odds import stored
from companion.odds.rolls import Floats, Ints


def solve_all() -> Iterator[tuple[str, Ints | Floats]]:
    default = stored.pack(solve_table.solve(positions.DEFAULT))
    house_rules = [rule for rule in ScoutingRules.house_rules() if rule.name != "saves"]
    for values in product(*(rule.values for rule in house_rules)):
        rules = ScoutingRules.parse({r.name: value for r, value in zip(house_rules, values, strict=True)})
        if rules == positions.DEFAULT:
            yield positions.table_name(rules), default
        elif positions.is_solved(rules):
            yield positions.table_name(rules), stored.pack(solve_table.solve(rules))
        else:
            yield positions.table_name(rules), fit_estimate.fit(rules, default)
