"""Lists for entering dice by hand, which keep the game playable with a dead camera."""

from collections.abc import Callable, Sequence

from companion.games.catalogue import spec_of
from companion.games.dice import Faces
from companion.games.game import Game
from companion.games.moves import FACES, Keep, Roll, spell
from companion.games.words import capital
from companion.table.actions import FixDie
from companion.table.menus.pages import BACK, Go, Item, Open, Page, Request, Swap, opens
from companion.table.view import ShownDie

FEW_MOVES = 3  # that may stand before other lines of a list


def roll_page(game: Game, faces: Faces = ()) -> Page:
    def item(face: int) -> Item:
        if len(faces) + 1 == game.dice_due:
            return str(face), Roll(*faces, face)
        return opens(str(face), roll_page, game, (*faces, face))

    so_far = f" ({spell(faces)})" if faces else ""
    title = f"{game.to_play}'s die {len(faces) + 1} of {game.dice_due}{so_far}"
    return Page(title, [*map(item, FACES), BACK], asking=True)


def keepers_page(game: Game) -> Page:
    spec = spec_of(game)
    likely: list[Item] = [
        (capital(spec.words.move(game, Keep(*keep))) if keep else "Roll all again", Keep(*keep))
        for keep in dict.fromkeys(spec.choices.likely_keeps(game))
    ]
    items = [*likely, opens("Other dice", ticking_page, game, frozenset()), BACK]
    return Page(f"Keep which of {spell(game.choosable)}?", items, asking=True, fleeting=True)


def ticking_page(game: Game, ticked: frozenset[int]) -> Page:
    hand = game.choosable
    keep = [hand[place] for place in sorted(ticked)]

    def item(place: int) -> Item:
        label = f"{hand[place]} kept" if place in ticked else str(hand[place])
        return label, Swap(lambda: ticking_page(game, ticked ^ {place}), stay=True)

    items = [*map(item, range(len(hand))), (f"Done: keep {spell(keep)}", Keep(*keep)), BACK]
    return Page("Pick each die to keep", items, asking=True, fleeting=True)


def face_page(shown: int | None, likelier: Sequence[int | None], fix: Callable[[int], Request]) -> Page:
    faces = dict.fromkeys(face for face in (*likelier, *(f for f in FACES if f != shown)) if face)
    return Page(
        f"That {shown or 'symbol'} is really", [*((str(f), fix(f)) for f in faces), BACK], fleeting=True
    )


def fix_page(dice: Sequence[ShownDie]) -> Page:
    """The doubtful dice come first, and for each its likeliest faces."""

    def item(place: int) -> Item:
        die = dice[place]
        likelier = (die.second,) if die.sure else (die.face, die.second)
        page = Open(lambda: face_page(die.face, likelier, lambda face: FixDie(place, face)))
        return f"{die.face or 'symbol'}{'' if die.sure else '?'}", page

    places = sorted(range(len(dice)), key=lambda place: dice[place].sure)
    return Page("Which die is wrong?", [*map(item, places), BACK], fleeting=True)


def moves_page(game: Game) -> Page:
    """Whatever is legal. Moves that are made by picking a column stand on the board, by their numbers."""
    spec = spec_of(game)
    board, title = spec.display.scoreboard(game).board, spec.words.offer_question(game)
    columns = enumerate(board.columns if board else (), 1)
    placed: list[Item] = [(str(number), column.move) for number, column in columns if column.move]
    if len(placed) == len(game.legal_moves()) and not game.dice_due:
        return Page(title, [("menu", Go.MENU), *placed], on_board=True)
    going_on = [opens("Enter a roll", roll_page, game)] if game.dice_due else []
    going_on += [opens("Pick keepers", keepers_page, game)] if game.choosable else []
    items = move_items(game)
    items = [*items, *going_on] if len(items) <= FEW_MOVES else [*going_on, *items]
    return Page(
        title, [*items, BACK if game.choosable or game.dice_due else ("Menu", Go.MENU)], fleeting=True
    )


def move_items(game: Game) -> list[Item]:
    spec = spec_of(game)
    return [(capital(spec.words.move(game, move)), move) for move in spec.choices.offers(game)]
