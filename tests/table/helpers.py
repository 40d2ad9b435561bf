"""A table with nothing behind it, played by script."""

import random

from companion.games.catalogue import Setup
from companion.games.turns import describe
from companion.table.actions import Press
from companion.table.script import ScriptPlayer
from companion.table.table import Equipment, Table


class MemoryLedger:
    warning = ""

    def __init__(self):
        self.logs = {}
        self.order = []
        self.learnt = {}

    def begin(self, log):
        self.order.append(len(self.logs) + 1)
        self.logs[self.order[-1]] = log
        return self.order[-1]

    def save(self, game_id, log):
        self.logs[game_id] = log
        return True

    def resume(self, game_id):
        if game_id in self.logs:
            self.order.append(game_id)
        return self.logs.get(game_id)

    def current(self):
        return self.order[-1] if self.order else None

    def unfinished(self):
        latest = dict.fromkeys(reversed(self.order))
        return [(n, f"{self.logs[n].game.title} {n}") for n in latest if not self.logs[n].game.over]

    def names(self):
        return list(dict.fromkeys(name for log in self.logs.values() for name in log.setup.players))

    def habits(self, players):
        return {key: counts for key, counts in self.learnt.items() if key[0] in map(str.casefold, players)}

    def learn(self, counts):
        self.learnt |= counts

    def tally(self):
        return []


def no_photos(name):
    raise AssertionError(f"this test has no camera for {name}")


class Players:
    """``play("throw 6 6 5 2 3 4; tap")`` plays lines, and the properties say where that left the table."""

    def __init__(self, game="thirty", players="A,B", rules=None, computers=None, ledger=None, **equipment):
        self.ledger = ledger or MemoryLedger()
        self.table = Table(self.ledger, Equipment(rng=random.Random(1), **equipment))
        if game:
            names = tuple(players.split(","))
            self.table.start(Setup(game, names, names[0], rules or {}, computers or {}))
        else:
            self.table.resume()
        self.script = ScriptPlayer(self.table, no_photos)

    def play(self, lines):
        for line in lines.split(";"):
            self.script.play(line)
        return self

    def restart(self):
        return Players(None, ledger=self.ledger)

    def pick(self, *labels):
        """With the one button: tap to the first item that starts with each label, and hold."""
        for label in labels:
            items = self.view.listing.items
            wanted = [item for item in items if item == label] or [i for i in items if i.startswith(label)]
            assert wanted, f"{label!r} is not among {items}"
            while items[self.view.listing.cursor] != wanted[0]:
                self.next_item()
            self.play("hold")
        return self

    def next_item(self):
        assert not self.table.act(Press.TAP)

    @property
    def scored(self):
        """The moves that stand: "roll 2 3 4 5 6 6, keep 6 6"."""
        return ", ".join(map(describe, self.view.log.lines))

    @property
    def items(self):
        return self.view.listing.items

    @property
    def view(self):
        return self.table.view

    @property
    def game(self):
        return self.view.log.game

    @property
    def session(self):
        return self.table.session
