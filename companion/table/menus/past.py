"""Lists for correcting an earlier turn."""

from companion.games.catalogue import spec_of
from companion.games.corrections import Proposal, fix_die
from companion.games.game import Game
from companion.games.log import Log
from companion.games.moves import Move, Roll
from companion.games.turns import Turn, describe, turns
from companion.table.actions import Correct
from companion.table.menus.by_hand import face_page
from companion.table.menus.pages import BACK, Go, Item, Open, Page, Request, opens, results_page


def turns_page(log: Log) -> Page:
    history = list(log.replay())

    def item(turn: Turn) -> Item:
        before, after = history[turn.start][0], history[turn.start + turn.count - 1][2]
        result = spec_of(after).words.last(after) if after.turn != turn.number else f"{turn.player}, so far"
        return opens(f"{turn.number}. {result}", _turn_page, log, turn, before)

    newest, *earlier = map(item, reversed(turns(log)))
    # The way back comes early, since a long game makes a long list.
    return Page("Correct which turn?", [newest, *earlier[:3], BACK, *earlier[3:]])


def _turn_page(log: Log, turn: Turn, before: Game) -> Page:
    rolls = [
        opens(describe(line).capitalize(), misread_page, log, turn.start + place)
        for place, line in enumerate(turn.lines)
        if isinstance(line.move, Roll)
    ]
    result = (
        [opens("Change the result", _result_page, turn, before, ())]
        if spec_of(before).results.for_button(before)
        else []
    )
    return Page(f"{turn.player}'s turn {turn.number}", [*result, *rolls, BACK])


def _result_page(turn: Turn, game: Game, moves: tuple[Move, ...]) -> Page:
    def then(move: Move) -> Request | Open:
        after = game.play(move)
        if after.turn == game.turn:
            return Open(lambda: _result_page(turn, after, (*moves, move)))
        return Correct(turn.start, turn.count, (*moves, move))

    return results_page(f"{turn.player}'s result", spec_of(game).results.for_button(game), then)


def misread_page(log: Log, index: int) -> Page:
    roll = log.lines[index].move
    faces = roll.faces if isinstance(roll, Roll) else ()

    def item(old: int) -> Item:
        return str(old), Open(lambda: face_page(old, (), lambda new: Correct(*fix_die(log, index, old, new))))

    return Page("Which die is wrong?", [*map(item, sorted(set(faces))), BACK])


def misfit_page(proposal: Proposal) -> Page:
    items: list[Item] = [("Leave it as it was", Go.CLOSE), ("Correct it", proposal.entry)]
    return Page(proposal.question, items, asking=True)
