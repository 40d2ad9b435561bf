"""From one game to the next: starting, rematches, parking and taking up again."""

import random
from dataclasses import replace

from companion.games.catalogue import Setup
from companion.games.game import BadSetup
from companion.games.log import Log
from companion.table.actions import Refused
from companion.table.ledger import Ledger
from companion.table.session import GameSession
from companion.vision.sighting import Scene, Sighting


class Evening:
    """Which game is on the table. Methods that return text give a message for the screen, or ""."""

    def __init__(self, ledger: Ledger, rng: random.Random, hands_free: bool) -> None:
        self.ledger = ledger
        self.session: GameSession | None = None
        self.sighting = Sighting(Scene.NO_CAMERA)  # the latest, which the next game starts from
        self.hands_free = hands_free
        self._rng = rng
        self._left_game: int | None = None  # the one that a rematch or new game replaced, for undo

    @property
    def playing(self) -> GameSession:
        if self.session is None:
            raise Refused("No game is in play: start one")
        return self.session

    def resume(self) -> str:
        """Take up the last unfinished game or, failing that, show how the last one ended."""
        current = self.ledger.current()
        log = None if current is None else self.ledger.resume(current)
        if log is None or log.game.over:
            for game_id, _ in self.ledger.unfinished():
                if unfinished := self.ledger.resume(game_id):
                    return self._sit(game_id, unfinished)
        return "" if current is None or log is None else self._sit(current, log)

    def start(self, setup: Setup) -> str:
        """Store a new game, with its names and starter as they will stand. Raises ``BadSetup``."""
        game = setup.start()
        if set(game.players) <= set(setup.computers):
            raise BadSetup("at least one player must be a person")
        first = self._rng.choice(game.players) if game.draws_lots and setup.first is None else game.to_play
        log = Log.start(replace(setup, players=game.players, first=first))
        return self._sit(self.ledger.begin(log), log)

    def rematch(self) -> str:
        """The same game for those who are still at the table, with the next of them starting."""
        log = self.playing.log
        everyone, players = log.game.players, log.game.present
        started = everyone.index(log.setup.start().to_play)
        first = next(name for name in everyone[started + 1 :] + everyone if name in players)
        computers = {name: level for name, level in log.setup.computers.items() if name in players}
        return self.start(replace(log.setup, players=players, first=first, computers=computers))

    def take_up(self, game_id: int) -> str:
        if (log := self.ledger.resume(game_id)) is None:
            raise Refused(f"Game {game_id} cannot be opened")
        return self._sit(game_id, log)

    def undo(self) -> str:
        """In a game in which no move stands, this goes back to the game before."""
        if self._left_game is None or self.playing.log.can_undo:
            return f"Undone: {self.playing.undo()}"
        self.take_up(self._left_game)
        self._left_game = None
        return "Back to the game before"

    def flip_hands_free(self) -> str:
        self.hands_free = not self.hands_free
        if self.session:
            self.session.set_hands_free(self.hands_free)
        return "Hands-free: finished turns score themselves" if self.hands_free else "Hands-free is off"

    def _sit(self, game_id: int, log: Log) -> str:
        left = self.session
        self._left_game = left.game_id if left else None
        self.session = GameSession(self.ledger, game_id, log, self.sighting, self.hands_free)
        return f"{log.game.to_play} starts" if log.game.draws_lots and not log.entries else ""
