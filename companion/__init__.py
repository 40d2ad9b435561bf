"""Dice Companion reads real dice and referees the game."""
