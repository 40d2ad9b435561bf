"""The odds of the scouting game."""
