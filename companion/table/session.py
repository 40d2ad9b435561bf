"""One game at the table: its log, the draft on top of it, and every change to either."""

from dataclasses import replace

from companion.drafting.area import Area, Told
from companion.drafting.draft import Commit
from companion.drafting.drafter import work_out
from companion.drafting.entering import enter
from companion.drafting.trail import Trail
from companion.games.game import Game
from companion.games.log import Correction, Entry, Line, Log, Redo, Source, Step, Symbol, Undo
from companion.games.moves import IllegalMove, Join, Leave, Move, Skip
from companion.games.turns import describe
from companion.table.actions import Photo, Refused
from companion.table.ledger import Ledger
from companion.vision.sighting import Sighting

MOST_EVENTS = 300  # since the last tap: several whole games' worth, so the dice are being played with


class GameSession:
    """Every change is handed to the ledger before it can be seen here."""

    def __init__(self, ledger: Ledger, game_id: int, log: Log, sighting: Sighting, told: Told) -> None:
        self._ledger = ledger
        self.game_id = game_id
        self.log = log
        self.stored = ledger.save(game_id, log)
        area = Area(Trail(log.game), symbol=log.symbol, told=told)
        self.redraft(area.see(sighting).forget(log.game))

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def computers_turn(self) -> bool:
        return self._waits_for_computer(self.log)

    def see(self, sighting: Sighting) -> None:
        area = self.area.see(sighting)
        if len(area.events) > MOST_EVENTS:
            area = replace(area.forget(self.game), note="Too much without a tap: the draft is gone")
        self.redraft(area.forget(self.game) if self.game.over or self.computers_turn else area)

    def redraft(self, area: Area) -> None:
        self.area = area
        self.draft = work_out(area, self.log.setup.computers)

    def commit(self, commit: Commit) -> None:
        symbol = commit.area.symbol
        if symbol is not None and symbol != self.log.symbol:
            self._append(Symbol(symbol))
        if commit.lines:
            self._append(Step(commit.lines))
        self.redraft(commit.area)

    def enter(self, move: Move) -> None:
        """A move made by hand. Raises ``IllegalMove``."""
        if self.computers_turn and not isinstance(move, Skip | Join | Leave):
            raise IllegalMove(f"wait: {self.game.to_play} is playing")
        self.commit(enter(move, self.draft, self.area))

    def accept(self) -> None:
        """Take the dice as they are: as rightly read if they are in doubt, else as fresh."""
        if self.draft.unsure and self.draft.thrown:
            self.redraft(self.area.vouch_for(self.draft.thrown.ids))
        elif self.game.dice_due and not self.computers_turn:
            self.redraft(self.area.accept())
        else:
            raise IllegalMove("no roll of yours is due")

    def photograph(self, photo: Photo) -> None:
        if not photo.dice:
            raise Refused("I see no dice in that photo")
        if self.game.over or self.computers_turn:
            raise IllegalMove("no roll of yours is due")
        self.redraft(self.area.photograph(photo.dice, photo.count_sure))

    def play_for_computer(self, move: Move) -> None:
        self._append(Step((Line.of(self.game, move, Source.COMPUTER),)))
        self.forget()

    def correct(self, correction: Correction, fixed: Area | None = None) -> None:
        """``fixed`` is the area with the new face, where the correction is to a die of the open roll."""
        before = self.game
        self._append(correction)
        after, area = self.game, fixed or self.area
        same_moment = (before.turn, before.phase, before.aside) == (after.turn, after.phase, after.aside)
        if same_moment and (fixed or before.choosable == after.choosable):
            self.redraft(replace(area, trail=replace(area.trail, game=after)))
        else:
            self.forget()

    def undo(self) -> str:
        """Take back one tap or action of a person, and whatever the computer has played since. Says what."""
        log = self.log.append(Undo())
        while self._waits_for_computer(log):
            if not log.can_undo:
                raise IllegalMove("there is nothing to undo")
            log = log.append(Undo())
        was, kept = self.log.lines, len(log.lines)
        self._store(log)
        # What went wrong may be a habit that the table took for granted.
        self.redraft(replace(self.area, told=Told()).forget(self.game))
        if len(was) <= kept or was[:kept] != log.lines:
            return "a correction"
        return f"{was[kept].player}'s {describe(was[kept])}{' and on' if len(was) > kept + 1 else ''}"

    def redo(self) -> None:
        log = self.log.append(Redo())
        while log.can_redo and self._waits_for_computer(log):
            log = log.append(Redo())
        self._store(log)
        self.forget()

    def forget(self) -> None:
        self.redraft(self.area.forget(self.game))

    def save_again(self) -> None:
        self._store(self.log)

    @staticmethod
    def _waits_for_computer(log: Log) -> bool:
        return not log.game.over and log.game.to_play in log.setup.computers

    def _append(self, entry: Entry) -> None:
        self._store(self.log.append(entry))

    def _store(self, log: Log) -> None:
        self.stored = self._ledger.save(self.game_id, log)
        self.log = log
