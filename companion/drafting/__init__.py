"""From sightings and presses to a draft: the moves that explain them. Pure, and names no game."""
