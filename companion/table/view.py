"""Everything that a panel, a terminal or a phone shows, as one immutable value."""

import re
from dataclasses import dataclass
from enum import StrEnum

from companion.games.catalogue import spec_of
from companion.games.game import Game
from companion.games.log import Log
from companion.games.scoreboard import Scoreboard
from companion.games.words import Cue as Cue
from companion.table.counter.rolls import CounterView


class Tap(StrEnum):
    """What a tap does while no list is showing."""

    COMMIT = "commit"
    WAIT = "wait"
    REFUSE = "refuse"
    PICK = "pick"  # open the list of keepers
    ENTER = "enter"  # open the list to enter a roll
    OFFER = "offer"  # open the list of legal moves
    GO_ON = "go-on"  # open the list of what to do after the game


@dataclass(frozen=True)
class ShownDie:
    face: int | None  # None for a symbol
    sure: bool = True
    kept: bool = False  # the draft sets it aside, or the rules do
    second: int | None = None  # the next likeliest face
    id: int | None = None  # its ``SeenDie.id``, if the camera saw it
    scores: bool | None = None  # None in a game in which all dice count alike


@dataclass(frozen=True)
class Listing:
    """A list in which a tap moves and a hold picks."""

    title: str
    items: tuple[str, ...]
    cursor: int = 0
    asking: bool = False  # a question or a pick-by-hand list, as opposed to a menu
    on_board: bool = False  # its items are "menu" and then numbers of the board's columns
    question: bool = False  # about a turn's score, so the scores stay in view


@dataclass(frozen=True)
class Chances:
    win: tuple[float, ...]  # by seat
    exact: bool


@dataclass(frozen=True)
class Invitation:
    """How a phone joins."""

    url: str  # with the code in it, for the QR code
    address: str  # as someone would type it
    code: str


@dataclass(frozen=True)
class WifiInvitation:
    """How a phone joins the device's own Wi-Fi."""

    name: str
    password: str

    @property
    def url(self) -> str:
        """For the QR code."""
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"


@dataclass(frozen=True)
class View:
    revision: int = 0  # rises whenever what a press or an action would do may have changed
    log: Log | None = None  # what is committed; None before the first game
    game_id: int | None = None  # in the store
    game: Game | None = (
        None  # the moment to draw: the one in which ``dice`` were rolled, or the next roll is due
    )
    ahead: Game | None = None  # after the moves that the dice show, for a preview on the board
    headline: str = ""  # "Ann: roll 4", "Bo wins"
    dice: tuple[ShownDie, ...] = ()  # the roll in question; a miscounted one can have dozens
    aside: tuple[int, ...] = ()  # set aside before that roll
    draft: str = ""  # "keep 6 6, rolled 4 1 1 2"
    message: str = ""  # a refusal, a doubt or a hint: "I see 5 dice, need 6"
    last: str = ""  # the last result, which stays up: "Bo +3 from Ann, now 3"
    tap: str = ""  # what a tap will do, in a few words: "lock", "keep 6 6", "next"; empty if nothing
    tap_does: Tap = Tap.REFUSE
    hold: str = "menu"
    ready: bool = False  # a tap would lock a roll
    listing: Listing | None = None
    invitation: Invitation | WifiInvitation | None = None  # fills the screen until the next press
    warning: str = ""  # lasts as long as its cause: "No camera", "Not saved: the disk is full"
    mistake: str = ""  # in the settings; also the warning, unless there is a graver one
    stored: bool = True
    can_undo: bool = False
    logo: int | None = None  # the face that it stands for, on the dice of the player who rolls
    cue: Cue | None = None  # only on the one view that follows its cause
    call: str = ""  # words to speak, likewise
    muted: bool = False
    has_buzzer: bool = False
    can_shut_down: bool = False
    chances: Chances | None = None  # while the coach is on
    coach: bool = False
    hands_free: bool = False
    countdown: int = 0  # seconds until a finished turn commits itself
    holding: float = 0.0  # from 0 to 1, while the button is down on its way to a hold
    tally: tuple[tuple[str, int], ...] = ()  # the evening's wins, most first
    counter: CounterView | None = None  # shown in place of the game while any roll is counted

    @property
    def asking(self) -> bool:
        return self.listing is not None and self.listing.asking

    @property
    def scoreboard(self) -> Scoreboard | None:
        if self.game is None:
            return None
        display = spec_of(self.game).display
        now = display.scoreboard(self.game)
        return now.previewing(display.scoreboard(self.ahead)) if self.ahead else now

    @property
    def unconfirmed(self) -> tuple[int, ...]:
        return self.log.unconfirmed if self.log else ()

    @property
    def doubts(self) -> str:
        """The turns that are marked "?", in words."""
        turns = () if self.counter else self.unconfirmed
        return f"Turn{'s' * (len(turns) > 1)} {', '.join(f'{turn}?' for turn in turns)}" if turns else ""

    @property
    def counting(self) -> str:
        return f"Scores in {self.countdown}" if self.countdown else ""

    @property
    def prompt(self) -> str:
        """The whole view as one line of text."""
        listed = ""
        if self.listing:
            items = (
                f"[{item}]" if n == self.listing.cursor else item for n, item in enumerate(self.listing.items)
            )
            listed = f"{self.listing.title} {' | '.join(items)}"
        presses = (f"{name}: {does}" for name, does in (("Tap", self.tap), ("Hold", self.hold)) if does)
        parts = (
            self.message,
            self.warning,
            self.doubts,
            self.last,
            self.headline,
            *(self.counter.lines if self.counter else ()),
            self.draft,
            self.counting,
            listed,
            *presses,
        )
        return " ".join(part if part.endswith("?") else f"{part.rstrip('.')}." for part in parts if part)
