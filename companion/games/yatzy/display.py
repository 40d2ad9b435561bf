"""Yatzy's scoreboard: the sheet, with what the dice would score in each empty box."""

from dataclasses import replace

from companion.games.scoreboard import BoxRow, Display, Mark, Scoreboard
from companion.games.yatzy.rules import Score, Yatzy
from companion.games.yatzy.sheet import BONUS_AT, UPPER, Box, Column, upper_sum

SHORT_NAMES = ("1s", "2s", "3s", "4s", "5s", "6s", "P", "2P", "3x", "4x", "SS", "LS", "FH", "Ch", "Y")
SHORT = dict(zip(Box, SHORT_NAMES, strict=True))


class YatzyDisplay(Display[Yatzy]):
    measure = "Points"

    def scoreboard(self, game: Yatzy) -> Scoreboard:
        offers = game.offers
        rows = [
            BoxRow(
                box.words.capitalize(),
                tuple("" if column[place] is None else str(column[place]) for column in game.columns),
                Score(box) if box in offers else None,
                str(offers.get(box, "")),
                SHORT[box],
            )
            for place, box in enumerate(game.sheet.boxes)
        ]
        rows.insert(len(UPPER), BoxRow("Bonus", tuple(_bonus(game, c) for c in game.columns), short="B"))
        extras = [
            score - sum(filter(None, column)) - game.sheet.earned_bonus(column)
            for score, column in zip(game.scores, game.columns, strict=True)
        ]
        if any(extras):
            rows.append(BoxRow("Further yatzys", tuple(map(str, extras)), short="Y+"))
        footnote = f"{BONUS_AT} in the upper boxes earns a bonus of {game.sheet.bonus}."
        return replace(super().scoreboard(game), sheet=tuple(rows), footnote=footnote, digits=3)

    def mark(self, game: Yatzy, seat: int) -> Mark:
        return Mark.OUT if seat in game.gone else super().mark(game, seat)


def _bonus(game: Yatzy, column: Column) -> str:
    """While it is open, how far the upper boxes have come."""
    bonus = game.sheet.earned_bonus(column)
    return str(bonus) if bonus or None not in column[: len(UPPER)] else f"{upper_sum(column)}/{BONUS_AT}"
