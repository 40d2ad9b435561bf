"""Dice Companion reads real dice and referees the game. The rules are in ``companion.games``."""

from companion.errors import CompanionError
from companion.vision.read_dice import DiceReading, FoundDie, read_dice

__all__ = ["CompanionError", "DiceReading", "FoundDie", "read_dice"]
