"""What each game adds to the screens: one module a game, named after it."""
