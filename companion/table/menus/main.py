"""The menu, and the lists that the table puts up by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.games.game import Game, Phase, find_seat
from companion.games.moves import Join, Leave, Move, Roll, Skip
from companion.games.turns import turns
from companion.table.actions import Command, Resume
from companion.table.entering import roll_points
from companion.table.equipment import Switches
from companion.table.evening import Evening
from companion.table.menus import by_hand, past
from companion.table.menus.new_game import NewGameMenu, spelling_page, unused_name
from companion.table.pages import BACK, Go, Item, Page, opens, reading_page, results_page
from companion.table.prompts import prompts_for
from companion.table.showing import showing
from companion.table.sitting import Sitting


@dataclass(frozen=True)
class Menus:
    evening: Evening
    switches: Switches
    players: Sequence[str]  # names from the settings

    def standing(self) -> Page | None:
        """The list that is up without anyone having asked for it."""
        sitting = self.evening.sitting
        if sitting is None:
            return self.new_game([*self._parked(), *self.switches.items()])
        if sitting.computers_turn:
            return None
        if sitting.game.phase is Phase.WILD:
            return by_hand.wild_page(sitting.game)
        if (question := sitting.draft.question) is None:
            return None
        pick = (
            [opens("Pick by hand", by_hand.keepers_page, sitting.draft.end.game)] if question.by_hand else []
        )
        return Page(question.title, [*question.answers, *pick, ("Menu", Go.MENU)], asking=True)

    def main(self, sitting: Sitting) -> Page:
        items = [
            ("Undo", Command.UNDO),
            *([("Discard the draft", Command.DISCARD)] if _has_draft(sitting) else []),
            *([("Redo", Command.REDO)] if sitting.log.can_redo else []),
            BACK,
            *self._dice(sitting),
            *(self._going_on(sitting) if sitting.game.over else self._turn(sitting)),
            opens("More", self._more, sitting),
        ]
        return Page("Menu", items)

    def after_game(self, sitting: Sitting) -> Page:
        return Page("What next?", [*self._going_on(sitting), *self.switches.shut_down_item(), BACK])

    def new_game(self, others: Sequence[Item] = (BACK,)) -> Page:
        sitting = self.evening.sitting
        return NewGameMenu(self._known(), sitting.log.setup if sitting else None).games(others)

    def _dice(self, sitting: Sitting) -> Iterator[Item]:
        draft, lines = sitting.draft, sitting.log.lines
        rolls = [index for index, line in enumerate(lines) if isinstance(line.move, Roll)]
        if dice := showing(draft, sitting.area).dice:
            yield opens("Fix a die", by_hand.fix_page, dice)
        elif rolls:
            yield opens("Fix a die", past.misread_page, sitting.log, rolls[-1])
        if draft.unsure:
            yield "These dice are right", Command.ACCEPT
        elif sitting.game.dice_due and sitting.area.lying and not draft.fresh_roll:
            yield "Accept the dice lying there", Command.ACCEPT

    def _turn(self, sitting: Sitting) -> Iterator[Item]:
        game, drafted = sitting.game, sitting.draft.end.game
        if not sitting.computers_turn:
            if drafted.choosable and not sitting.draft.unsure:
                yield opens("Pick keepers", by_hand.keepers_page, drafted)
            if due := roll_due(sitting):
                yield opens("Enter a roll", by_hand.roll_page, due)
            if game.phase is not Phase.WILD and (results := prompts_for(game).results(game)):
                yield opens(
                    "Enter a result", results_page, f"{game.to_play}'s result", results, lambda move: move
                )
        yield f"Skip {game.to_play}", Skip()
        yield "Hint", Command.HINT
        yield opens("Scores", self._scores, game)
        yield "Rematch", Command.REMATCH
        yield opens("New game", self.new_game)

    def _going_on(self, sitting: Sitting) -> Iterator[Item]:
        game = sitting.game
        yield "Rematch", Command.REMATCH
        yield from (
            (label, move) for label, move in prompts_for(game).endings(game) if isinstance(move, Move)
        )
        yield opens("New game", self.new_game)
        yield opens("Scores", self._scores, game)
        yield "Review the game", Command.REVIEW

    def _scores(self, game: Game) -> Page:
        wins = [f"Wins tonight: {name} {number}" for name, number in self.evening.ledger.tally()]
        return reading_page("Scores", [*prompts_for(game).scores(game), *wins])

    def _more(self, sitting: Sitting) -> Page:
        items = [opens("Correct a turn", past.turns_page, sitting.log)] if turns(sitting.log) else []
        if prompts_for(sitting.game).seats_change and not sitting.game.over:
            items += [
                opens("Someone joins", self._joining, sitting.game),
                opens("Someone leaves", _leaving, sitting.game),
            ]
        return Page("More", [*items, *self._parked(), *self.switches.items(), BACK])

    def _joining(self, game: Game) -> Page:
        playing = prompts_for(game).playing(game)
        offered = dict.fromkeys([*game.players, *self._known(), unused_name(game.players)])
        names: list[Item] = [(name, Join(name)) for name in offered if find_seat(playing, name) is None]
        return Page("Who joins?", [*names, opens("Spell a name", spelling_page, "", Join), BACK])

    def _parked(self) -> list[Item]:
        now = self.evening.sitting and self.evening.sitting.game_id
        unfinished = self.evening.ledger.unfinished()
        games: list[Item] = [(words, Resume(game)) for game, words in unfinished if game != now]
        return [opens("Take up a parked game", Page, "Parked games", [*games, BACK])] if games else []

    def _known(self) -> list[str]:
        names = [*self.players, *self.evening.ledger.names()]
        return list({name.casefold(): name for name in names}.values())


def roll_due(sitting: Sitting) -> Game | None:
    """The moment at which a roll entered by hand would be played."""
    return next((at.game for at, _ in roll_points(sitting.draft, sitting.area) if at.game.dice_due), None)


def _has_draft(sitting: Sitting) -> bool:
    draft = sitting.draft
    return bool(draft.end.lines or draft.stopped or draft.question or (draft.keep and draft.end.trail.lots))


def _leaving(game: Game) -> Page:
    names: list[Item] = [(name, Leave(name)) for name in prompts_for(game).playing(game)]
    return Page("Who leaves?", [*names, BACK])
