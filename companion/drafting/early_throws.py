"""Where only the last dice count, a full throw that ended a turn may have been the next player's roll."""

from collections.abc import Iterator, Sequence

from companion.drafting import weights
from companion.drafting.beam import advance
from companion.drafting.events import Landed, LandedDie
from companion.drafting.explanation import Explanation, Setting
from companion.drafting.outlooks import Outlook, outcome

MOST_RIVALS = 4  # hands that the turn may have ended on instead


def early_throws(
    ending: Outlook, rivals: Sequence[Outlook], dice: tuple[LandedDie, ...], setting: Setting, asked: bool
) -> Iterator[Explanation]:
    """The explanations in which the next player has rolled the ``dice`` that lie there as the turn ends.

    ``rivals`` are all that end the turn with the same move. Unless the players are ``asked`` about those,
    each keeps its own score, so that the next throw can put the turn right. ``ending`` has a weight of 1.
    """
    source, game = ending.source, ending.result.game
    whole = len(dice) == game.dice and (len(source.roll) == len(dice) or source.interval.put_back)
    if source.queued or not whole or setting.waits(game):
        return
    passed_on = [rival for rival in rivals if rival.source.queued]
    share = sum(rival.weight for rival in passed_on) / sum(rival.weight for rival in rivals)
    chance = max(weights.EARLY_THROW, share * weights.ROLL_WHILE_WAITING)
    hands = sorted(passed_on, key=lambda rival: -rival.weight)[:MOST_RIVALS] or [ending._replace(weight=1.0)]
    total = sum(hand.weight for hand in hands)
    for hand in hands:
        ended = (ending if asked or outcome(hand.result.game) == outcome(game) else hand).result
        cleared = ended._replace(weight=1.0, lying={}, queued=())
        rolled = next(one for one in advance((cleared,), Landed(dice, vouched=True), setting) if one.roll)
        yield rolled._replace(weight=chance * hand.weight / total)
