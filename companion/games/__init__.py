"""The rules: immutable states and legal moves, with no I/O, no clock and no hidden randomness.

>>> game = Thirty.start(["Ann", "Bo"])
>>> game.play(Roll(6, 6, 5, 2, 3, 4)).play(Keep(6, 6)).dice_due
4
"""

from companion.games.game import BadSetup, Phase
from companion.games.moves import IllegalMove, Keep, PlayOn, Roll
from companion.games.scouting import Scouting, ScoutingRules, Wild
from companion.games.thirty import Thirty, ThirtyRules

__all__ = [
    "BadSetup",
    "IllegalMove",
    "Keep",
    "Phase",
    "PlayOn",
    "Roll",
    "Scouting",
    "ScoutingRules",
    "Thirty",
    "ThirtyRules",
    "Wild",
]
