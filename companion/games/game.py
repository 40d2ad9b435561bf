"""What every game has in common: players, phases, house rules and the way a move is played."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Self, TypeVar

from companion.errors import CompanionError
from companion.games.dice import Faces
from companion.games.moves import IllegalMove, Move, Roll, count_dice
from companion.games.released import Phase as Phase

RuleValue = bool | int | str
LONGEST_NAME = 40  # characters: more than any screen can show
_JOINERS = "\u200c\u200d"  # Persian, Indian scripts and emoji need them
_NEEDLESS_JOINERS = re.compile(f"(?<![^ -~])[{_JOINERS}]+|[{_JOINERS}]+(?![^ -~])")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that print as nothing


class BadSetup(CompanionError, ValueError):
    """The players or house rules do not make a game."""


def spell_value(value: RuleValue) -> str:
    return str(value).lower()


def house_rule(
    default: RuleValue, values: Sequence[RuleValue], meaning: str, usual: Sequence[RuleValue] = ()
) -> Any:
    """The button's list offers the ``usual`` values first, where there are too many to tap through."""
    return field(default=default, metadata={"values": values, "meaning": meaning, "usual": usual})


@dataclass(frozen=True)
class HouseRule:
    name: str
    default: RuleValue
    values: Sequence[RuleValue]
    meaning: str
    usual: Sequence[RuleValue] = ()

    def refuse(self, value: object) -> BadSetup:
        if isinstance(self.values, range):
            legal = f"a number from {self.values[0]} to {self.values[-1]}"
        else:
            legal = " or ".join(map(spell_value, self.values))
        return BadSetup(f"the house rule {self.name} is {legal}, not {value!r}")


@dataclass(frozen=True)
class Rules:
    """A game's house rules. Each field is declared with ``house_rule``."""

    def __post_init__(self) -> None:
        for rule in self.house_rules():
            value = getattr(self, rule.name)
            if type(value) is not type(rule.default) or value not in rule.values:
                raise rule.refuse(value)

    @classmethod
    def house_rules(cls) -> tuple[HouseRule, ...]:
        return tuple(HouseRule(f.name, getattr(cls, f.name), **f.metadata) for f in fields(cls))

    @classmethod
    def parse(cls, settings: Mapping[str, RuleValue]) -> Self:
        """Rules from values as people type them, such as ``{"limit": "50"}``."""
        known = {rule.name: rule for rule in cls.house_rules()}
        chosen = {}
        for name, value in settings.items():
            rule = known.get(name.strip().lower().replace("-", "_"))
            if rule is None:
                raise BadSetup(f"this game has no house rule {name!r}; it has {', '.join(known) or 'none'}")
            legal = {spell_value(v): v for v in rule.values}
            text = spell_value(value).strip()
            if (text := (text.lstrip("0") or "0") if text.isdigit() else text) not in legal:
                raise rule.refuse(value)
            chosen[rule.name] = legal[text]
        return cls(**chosen)


def clean_name(name: str) -> str:
    """A player's name without stray spaces, and with accents in one canonical form."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not name:
        raise BadSetup("a player's name is empty")
    if len(name) > LONGEST_NAME:
        raise BadSetup(
            f"a name has at most {LONGEST_NAME} characters: {name[:LONGEST_NAME]!r}... is too long"
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise BadSetup(f"the name {name!r} holds a character that cannot be shown")
    return name


def typed_name(name: str) -> str:
    """A new name, without the marks that cannot be seen. Joiners stay inside a word that needs them."""
    shown = (
        letter
        for letter in name
        if letter in _JOINERS or not (unicodedata.category(letter) == "Cf" or letter in _BLANKS)
    )
    return clean_name(_NEEDLESS_JOINERS.sub("", "".join(shown)))


def find_seat(players: Sequence[str], name: str) -> int | None:
    wanted = clean_name(name).casefold()
    return next((seat for seat, player in enumerate(players) if player.casefold() == wanted), None)


def take_seats(names: Sequence[str], first: str | None) -> tuple[tuple[str, ...], int]:
    """The players' names, checked, and the seat of the one who starts."""
    players = tuple(map(clean_name, names))
    for seat, name in enumerate(players):
        if find_seat(players, name) != seat:
            raise BadSetup(f"two players are called {name}")
    starter = 0 if first is None else find_seat(players, first)
    if starter is None:
        raise BadSetup(f"{first} cannot start: the players are {', '.join(players)}")
    return players, starter


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    """One moment of a game. It never changes: ``play`` returns the next one."""

    name: ClassVar[str]
    title: ClassVar[str]
    dice: ClassVar[int]
    rules_type: ClassVar[type[Rules]]
    fewest_players: ClassVar[int] = 2
    most_players: ClassVar[int | None] = None
    draws_lots: ClassVar[bool] = False  # for who starts, when the players name nobody
    seats_change: ClassVar[bool] = False  # it takes ``Join`` and ``Leave``

    players: tuple[str, ...]
    rules: Rules
    seat: int = 0  # of the player whose turn it is
    turn: int = 1
    phase: str = Phase.ROLL
    aside: Faces = ()  # the dice that this turn has set aside
    rolled: Faces = ()  # the roll that waits for a choice
    winners: tuple[str, ...] = ()

    @classmethod
    @abstractmethod
    def start(cls, players: Sequence[str], rules: Any = None, first: str | None = None) -> Self:
        """A new game. The first in the list starts, unless ``first`` names another."""

    @abstractmethod
    def play(self, move: Move) -> Self:
        """The game after this move. Raises ``IllegalMove``."""

    @abstractmethod
    def legal_moves(self) -> tuple[Move, ...]:
        """The choices open to the player. A roll may be due beside them, and must be if there are none."""

    @property
    def choosable(self) -> Faces:
        """The dice that a ``Keep`` picks from."""
        return self.rolled

    @property
    def to_play(self) -> str:
        return self.players[self.seat]

    @property
    def present(self) -> tuple[str, ...]:
        """The players who have not gone home."""
        return self.players

    @property
    def over(self) -> bool:
        return self.phase == Phase.OVER

    @property
    def dice_due(self) -> int:
        """The size of the roll that is due, else 0."""
        return self.dice - len(self.aside) % self.dice if self._rolling else 0

    @property
    def only_moves_due(self) -> bool:
        """Whether play waits for a move that is neither a roll nor a set-aside."""
        return not (self.over or self.dice_due or self.choosable)

    @property
    def _rolling(self) -> bool:
        return self.phase == Phase.ROLL

    def _refuse(self) -> IllegalMove:
        if self.dice_due:
            return IllegalMove(f"a roll of {count_dice(self.dice_due)} is due")
        if self.over:
            return IllegalMove("the game is over")
        if self.choosable:
            return IllegalMove(f"{self.to_play} must choose which dice to keep")
        return IllegalMove(f"{self.to_play} must {' or '.join(move.words for move in self.legal_moves())}")

    def _check_roll(self, roll: Roll) -> None:
        if not self.dice_due:
            raise self._refuse()
        if len(roll.faces) != self.dice_due:
            raise IllegalMove(f"{self._refuse()}, not {len(roll.faces)}")


G = TypeVar("G", bound=Game)
