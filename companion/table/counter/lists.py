"""The counter's lists for the one button, and its lines in the table's own."""

from collections.abc import Iterator, Sequence

from companion.drafting.weights import LOGO_FACES
from companion.games.catalogue import GAMES
from companion.games.moves import FACES
from companion.table.actions import Command
from companion.table.counter.requests import CountLogo, Recount, Verdict
from companion.table.counter.rolls import TITLE, CountedRoll, CounterView
from companion.table.evening import Evening
from companion.table.menus.pages import BACK, Go, Item, Page, opens, reading_page
from companion.vision.sighting import Scene, SeenDie

COUNT: Item = (TITLE, Command.COUNT)


def handful_item(evening: Evening) -> list[Item]:
    """The first line of a menu while more dice lie there than the game can use, or others after its end."""
    session, sighting = evening.session, evening.sighting
    if session and not (session.draft.problem or session.game.over or session.computers_turn):
        return []
    most = session.game.dice if session else max(game.dice for game in GAMES.values())
    number = 0 if sighting.scene is Scene.NO_CAMERA else len(sighting.dice)
    rolls_on = session and session.game.over and session.drafter.stray_throws and not session.draft.waiting
    handful = number > most or (rolls_on and 1 < number < most)
    return [(f"Count these {number} dice", Command.COUNT)] if handful else []


def counter_menu(counter: CounterView, more: Sequence[Item]) -> Page:
    about_roll = _roll_items(counter.roll) if counter.roll else ()
    earlier = [roll.words for roll in counter.earlier]
    items: list[Item] = [
        (counter.way_out, Command.STOP_COUNTING),
        ("Keep counting", Go.BACK),
        *about_roll,
        *([opens("Earlier rolls", reading_page, "Earlier rolls", earlier)] if earlier else []),
        *more,
    ]
    return Page(TITLE, items)


def logo_question(roll: CountedRoll) -> Page:
    faces = sorted(LOGO_FACES, key=lambda face: face != roll.logo)
    items: list[Item] = [(f"It is the {face}", CountLogo(face)) for face in faces]
    return Page("Which face is the logo?", [*items, ("Menu", Go.MENU)], asking=True)


def _roll_items(roll: CountedRoll) -> Iterator[Item]:
    if roll.other_count:
        yield roll.other_count, Verdict.OTHERWISE
    if roll.doubt and not roll.logo_in_doubt:
        yield "These dice are right", Verdict.RIGHT
    yield opens("Fix a die", _which_die, roll)
    if roll.has_logos:
        yield from ((f"The logo is the {face}", CountLogo(face)) for face in LOGO_FACES if face != roll.logo)
    yield "Discard this roll", Verdict.DISCARD


def _which_die(roll: CountedRoll) -> Page:
    """One die of each kind stands for its twins."""
    dice = {_name(die): die for die in sorted(roll.dice, key=lambda die: (die.sure, roll.face(die)))}
    items = [opens(name, _which_face, die) for name, die in dice.items()]
    return Page("Which die?", [*items, opens("One that is missing", _which_face, None), BACK])


def _name(die: SeenDie) -> str:
    name = f"A {die.face or 'logo'}"
    return name if die.sure else f"{name}, not sure"


def _which_face(die: SeenDie | None) -> Page:
    likeliest = (die.second,) if die and die.sure else (die.face, die.second) if die else ()
    faces = dict.fromkeys(face for face in (*likeliest, *FACES) if face)
    items: list[Item] = [(str(face), Recount(die.id if die else None, face)) for face in faces]
    if die:
        items.append(("It is no die", Recount(die.id, None)))
    return Page("What does it show?", [*items, BACK])
