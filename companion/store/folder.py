"""Where everything is stored."""

import os
from argparse import ArgumentParser
from pathlib import Path

from platformdirs import user_data_dir


def default_folder() -> Path:
    """The service's state folder under systemd, else the user's data folder. It may not exist yet."""
    # systemd joins several state folders with colons.
    state = os.environ.get("STATE_DIRECTORY", "").split(":")[0]
    return Path(state or user_data_dir("dice-companion", appauthor=False))


def add_data_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=default_folder(),
        metavar="FOLDER",
        help="where the games are stored (default: %(default)s)",
    )
