"""The solver: each turn is worked out exactly, against an estimate of the rest of the game."""
