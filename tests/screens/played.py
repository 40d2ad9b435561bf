"""The views of real games, from players who fumble, open every menu and pick anything."""

import random

from companion.table.actions import Press
from tests.table.helpers import Players

LEAVING = ("Rematch", "Start", "Shut down", "Review", "Hint", "Turn the coach")  # the last three take seconds


def views_of(game, names, seed, steps, rules=None):
    """Each different view, in order."""
    rng = random.Random(seed)
    players = Players(game, ",".join(names), rules, muted=False, shut_down=lambda: None)
    views, lying = [players.view], []
    for _ in range(steps):
        if players.view.listing:
            _browse(players, rng)
        else:
            players.play(_handle(players.view, lying, rng))
        if players.view != views[-1]:
            views.append(players.view)
        if players.game.over and rng.random() < 0.1:
            break
    return views


def _browse(players, rng):
    listing = players.view.listing
    if rng.random() < 0.6 or listing.items[listing.cursor].startswith(LEAVING):
        players.table.act(Press.TAP)
    else:
        players.play("hold")


def _handle(view, lying, rng):
    game, luck = view.game, rng.random()
    if luck < 0.04:
        return "hold"
    if luck < 0.35 or (view.ready and luck < 0.8):
        return "tap"
    if lying and not game.dice_due and luck < 0.8:
        return f"take {lying.pop(rng.choice([-1, -1, 0]))}"
    dice = game.dice_due if game.dice_due and luck < 0.96 else rng.randint(1, game.dice)
    lying[:] = sorted(rng.randint(1, 6) for _ in range(dice))
    return f"throw {' '.join(map(str, lying))}"
