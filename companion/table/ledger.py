"""What the table needs from the store."""

from collections.abc import Sequence
from typing import Protocol

from companion.drafting.habits import Counts
from companion.games.log import Log


class Ledger(Protocol):
    """Used from the game's thread only. Play raises no storage fault: ``warning`` tells of it."""

    @property
    def warning(self) -> str:
        """A storage fault in a few words for the screen, or ""."""

    def begin(self, log: Log) -> int:
        """Start storing a new game, and return its id."""

    def save(self, game_id: int, log: Log) -> bool:
        """Write whatever is not stored yet. True once all of it is on disk."""

    def resume(self, game_id: int) -> Log | None:
        """A stored game, which becomes the one in play. None if there is none or it cannot be read."""

    def current(self) -> int | None:
        """The game that was last in play, finished or not."""

    def unfinished(self) -> Sequence[tuple[int, str]]:
        """The latest few unfinished games, newest in play first, each with a short description."""

    def names(self) -> Sequence[str]:
        """People who have played, most recent first."""

    def habits(self, players: Sequence[str]) -> Counts:
        """What has been learnt of these players."""

    def learn(self, counts: Counts) -> None:
        """These replace what was known of their players, and are written with the next ``save``."""

    def tally(self) -> Sequence[tuple[str, int]]:
        """The evening's wins by player, most first."""

    def rename(self, old: str, new: str, game_id: int | None) -> tuple[int, str]:
        """The change's number and its words. This and the next two raise ``CompanionError`` if they fail."""

    def remove(self, game_id: int) -> tuple[int, str]: ...

    def take_back(self, change: int) -> str: ...
