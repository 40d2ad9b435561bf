"""A game's words. The defaults suit any game."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic

from companion.games.dice import Faces
from companion.games.game import G, Phase
from companion.games.moves import Keep, Move, spell


def names(players: Sequence[str]) -> str:
    return "".join(players) if len(players) < 2 else f"{', '.join(players[:-1])} and {players[-1]}"


def count_of(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'' if number == 1 else 's'}"


def capital(text: str) -> str:
    """Unlike ``str.capitalize``, this leaves the names in a sentence alone."""
    return text[:1].upper() + text[1:]


class Cue(StrEnum):
    """A sound."""

    LOCKED = "locked"
    REFUSED = "refused"
    HIT = "hit"
    BUST = "bust"
    WON = "won"


@dataclass(frozen=True)
class RulesText:
    blurb: str = ""
    points: tuple[tuple[str, str], ...] = ()  # each a heading and a few sentences
    footnote: str = ""


@dataclass(frozen=True)
class WayToGoOn:
    """A way to go on with a game that is over."""

    move: Move
    label: str  # for the button's list
    short_label: str  # for the page, which shows the warning beside it
    warning: str


class Words(Generic[G]):
    stop = "keep all"
    offer_title = "Which move?"  # of the list of legal moves
    seating_note = ""  # what a latecomer starts with

    def rules_text(self, game: G) -> RulesText:
        """The rules, short enough to teach from, under this game's house rules."""
        return RulesText()

    def offer_question(self, game: G) -> str:
        return self.offer_title

    def headline(self, game: G) -> str:
        if game.over:
            return f"{names(game.winners)} {'wins' if len(game.winners) == 1 else 'win'}"
        if game.dice_due:
            return f"{game.to_play}: roll {game.dice_due}"
        return f"{game.to_play}: {'set aside' if game.phase == Phase.CHOICE and game.choosable else 'choose'}"

    def turn(self, game: G) -> str:
        """For the score sheet: what the turn that has just ended came to."""
        return ""

    def last(self, game: G) -> str:
        """For the screen: the same, with the player's name."""
        return ""

    def outcome(self, game: G) -> str:
        """For an answer to a question: the same, in as few words as tell it from other turns."""
        return self.last(game) or ", ".join(self.score_lines(game))

    def result(self, game: G) -> str:
        return f"{names(game.winners) or 'nobody'} won"

    def call(self, before: G, after: G) -> str:
        """What a referee would say aloud about a step."""
        said = [self.last(after)] if after.turn != before.turn else []
        return ". ".join(filter(None, [*said, self.headline(after) if after.over else ""]))

    def cue(self, before: G, after: G) -> Cue:
        return Cue.WON if after.over else Cue.LOCKED

    def move(self, game: G, move: Move) -> str:
        """A move that is about to be made."""
        return self.stop if isinstance(move, Keep) and move.faces == game.choosable else move.words

    def keep_button(self, game: G, faces: Faces) -> str:
        """For the page, once these dice have been touched."""
        return capital(self.stop) if faces == game.choosable else f"Keep {spell(faces)}"

    def aside(self, game: G) -> str:
        """The caption of the dice that are set aside."""
        return "Aside"

    def score_lines(self, game: G) -> Sequence[str]:
        scores = getattr(game, "scores", [""] * len(game.players))
        return [f"{score} {name}".strip() for name, score in zip(game.players, scores, strict=True)]

    def endings(self, game: G) -> Sequence[WayToGoOn]:
        return ()
