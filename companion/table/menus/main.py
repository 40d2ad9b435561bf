"""The menu, and the lists that the table puts up by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.drafting.weights import LOGO_FACES
from companion.games.catalogue import spec_of
from companion.games.game import Game, find_seat
from companion.games.moves import Join, Leave, Roll, Skip
from companion.games.turns import turns
from companion.games.words import capital
from companion.table.actions import Command, NameLogo, Resume
from companion.table.counter.lists import COUNT, handful_item
from companion.table.equipment import Switches
from companion.table.evening import Evening
from companion.table.menus import by_hand, past
from companion.table.menus.new_game import NewGameMenu, spelling_page, unused_name
from companion.table.menus.pages import BACK, Go, Item, Page, opens, reading_page, results_page
from companion.table.presenter import commit_words, showing
from companion.table.session import GameSession

MOST_CHECKS = 3  # the latest turns in doubt; Correct a turn reaches the rest


@dataclass(frozen=True)
class Menus:
    evening: Evening
    switches: Switches
    players: Sequence[str]  # names from the settings

    def standing(self) -> Page | None:
        """The list that is up without anyone having asked for it."""
        session = self.evening.session
        if session is None:
            games = self.new_game([COUNT, *self._parked(), *self.switches.items()])
            return replace(games, items=[*handful_item(self.evening), *games.items])
        if session.computers_turn:
            return None
        if player := session.unknown_logo:
            faces: list[Item] = [(f"It is the {face}", NameLogo(face)) for face in LOGO_FACES]
            return Page(f"Which face is {player}'s logo?", [*faces, ("Menu", Go.MENU)], asking=True)
        if session.question:
            return past.question_page(session.log, session.question)
        if session.game.only_moves_due and not session.draft.waiting:
            return by_hand.moves_page(session.game)
        return None

    def main(self, session: GameSession) -> Page:
        """Two slow presses pick the first item, so that loses nothing while a draft waits."""
        draft, log = session.draft, session.log
        drafted = draft.waiting or bool(draft.problem)
        first: Item = BACK if draft.problem or not drafted else (capital(commit_words(draft)), Command.COMMIT)
        handful = handful_item(self.evening)
        items = [
            *handful,
            *([first] if drafted else []),
            ("Undo", Command.UNDO),
            *([("Discard the draft", Command.DISCARD)] if drafted else []),
            *([("Redo", Command.REDO)] if log.can_redo else []),
            *([] if draft.problem else [BACK]),
            *(
                opens(f"Check turn {turn}?", past.check_page, log, turn)
                for turn in log.unconfirmed[::-1][:MOST_CHECKS]
            ),
            *self._dice(session),
            *([] if handful else [COUNT]),
            *(self._going_on(session) if session.game.over else self._turn(session)),
            opens("More", self._more, session),
        ]
        return Page("Menu", items, fleeting=drafted)

    def after_game(self, session: GameSession) -> Page:
        rematch, *others = self._going_on(session)
        items = [*handful_item(self.evening), rematch, COUNT, *others]
        return Page("What next?", [*items, *self.switches.shut_down_item(), BACK])

    def new_game(self, others: Sequence[Item] = (BACK,)) -> Page:
        session = self.evening.session
        return NewGameMenu(self._known(), session.log.setup if session else None).games(others)

    def _dice(self, session: GameSession) -> Iterator[Item]:
        draft, lines = session.draft, session.log.lines
        rolls = [index for index, line in enumerate(lines) if isinstance(line.move, Roll)]
        if dice := showing(session.drafter).fixable:
            yield opens("Fix a die", by_hand.fix_page, dice)
        elif rolls:
            yield opens("Fix a die", past.misread_page, session.log, rolls[-1])
        if draft.unsure:
            yield "These dice are right", Command.ACCEPT
        elif session.game.dice_due and session.drafter.area.seen and not draft.fresh_roll:
            yield "Accept the dice lying there", Command.ACCEPT

    def _turn(self, session: GameSession) -> Iterator[Item]:
        game, drafted = session.game, session.draft.before_keep.game
        if not session.computers_turn:
            if not game.only_moves_due:
                ahead = session.draft.game if session.draft.waiting else game
                if len(moves := by_hand.move_items(ahead)) > by_hand.FEW_MOVES:
                    title = spec_of(game).words.offer_title
                    moves = [opens(title, lambda items: Page(title, items, fleeting=True), [*moves, BACK])]
                yield from moves
            if drafted.choosable and not session.draft.unsure:
                yield opens("Pick keepers", by_hand.keepers_page, drafted)
            if due := session.drafter.roll_due:
                yield opens("Enter a roll", by_hand.roll_page, due)
            if not game.only_moves_due and (results := spec_of(game).results.for_button(game)):
                yield opens(
                    "Enter a result", results_page, f"{game.to_play}'s result", results, lambda move: move
                )
        yield f"Skip {game.to_play}", Skip()
        yield "Hint", Command.HINT
        yield opens("Scores", self._scores, game)
        yield "Rematch", Command.REMATCH
        yield opens("New game", self.new_game)

    def _going_on(self, session: GameSession) -> Iterator[Item]:
        game = session.game
        yield "Rematch", Command.REMATCH
        yield from ((ending.label, ending.move) for ending in spec_of(game).words.endings(game))
        yield opens("New game", self.new_game)
        yield opens("Scores", self._scores, game)
        yield "Review the game", Command.REVIEW

    def _scores(self, game: Game) -> Page:
        wins = [f"Wins tonight: {name} {number}" for name, number in self.evening.ledger.tally()]
        return reading_page("Scores", [*spec_of(game).words.score_lines(game), *wins])

    def _more(self, session: GameSession) -> Page:
        items = [opens("Correct a turn", past.turns_page, session.log)] if turns(session.log) else []
        if session.game.seats_change and not session.game.over:
            items += [
                opens("Someone joins", self._joining, session.game),
                opens("Someone leaves", _leaving, session.game),
            ]
        hands_free = (f"Turn hands-free {'off' if self.evening.hands_free else 'on'}", Command.HANDS_FREE)
        return Page("More", [*items, *self._parked(), hands_free, *self.switches.items(), BACK])

    def _joining(self, game: Game) -> Page:
        playing = game.present
        offered = dict.fromkeys([*game.players, *self._known(), unused_name(game.players)])
        names: list[Item] = [(name, Join(name)) for name in offered if find_seat(playing, name) is None]
        return Page("Who joins?", [*names, opens("Spell a name", spelling_page, "", Join), BACK])

    def _parked(self) -> list[Item]:
        now = self.evening.session and self.evening.session.game_id
        unfinished = self.evening.ledger.unfinished()
        games: list[Item] = [(words, Resume(game)) for game, words in unfinished if game != now]
        return [opens("Take up a parked game", Page, "Parked games", [*games, BACK])] if games else []

    def _known(self) -> list[str]:
        names = [*self.players, *self.evening.ledger.names()]
        return list({name.casefold(): name for name in names}.values())


def _leaving(game: Game) -> Page:
    names: list[Item] = [(name, Leave(name)) for name in game.present]
    return Page("Who leaves?", [*names, BACK])
