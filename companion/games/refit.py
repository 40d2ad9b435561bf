"""Lay the later lines of a score sheet onto a game that a correction has changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from companion.games.catalogue import spec_of
from companion.games.dice import Faces, handfuls, holds, without
from companion.games.game import Game, Phase
from companion.games.log import Line, Source
from companion.games.moves import IllegalMove, Keep, Move, PlayOn, Roll, Skip
from companion.games.repairs import Repair
from companion.games.turns import is_seating

Played = tuple[Game, Line, Game]  # a line, between the game before it and the game after it


@dataclass(frozen=True)
class Closing:
    """A move that nobody made, put in to end a turn so that the turns after it can stand."""

    player: str
    turn: int  # as numbered before the correction
    move: Move
    words: str


class Refit:
    """``write`` the corrected moves, then ``follow`` with the later lines."""

    def __init__(self, game: Game, earlier: Sequence[Line], later: Sequence[Played]) -> None:
        self.game = game
        self.lines = list(earlier)
        self.misfits: list[Line] = []
        self.closings: list[Closing] = []
        self._later = later
        self._repairs = spec_of(game).repairs
        # Players who chose to play on still do, wherever the end of the game now falls.
        self._play_on = next((line for _, line, _ in later if line.move == PlayOn()), None)
        self._old_number = game.turn

    def write(self, move: Move, origin: Line | None = None) -> None:
        game, self.game = self.game, self.game.play(move)
        line = origin or Line.of(game, move)
        if (
            line.source is Source.CAMERA
            and line.read is None
            and isinstance(line.move, Roll)
            and move != line.move
        ):
            line = replace(line, read=line.move.faces)
        self.lines.append(replace(line, player=game.to_play, turn=game.turn, phase=game.phase, move=move))

    def seat(self, line: Line) -> None:
        """Let a player join or leave, or all play on, as they did in this line."""
        if not self._try(line.move, line):
            self.misfits.append(line)

    def follow(self) -> None:
        for place, (number, group) in enumerate(groupby(self._later, key=lambda played: played[1].turn)):
            played = list(group)
            game, line, _ = played[0]
            if place == 0 and (number, line.player) == (self.game.turn, self.game.to_play):
                self._old_number = number
                self._follow_turn(played, self.game.turn)
            elif place == 0 and self._is_mid_turn(game):
                self._follow_turn(played, self.lines[-1].turn if self.lines else self.game.turn)
            else:
                self._close_turn()
                self._old_number = number
                self._follow_turn(played, None)
        if self._play_on:
            self._play_on_if_over()
        if self._play_on:
            self.misfits.append(self._play_on)

    @staticmethod
    def _is_mid_turn(game: Game) -> bool:
        return not game.over and (game.phase != Phase.ROLL or bool(game.aside or game.choosable))

    def _follow_turn(self, played: Sequence[Played], number: int | None) -> None:
        """Lay one old turn onto the turn with this number, or else onto its player's next one."""
        broken: set[str] = set()  # the stages of the turn that have lost their thread
        for before, line, _ in played:
            if is_seating(line):
                self._play_on_if_over()
                if line.move != PlayOn():
                    self.seat(line)
                continue
            number = number or self._pass_to(line.player)
            in_turn = (self.game.turn, self.game.to_play) == (number, line.player) and not self.game.over
            stage = Phase.ROLL if line.phase == Phase.CHOICE else line.phase
            # After one misfit, a later roll with the right number of dice is only a coincidence.
            adrift = stage in broken and isinstance(line.move, Roll | Keep)
            fits = in_turn and not adrift and self._lay(before, line)
            if not fits and not self._says_nothing(before, line, number):
                broken.add(stage)
                self.misfits.append(line)
        if self.game.turn == number and played[-1] is not self._later[-1]:
            self._close(self._repairs.restore(self.game, played[-1][2]))

    def _lay(self, before: Game, line: Line) -> bool:
        self._close(self._repairs.bridge(self.game, before))
        if isinstance(line.move, Roll | Skip) and line.phase != self.game.phase:
            return False
        if isinstance(line.move, Keep):
            return self._try(Keep(*_carry(line.move.faces, before.choosable, self.game)), line)
        return self._try(line.move, line)

    def _try(self, move: Move, origin: Line | None = None) -> bool:
        try:
            self.write(move, origin)
        except IllegalMove:
            return False
        return True

    def _says_nothing(self, before: Game, line: Line, number: int | None) -> bool:
        """Whether a line only ends something that now ends by itself."""
        if isinstance(line.move, Skip):
            return True
        whole = not any(lost.turn == line.turn for lost in self.misfits)
        just_played = bool(self.lines) and self.lines[-1].turn == number
        return whole and just_played and self._repairs.is_needless(self.game, before, line.move)

    def _close_turn(self) -> None:
        while self._begun() and self._close(self._repairs.close(self.game)):
            pass

    def _begun(self) -> bool:
        moves = (line for line in reversed(self.lines) if not is_seating(line))
        return any(line.turn == self.game.turn for line in moves) and not self.game.over

    def _close(self, repair: Repair | None) -> bool:
        player, number = self.game.to_play, self._old_number
        if repair is None or not self._try(repair.move):
            return False
        self.closings.append(Closing(player, number, repair.move, f"{player}'s turn {number} {repair.words}"))
        return True

    def _pass_to(self, player: str) -> int | None:
        """Skip those who have no turn on the sheet. The player's turn number, or None if they are out."""
        self._play_on_if_over()
        game, skipped = self.game, list[str]()
        while game.to_play != player and not game.over and len(skipped) < len(game.players):
            skipped.append(game.to_play)
            try:
                game = game.play(Skip())
            except IllegalMove:
                return None
        if game.over or game.to_play != player:
            return None
        for absent in skipped:
            self.write(Skip())
            words = f"{absent}'s missing turn before {player}'s turn {self._old_number} is skipped"
            self.closings.append(Closing(absent, self._old_number, Skip(), words))
        return game.turn

    def _play_on_if_over(self) -> None:
        if self._play_on and self.game.over and self._try(PlayOn(), self._play_on):
            self._play_on = None


def _carry(kept: Faces, offered: Faces, game: Game) -> Faces:
    """The same dice as ``kept``, now that some of those ``offered`` have other faces.

    Where the changed die had a twin and only one of them was kept, the player kept the better one.
    """
    gone, come = without(offered, game.choosable), without(game.choosable, offered)
    same_dice = (
        dice
        for dice in handfuls(game.choosable, len(kept))
        if holds(gone, without(kept, dice)) and holds(come, without(dice, kept))
    )
    worth = spec_of(game).choices.worth
    return max(same_dice, key=lambda dice: (worth(game, dice), -len(without(dice, kept))), default=kept)
