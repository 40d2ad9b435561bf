"""Lay the later lines of a score sheet onto a game that a correction has changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from companion.games.dice import Faces, handfuls, holds, without
from companion.games.game import Game, Phase
from companion.games.log import Line, Source
from companion.games.moves import IllegalMove, Keep, Move, PlayOn, Roll, Skip, Total, spell
from companion.games.scouting import Scouting
from companion.games.thirty import PAR, Thirty
from companion.games.turns import SEATING, count_of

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
        return not game.over and (game.phase is not Phase.ROLL or bool(game.aside or game.choosable))

    def _follow_turn(self, played: Sequence[Played], number: int | None) -> None:
        """Lay one old turn onto the turn with this number, or else onto its player's next one."""
        broken: set[bool] = set()  # whether the attack, or what came before it, has lost its thread
        for before, line, _ in played:
            if isinstance(line.move, SEATING):
                self._play_on_if_over()
                if line.move != PlayOn():
                    self.seat(line)
                continue
            number = number or self._pass_to(line.player)
            in_turn = (self.game.turn, self.game.to_play) == (number, line.player) and not self.game.over
            attacking = line.phase is Phase.ATTACK
            # After one misfit, a later roll with the right number of dice is only a coincidence.
            adrift = attacking in broken and isinstance(line.move, Roll | Keep)
            fits = in_turn and not adrift and self._lay(before, line)
            if not fits and not self._says_nothing(before, line, number):
                broken.add(attacking)
                self.misfits.append(line)
        self._keep_total(played, number)

    def _lay(self, before: Game, line: Line) -> bool:
        self._bridge(before, line)
        if isinstance(line.move, Roll | Skip) and line.phase is not self.game.phase:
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
        stands = isinstance(self.game, Scouting) and line.move == Keep(*before.choosable)
        return stands and not any(lost.turn == line.turn for lost in self.misfits) and self._stood(number)

    def _stood(self, number: int | None) -> bool:
        last = self.game.last if isinstance(self.game, Scouting) else None
        return bool(last and last.steps and self.lines[-1].turn == number)

    def _bridge(self, before: Game, line: Line) -> None:
        """Reach the attack or the wild moves of a turn whose dice no longer lead there by themselves."""
        if self.game.phase not in (Phase.ROLL, Phase.CHOICE):
            return
        if line.phase is Phase.ATTACK and isinstance(before, Thirty):
            self._close_at(PAR + before.target)
        elif line.phase is Phase.WILD and self.game.choosable:
            self._stand()

    def _keep_total(self, played: Sequence[Played], number: int | None) -> None:
        """A turn of Thirty whose rolls have lost their thread still came to what it came to."""
        after = played[-1][2]
        building = self.game.turn == number and self.game.phase in (Phase.ROLL, Phase.CHOICE)
        followed = played[-1] is not self._later[-1]
        if building and followed and isinstance(after, Thirty) and after.last and after.last.total:
            self._close_at(after.last.total)

    def _close_turn(self) -> None:
        if isinstance(self.game, Scouting) and self.game.choosable:
            self._stand()
        if not self._begun():
            return
        game = self.game
        if isinstance(game, Thirty) and game.phase is Phase.ATTACK:
            hits = count_of(len(game.aside), "hit")
            self._close(Skip(), f"has an unfinished attack with {game.target}s: it ends with {hits}")
        elif isinstance(game, Scouting) and game.phase is Phase.WILD:
            self._close(Skip(), f"loses {count_of(game.wilds, 'wild move')} that nobody placed")
        else:
            self._close(Skip(), "is unfinished: it scores nothing")

    def _begun(self) -> bool:
        moves = (line for line in reversed(self.lines) if not isinstance(line.move, SEATING))
        return any(line.turn == self.game.turn for line in moves) and not self.game.over

    def _stand(self) -> None:
        self._close(Keep(*self.game.choosable), f"stands on {spell(self.game.choosable)}")

    def _close_at(self, total: int) -> None:
        self._close(Total(total), f"keeps its total of {total}")

    def _close(self, move: Move, words: str) -> None:
        player, number = self.game.to_play, self._old_number
        if self._try(move):
            self.closings.append(Closing(player, number, move, f"{player}'s turn {number} {words}"))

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
    return max(same_dice, key=lambda dice: (_worth(game, dice), -len(without(dice, kept))), default=kept)


def _worth(game: Game, dice: Faces) -> int:
    if isinstance(game, Scouting):
        return len(game.rules.scoring(dice))
    return sum(dice) if isinstance(game, Thirty) else 0
