"""From one game to the next: starting, rematches, parking and taking up again."""

import random
from dataclasses import replace

from companion.drafting.drafter import Drafter
from companion.games.catalogue import Setup
from companion.games.game import BadSetup, typed_name
from companion.games.log import Log
from companion.table.actions import Refused, Remove, Rename, TakeBack, Upkeep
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
        self._parked_drafts: dict[int, Drafter] = {}  # by game
        self._last_change: tuple[int, Log] | None = None  # its number, and the game in play just after it

    @property
    def playing(self) -> GameSession:
        if self.session is None:
            raise Refused("No game is in play: start one")
        return self.session

    @property
    def can_undo(self) -> bool:
        session = self.session
        return bool(session and (session.log.can_undo or self._left_game or self._just_changed))

    @property
    def _just_changed(self) -> int | None:
        """A change to the game in play, until the next move."""
        change, log = self._last_change or (None, None)
        return change if self.session and self.session.log is log else None

    def resume(self, unfinished_first: bool = False) -> str:
        """Take up the game that was last in play, even if it is over, or else the latest parked one."""
        current = self.ledger.current()
        parked = [game_id for game_id, _ in self.ledger.unfinished()]
        for game_id in [*(parked if unfinished_first else ()), current, *parked]:
            if game_id is not None and (log := self.ledger.resume(game_id)):
                message = self._sit(game_id, log)
                return "An unfinished game is parked" if log.game.over and parked else message
        return ""

    def start(self, setup: Setup) -> str:
        """Store a new game, with its names and starter as they will stand. Raises ``BadSetup``."""
        setup = replace(
            setup,
            players=tuple(map(typed_name, setup.players)),
            first=setup.first and typed_name(setup.first),
            computers={typed_name(name): level for name, level in setup.computers.items()},
        )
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
        if len(players) < log.game.fewest_players:
            players = everyone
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
        if change := self._just_changed:
            return self.look_after(TakeBack(change))
        if self._left_game is None or self.playing.log.can_undo:
            return f"Undone: {self.playing.undo()}"
        self.take_up(self._left_game)
        self._left_game = None
        return "Back to the game before"

    def look_after(self, request: Upkeep) -> str:
        change = None
        match request:
            case Rename(old, new, game_id):
                change, words = self.ledger.rename(old, typed_name(new), game_id)
            case Remove(game_id):
                change, words = self.ledger.remove(game_id)
                self._left_game = None if self._left_game == game_id else self._left_game
            case TakeBack(number):
                words = self.ledger.take_back(number)
        before = self.session
        self._read_again()
        changed = change and self.session and self.session is not before
        self._last_change = (change, self.session.log) if changed and change and self.session else None
        return words

    def _read_again(self) -> None:
        """The game in play may have other names now, or be gone."""
        old = self.session
        log = self.ledger.resume(old.game_id) if old else None
        if old is None or log is None:
            self.session = None
            self.resume()
        elif log != old.log:
            self.session = GameSession(self.ledger, old.game_id, log, self.sighting, self.hands_free)
            self.session.carry_draft(old.drafter)

    def flip_hands_free(self) -> str:
        self.hands_free = not self.hands_free
        if self.session:
            self.session.set_hands_free(self.hands_free)
        return "Hands-free: finished turns score themselves" if self.hands_free else "Hands-free is off"

    def _sit(self, game_id: int, log: Log) -> str:
        left = self.session
        self._left_game = left.game_id if left else None
        if left and left.draft.waiting:
            self._parked_drafts[left.game_id] = left.drafter
        self.session = GameSession(self.ledger, game_id, log, self.sighting, self.hands_free)
        if parked := self._parked_drafts.pop(game_id, None):
            self.session.restore(parked)
        self._parked_drafts = {  # of the games that are over, undo reaches only the last
            number: drafter
            for number, drafter in self._parked_drafts.items()
            if number == self._left_game or not drafter.game.over
        }
        return f"{log.game.to_play} starts" if log.game.draws_lots and not log.entries else ""
