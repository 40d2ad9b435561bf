"""Every roll with its exact chance, and shorthand for playing moves."""

from collections import Counter
from fractions import Fraction
from functools import cache, reduce
from itertools import product

from companion.games import Roll


@cache
def rolls(dice):
    ways = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice))
    return [(Roll(*faces), Fraction(count, 6**dice)) for faces, count in ways.items()]


def play(game, *moves):
    return reduce(lambda state, move: state.play(move), moves, game)
