"""A rendered recording of each game, made by ``python -m models.stage.demo``."""

from pathlib import Path

from companion.devices.cameras.replay import Recording

FOLDER = Path(__file__).parent
GAMES = ("thirty", "scouting")


def rendered(game: str) -> Recording:
    return Recording.open(FOLDER / game)
