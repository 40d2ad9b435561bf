"""Chances to win, hints, the computer player and the review of a game."""
