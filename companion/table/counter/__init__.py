"""Count any roll: a tool beside the games, for handfuls of dice thrown against a target."""
