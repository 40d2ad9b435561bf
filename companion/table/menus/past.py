"""Lists for correcting an earlier turn."""

from dataclasses import replace
from itertools import islice

from companion.games.catalogue import spec_of
from companion.games.corrections import ProposedCorrection, fix_die
from companion.games.game import Game
from companion.games.log import Log
from companion.games.moves import Move, Roll
from companion.games.turns import Turn, describe, turns
from companion.table.actions import Confirm, Correct
from companion.table.menus.by_hand import face_page
from companion.table.menus.pages import BACK, Go, Item, Open, Page, Request, opens, results_page
from companion.table.session import Question


def turns_page(log: Log) -> Page:
    history = list(log.replay())

    def item(turn: Turn) -> Item:
        before, after = history[turn.start][0], history[turn.start + turn.count - 1][2]
        result = spec_of(after).words.last(after) if after.turn != turn.number else f"{turn.player}, so far"
        return opens(
            f"{turn.number}{'?' if turn.number in log.unconfirmed else '.'} {result}",
            _turn_page,
            log,
            turn,
            before,
        )

    newest, *earlier = map(item, reversed(turns(log)))
    # The way back comes early, since a long game makes a long list.
    return Page("Correct which turn?", [newest, *earlier[:3], BACK, *earlier[3:]])


def question_page(log: Log, question: Question) -> Page:
    """A hold picks the likeliest answer, which is the one that is on the sheet."""
    answers: list[Item] = [(answer.label, answer) for answer in question.answers]
    title = "Which is right?" if answers else "I may have missed a throw"
    items = [
        *(answers or [(f"{_outcome(log, question.turn)} is right", Confirm(question.turn))]),
        opens("Something else", check_page, log, question.turn),
        ("Menu", Go.MENU),
    ]
    return Page(title, items, asking=True, question=True)


def check_page(log: Log, number: int) -> Page:
    """Confirm or correct a turn that is marked "?"."""
    turn = next(turn for turn in turns(log) if turn.number == number)
    page = _turn_page(log, turn, next(islice(log.replay(), turn.start, None))[0])
    return replace(page, title=f"Turn {number}: {_outcome(log, number)}?")


def _outcome(log: Log, number: int) -> str:
    after = log.after_turn(number)
    return (
        spec_of(after).words.outcome(after) if after.turn > number or after.only_moves_due else after.to_play
    )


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
    confirm = [("It is right", Confirm(turn.number))] if turn.number in log.unconfirmed else []
    return Page(f"{turn.player}'s turn {turn.number}", [*confirm, *result, *rolls, BACK])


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


def misfit_page(proposal: ProposedCorrection) -> Page:
    items: list[Item] = [("Leave it as it was", Go.CLOSE), ("Correct it", proposal.entry)]
    return Page(proposal.question, items, asking=True)
