"""Lists for one button: a tap moves, a hold picks, and there is always a way back."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from companion.drafting.drafter import Answer
from companion.games.log import Correction
from companion.games.moves import Move
from companion.games.results import ResultList
from companion.table.actions import Action
from companion.table.view import Listing

NOTICE_LETTERS = 56  # of a line to tap through: three rows of the smallest panel


class Go(Enum):
    BACK = "back"
    CLOSE = "close"
    MENU = "menu"


@dataclass(frozen=True)
class Open:
    """Show a list on top of this one."""

    page: Callable[[], "Page"]


@dataclass(frozen=True)
class Swap:
    """Show a list in place of this one and of the ``depth`` lists below it."""

    page: Callable[[], "Page"]
    depth: int = 0
    stay: bool = False  # the cursor stays where it is, as when ticking names


Request = Action | Answer | Correction
Item = tuple[str, Request | Go | Open | Swap]
BACK: Item = ("Back", Go.BACK)


@dataclass(frozen=True)
class Page:
    title: str
    items: Sequence[Item]
    asking: bool = False
    on_board: bool = False
    question: bool = False
    fleeting: bool = False  # it is about the dice that lie there, and closes when they change

    def listing(self, cursor: int) -> Listing:
        return Listing(
            self.title,
            tuple(label for label, _ in self.items),
            cursor,
            self.asking,
            self.on_board,
            self.question,
        )


def opens(label: str, page: Callable[..., Page], *arguments: object) -> Item:
    return label, Open(lambda: page(*arguments))


def reading_page(title: str, lines: Iterable[str]) -> Page:
    """Lines to tap through. Picking any of them closes the menu."""
    return Page(title, [(line, Go.CLOSE) for line in lines])


def notice_page(title: str, text: str) -> Page:
    return reading_page(title, textwrap.wrap(text, NOTICE_LETTERS, break_on_hyphens=False))


def results_page(title: str, results: ResultList, then: Callable[[Move], Request | Open]) -> Page:
    items = (
        (label, then(result)) if isinstance(result, Move) else opens(label, results_page, title, result, then)
        for label, result in results
    )
    return Page(title, [*items, BACK])


class Pages:
    """The lists that the players have opened, above the one that the table itself puts up."""

    def __init__(self) -> None:
        self._opened: list[Page] = []
        self._cursors = [0]  # the table's own list comes first
        self._standing: Page | None = None

    @property
    def top(self) -> Page | None:
        return self._opened[-1] if self._opened else self._standing

    @property
    def opened(self) -> bool:
        return bool(self._opened)

    @property
    def cursor(self) -> int:
        return self._cursors[-1]

    def stand(self, page: Page | None) -> None:
        if (page and page.listing(0)) != (self._standing and self._standing.listing(0)):
            self._cursors[0] = 0
        self._standing = page

    def advance(self) -> None:
        if self.top:
            self._cursors[-1] = (self.cursor + 1) % len(self.top.items)

    def open(self, page: Page, cursor: int = 0) -> None:
        self._opened.append(page)
        self._cursors.append(min(cursor, len(page.items) - 1))

    def swap(self, swap: Swap, picked: int) -> None:
        for _ in range(swap.depth + 1):
            self.back()
        self.open(swap.page(), picked if swap.stay else 0)

    def back(self) -> None:
        if self._opened:
            self._opened.pop()
            self._cursors.pop()

    def close(self) -> None:
        self._opened.clear()
        self._cursors = [0]

    def dice_changed(self, thrown: bool) -> None:
        """Close what was about the old dice. A fresh throw also closes a menu that was opened and left."""
        if any(page.fleeting for page in self._opened) or (thrown and len(self._opened) == 1):
            self.close()
