"""The words of scripts and of the terminal: what a camera and a button would notice, and actions."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import count
from math import ceil

from companion.errors import CompanionError
from companion.games.catalogue import move_kinds
from companion.games.moves import IllegalMove, Keep, Move, Roll, spell
from companion.games.notation import from_terms, to_text
from companion.table.actions import Action, Command, Press
from companion.table.table import Table
from companion.table.timers import COUNTDOWN_SECONDS
from companion.vision.sighting import Scene, SeenDie, Sighting

MOST_DICE = 60  # in the area: the reader's own limit
FIRST_ID = 10**9  # far from those of a real camera, which may be watching too
LINE_SECONDS = 2.0  # each line happens well after the one before, and well within a countdown
WAIT_SECONDS = 2 * COUNTDOWN_SECONDS + 1
SINGLE_WORDS: dict[str, Action] = {
    "tap": Press.TAP,
    "hold": Press.HOLD,
    "undo": Command.UNDO,
    "redo": Command.REDO,
    "hint": Command.HINT,
    "rematch": Command.REMATCH,
}
WORDS = ("throw", "add", "take", "slide", "turn", "wait", "photo", *SINGLE_WORDS)
Photographer = Callable[[str], Sighting]  # a picture's name to its dice, whose ids do not matter


class BadLine(CompanionError):
    """A line that cannot be understood."""


@dataclass(frozen=True)
class Handle:
    """Dice are thrown, added, taken, slid, turned or left be. ``faces`` is None for all that lie there."""

    verb: str
    faces: tuple[int, ...] | None
    seconds: tuple[tuple[int, int], ...] = ()  # for each unsure die: its place, and the next likeliest face


@dataclass(frozen=True)
class Picture:
    name: str


def parse(line: str, game: str | None = None) -> Action | Handle | Picture | None:
    """None for a blank line or a comment. Where games share a verb, it is that of ``game``."""
    first, *rest = line.split(None, 1) or [""]
    if first.lower() == "photo":
        return Picture(_file_name("".join(rest)))
    verb, *typed = line.partition("#")[0].replace(",", " ").split() or [""]
    verb, terms = verb.lower(), [term.lower() for term in typed]
    if not verb:
        return None
    if verb in SINGLE_WORDS:
        if terms:
            raise BadLine(f"{verb} stands alone on its line")
        return SINGLE_WORDS[verb]
    match verb, terms:
        case "keep", ["all"]:
            return Command.KEEP_ALL
        case "keep", ["none"]:
            return Keep()
        case "keep", _:
            return Keep(*_faces(verb, terms))
        case "roll", _:
            return Roll(*_faces(verb, terms))
        case "take" | "slide", ["all"]:
            return Handle(verb, None)
        case "wait", []:
            return Handle(verb, ())
        case "wait", _:
            raise BadLine("wait stands alone on its line")
        case "turn", _ if len(terms) != 2:
            raise BadLine("turn takes the face that lies there and the new one, such as: turn 6 3")
        case "throw" | "add" | "take" | "slide", _:
            parts = [term.partition("?") for term in terms]
            seconds = ((place, _second(*part)) for place, part in enumerate(parts) if part[1])
            return Handle(verb, _faces(verb, [face for face, _, _ in parts]), tuple(seconds))
        case "turn", _:
            return Handle(verb, _faces(verb, terms))
    kinds = move_kinds(game)
    if verb in kinds:
        try:
            return from_terms(kinds[verb], typed)
        except IllegalMove as error:
            raise BadLine(str(error)) from None
    near = get_close_matches(verb, [*WORDS, *kinds], n=1)
    advice = f"did you mean {near[0]}?" if near else f"the words are {', '.join([*WORDS, *kinds])}"
    raise BadLine(f"{verb[:20]!r} is not a word here: {advice}")


def words(action: Action) -> str:
    """The line that ``parse`` turns into this action, or a comment where there is none."""
    match action:
        case Move():
            return to_text(action)
        case Command.KEEP_ALL:
            return "keep all"
    return next((word for word, meant in SINGLE_WORDS.items() if meant == action), f"# {action!r}")


def _faces(verb: str, terms: Sequence[str]) -> tuple[int, ...]:
    if not terms:
        raise BadLine(f"{verb} needs dice, such as: {verb} 6 6")
    if len(terms) > MOST_DICE:
        raise BadLine(f"a line holds at most {MOST_DICE} dice")
    for word in terms:
        if word not in tuple("123456"):
            raise BadLine(f"a die is a number from 1 to 6, with spaces between dice, not {word[:20]!r}")
    return tuple(int(word) for word in terms)


def _second(face: str, _: str, second: str) -> int:
    if second not in tuple("123456") or second == face:
        raise BadLine("an unsure die is its likeliest face, a ? and another face, such as: 5?3")
    return int(second)


def _file_name(text: str) -> str:
    """A name may hold spaces and #. A comment after it starts with a space; quotes keep even that."""
    text = text.strip()
    if text[:1] in ("'", '"') and text[0] in text[1:]:
        name = text[1 : text.index(text[0], 1)]
    else:
        name = f" {text}".replace("\t", " ").partition(" #")[0].strip()
    if not name:
        raise BadLine("photo needs a file, such as: photo rolls/7.jpg")
    return name


class Tray:
    """An imagined roll area, which makes the sightings that a camera would."""

    def __init__(self, photographer: Photographer) -> None:
        self._photographer = photographer
        self._ids = count(FIRST_ID)
        self._throws: dict[int, int] = {}  # by die: the first die of the throw that brought it
        self._throw: int | None = None  # the first die of a throw that nobody has touched yet
        self.sighting = Sighting()

    def handle(self, line: Handle | Picture) -> Iterator[Sighting]:
        if isinstance(line, Picture):
            seen = self._photographer(line.name)
            yield self._leave(())
            yield self._leave(self._landing(seen.dice), seen)
            return
        if line.verb == "throw":
            yield self._leave(())
        lying = self.sighting.dice
        if line.verb in ("throw", "add"):
            if len(lying) + len(line.faces or ()) > MOST_DICE:
                raise BadLine(f"the area holds at most {MOST_DICE} dice")
            seconds = dict(line.seconds)
            dice = [
                SeenDie(0, face, n not in seconds, seconds.get(n)) for n, face in enumerate(line.faces or ())
            ]
            yield self._leave((*lying, *self._landing(dice)))
        elif line.verb == "turn" and line.faces:
            (turned,) = self._newest(Handle("turn", line.faces[:1]))
            yield replace(self.sighting, scene=Scene.COVERED)
            shown = replace(turned, face=line.faces[1], sure=True, second=None)
            yield self._leave([shown if die is turned else die for die in lying])
        elif line.verb == "take":
            chosen = self._newest(line)
            yield self._leave([die for die in lying if die not in chosen])
        elif line.verb == "slide":
            chosen = self._newest(line)
            yield self._leave([replace(die, slid=True) if die in chosen else die for die in lying])

    def _landing(self, dice: Sequence[SeenDie]) -> list[SeenDie]:
        landed = [replace(die, id=next(self._ids)) for die in dice]
        for die in landed:
            self._throws[die.id] = self._throw = self._throw or die.id
        return landed

    def _newest(self, line: Handle) -> list[SeenDie]:
        lying, self._throw = self.sighting.dice, None
        if line.faces is None:
            return list(lying)
        # Of twins in one throw, the one that was not slid is meant, unless the line takes just the slid dice.
        last = [die for die in lying if self._throws[die.id] == self._throws[lying[-1].id]]
        slid, unmoved = (Counter(die.face for die in last if die.slid is moved) for moved in (True, False))
        pile = line.verb == "take" and slid == Counter(line.faces) != unmoved
        free = sorted(lying, key=lambda die: (-self._throws[die.id], die.slid != pile, not die.sure, -die.id))
        chosen, seconds = [], dict(line.seconds)
        for place, face in enumerate(line.faces):
            twins = [die for die in free if die.face == face and die not in chosen]
            meant = [die for die in twins if not die.sure and die.second == seconds.get(place)]
            die = next(iter(meant or twins), None)
            if die is None:
                held = " ".join(str(die.face or "symbol") for die in lying) or "nothing"
                raise BadLine(f"cannot {line.verb} {spell(line.faces)}: the area holds {held}")
            chosen.append(die)
        return chosen

    def _leave(self, dice: Sequence[SeenDie], like: Sighting | None = None) -> Sighting:
        self.sighting = replace(like or Sighting(), dice=tuple(dice))
        self._throws = {die.id: self._throws[die.id] for die in dice}
        return self.sighting


class ScriptPlayer:
    """Plays lines at a table, with no thread and no clock."""

    def __init__(self, table: Table, photographer: Photographer) -> None:
        self._table = table
        self._tray = Tray(photographer)
        self.now = 0.0
        table.see(self._tray.sighting)
        if table.session:
            table.session.forget()  # nothing was thrown unseen into a tray that is only imagined
        self._wait()

    def play(self, line: str) -> bool:
        """False for a blank line or a comment. Raises ``BadLine``."""
        game = self._table.view.game
        parsed = parse(line, game.name if game else None)
        if isinstance(parsed, Handle | Picture):
            for sighting in self._tray.handle(parsed):
                self._table.see(sighting)
        elif parsed is None:
            return False
        else:
            self._table.act(parsed)
        if parsed == Handle("wait", ()):
            for _ in range(ceil(WAIT_SECONDS / LINE_SECONDS)):
                self._wait()
        self._wait()
        return True

    def _wait(self) -> None:
        """Let time pass, for as long as the computer has moves to make."""
        while True:
            self.now += LINE_SECONDS
            self._table.tick(self.now)
            if not self._table.computer_playing:
                return
