"""Lists for starting a game with the one button: which game, who plays, and the house rules."""

import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from companion.games.catalogue import GAMES, Level, Setup
from companion.games.game import LONGEST_NAME, HouseRule, RuleValue, find_seat, spell_value
from companion.table.actions import NewGame
from companion.table.menus.pages import BACK, Item, Open, Page, Request, Swap, opens

COMPUTERS = {"Computer": Level.BEST, "Easy computer": Level.EASY}
MOST_SEATS = 12  # that the short way offers; Players adds more
LETTERS_A_LIST = 6
LONGEST_LIST = 10  # values; a longer range is offered in groups of this many
MOST_GROUPS = 20  # in one list; more are grouped again


@dataclass(frozen=True)
class NewGameMenu:
    known: Sequence[str]  # names to offer
    last: Setup | None = None

    def games(self, others: Sequence[Item]) -> Page:
        items = [opens(kind.title, self._overview, self._proposed(name)) for name, kind in GAMES.items()]
        return Page("New game", [*items, *others])

    def _proposed(self, game: str) -> Setup:
        names = [*(self.last.players if self.last else self.known[:2])]
        while len(names) < GAMES[game].fewest_players:
            names.append(unused_name(names))
        rules = self.last.rules if self.last and self.last.game == game else {}
        levels = self.last.computers if self.last else {}
        return _seated(Setup(game, (), None, rules, levels), names[: GAMES[game].most_players])

    def _overview(self, setup: Setup) -> Page:
        starter = setup.first or ("by lot" if GAMES[setup.game].draws_lots else "first in the list")
        items = [
            (f"Start: {', '.join(setup.players)}", NewGame(setup)),
            *(
                [opens(f"How many: {len(setup.players)}", self._how_many, setup)]
                if len(_sizes(setup)) > 1
                else []
            ),
            opens("Players", self._players, setup),
            opens("House rules", self._rules, setup),
            opens(f"Who starts: {starter}", self._starter, setup),
            BACK,
        ]
        return Page(GAMES[setup.game].title, items)

    def _done(self, setup: Setup) -> Swap:
        return Swap(lambda: self._overview(setup), depth=1)

    def _how_many(self, setup: Setup) -> Page:
        """Further seats go to people who have played before, and then to ready-made names."""

        def item(size: int) -> Item:
            names = list({name.casefold(): name for name in (*setup.players, *self.known)}.values())
            while len(names) < size:
                names.append(unused_name(names))
            return f"{size} player{'s' * (size > 1)}", self._done(_seated(setup, names[:size]))

        return Page("How many play?", [*map(item, _sizes(setup)), BACK])

    def _players(self, setup: Setup, names: Sequence[str] = ()) -> Page:
        """Players sit in the order in which they are picked."""
        seated = setup.players
        names = names or tuple(dict.fromkeys([*seated, *self.known, *COMPUTERS]))

        def with_player(name: str) -> Callable[[], Page]:
            chosen = [n for n in seated if n != name] if name in seated else [*seated, name]
            return lambda: self._players(_seated(setup, chosen), tuple(dict.fromkeys([*names, name])))

        ticks: list[Item] = [
            (
                f"{seated.index(name) + 1}. {name}" if name in seated else name,
                Swap(with_player(name), stay=True),
            )
            for name in names
        ]
        guest = unused_name(names)
        items = [
            ("Done", self._done(setup)),
            *ticks,
            (f"Add {guest}", Swap(with_player(guest))),
            opens("Spell a name", spelling_page, "", lambda name: Swap(with_player(name), depth=1)),
        ]
        return Page("Players, in seating order", items)

    def _starter(self, setup: Setup) -> Page:
        items: list[Item] = [(name, self._done(replace(setup, first=name))) for name in setup.players]
        if GAMES[setup.game].draws_lots:
            items.append(("Draw lots", self._done(replace(setup, first=None))))
        return Page("Who starts?", [*items, BACK])

    def _rules(self, setup: Setup) -> Page:
        def item(rule: HouseRule) -> Item:
            value = spell_value(setup.rules.get(rule.name, rule.default))
            return opens(f"{rule.name.replace('_', ' ')}: {value}", self._values, setup, rule, rule.values, 1)

        rules = GAMES[setup.game].rules_type.house_rules()
        return Page("House rules", [("Done", self._done(setup)), *map(item, rules)])

    def _values(self, setup: Setup, rule: HouseRule, values: Sequence[RuleValue], depth: int) -> Page:
        def chosen(value: RuleValue) -> Item:
            changed = replace(setup, rules={**setup.rules, rule.name: value})
            return spell_value(value), Swap(lambda: self._rules(changed), depth)

        if len(values) <= LONGEST_LIST:
            return Page(rule.meaning, [*map(chosen, values), BACK])
        if rule.usual and depth == 1:
            other = opens("Another number", self._values, setup, rule, values, depth + 1)
            return Page(rule.meaning, [*map(chosen, rule.usual), other, BACK])
        size = LONGEST_LIST
        while len(values) > size * MOST_GROUPS:
            size *= LONGEST_LIST
        groups = [values[start : start + size] for start in range(0, len(values), size)]
        items = [opens(f"{g[0]} to {g[-1]}", self._values, setup, rule, g, depth + 1) for g in groups]
        return Page(rule.meaning, [*items, BACK])


def _sizes(setup: Setup) -> range:
    game = GAMES[setup.game]
    return range(game.fewest_players, (game.most_players or MOST_SEATS) + 1)


def _seated(setup: Setup, names: Sequence[str]) -> Setup:
    levels = {**COMPUTERS, **setup.computers}
    computers = {name: levels[name] for name in names if name in levels}
    first = setup.first if setup.first in names else None
    return replace(setup, players=tuple(names), first=first, computers=computers)


def unused_name(taken: Sequence[str]) -> str:
    candidates = (f"Player {number}" for number in range(1, len(taken) + 2))
    return next(name for name in candidates if find_seat(taken, name) is None)


def spelling_page(name: str, done: Callable[[str], Request | Swap]) -> Page:
    def add(letter: str) -> Item:
        return letter, Swap(lambda: spelling_page((name + letter).capitalize()[:LONGEST_NAME], done), depth=1)

    def letters(group: str) -> Item:
        return " ".join(group), Open(lambda: Page(f"{name}_", [*map(add, group), BACK]))

    alphabet = string.ascii_uppercase
    items = [
        letters(alphabet[start : start + LETTERS_A_LIST]) for start in range(0, len(alphabet), LETTERS_A_LIST)
    ]
    if name:
        items += [(f"Done: {name}", done(name)), ("Rub out", Swap(lambda: spelling_page(name[:-1], done)))]
    return Page(f"{name}_", [*items, BACK])
