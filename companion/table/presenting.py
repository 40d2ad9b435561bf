"""What a tap would do, and the view of a game in play."""

from enum import Enum, auto

from companion.games.moves import Move
from companion.table.prompts import prompts_for
from companion.table.showing import in_words, intended, showing
from companion.table.sitting import Sitting
from companion.table.view import View
from companion.vision.sighting import Scene, Sighting

BLIND = {
    Scene.MOVING: "The dice are still moving",
    Scene.COVERED: "A hand is in the way",
    Scene.DARK: "Too dark to see the dice",
    Scene.BLURRED: "The picture is blurred or the lens is covered",
}
PASSING = (Scene.MOVING, Scene.COVERED)  # these end by themselves, so a tap waits for them


class Tap(Enum):
    """What a tap does while no list is showing."""

    COMMIT = auto()
    WAIT = auto()
    REFUSE = auto()
    PICK = auto()  # open the list of keepers
    ENTER = auto()  # open the list to enter a roll
    GO_ON = auto()  # open the list of what to do after the game


def weigh_tap(sitting: Sitting, sighting: Sighting) -> tuple[Tap, str]:
    """What a tap would do and, if it might be refused, why."""
    draft, game = sitting.draft, sitting.game
    if game.over:
        return Tap.GO_ON, ""
    if sitting.computers_turn:
        return Tap.REFUSE, f"Wait: {game.to_play} is playing"
    photographed = draft.thrown is not None and min(draft.thrown.ids, default=0) < 0
    if sighting.scene in BLIND and not photographed:
        return Tap.WAIT if sighting.scene in PASSING else Tap.REFUSE, BLIND[sighting.scene]
    if draft.problem:
        return Tap.REFUSE, draft.problem
    seeing = sighting.scene is Scene.AT_REST
    if seeing and not sighting.count_sure and draft.end.trail.lots:
        return Tap.REFUSE, "Not sure that I see every die: spread them"
    if draft.end.lines or (draft.keep is not None and (seeing or draft.end.trail.lots)):
        return Tap.COMMIT, ""
    if not game.dice_due:
        return Tap.PICK, ""
    if not seeing:
        return Tap.ENTER, ""
    if sighting.dice:
        return Tap.REFUSE, f"Those dice are not fresh: roll {game.dice_due}"
    return Tap.REFUSE, f"I see no dice, need {game.dice_due}"


def _tap_words(sitting: Sitting, tap: Tap) -> str:
    draft = sitting.draft
    if tap is Tap.GO_ON:
        return "play on or new game" if prompts_for(sitting.game).endings(sitting.game) else "new game"
    if tap is not Tap.COMMIT:
        return {Tap.PICK: "pick keepers", Tap.ENTER: "enter roll"}.get(tap, "")
    if draft.keep is None:
        return "lock"
    return prompts_for(draft.end.game).keep(draft.end.game, draft.keep.faces)


def game_view(sitting: Sitting, sighting: Sighting, computers_move: Move | None) -> View:
    draft, game = sitting.draft, sitting.game
    tap, _ = weigh_tap(sitting, sighting)
    if computers_move is None:
        shown = showing(draft, sitting.area)
        # That a locked roll could be kept whole is the tap's offer, not something that the dice show.
        moves = [line.move for line in (draft.whole if draft.end.trail.lots else draft.end).lines]
    else:
        shown, moves = intended(game, computers_move), [computers_move]
    prompts = prompts_for(game)
    lasting = sighting.scene in BLIND and sighting.scene not in PASSING
    return View(
        log=sitting.log,
        game_id=sitting.game_id,
        game=shown.game,
        headline=prompts.headline(shown.game),
        dice=shown.dice,
        aside=shown.game.aside,
        draft=in_words(game, moves),
        message=draft.problem or sitting.area.note,
        last=prompts.last(shown.game),
        tap=_tap_words(sitting, tap),
        ready=tap is Tap.COMMIT and bool(draft.end.lines) and draft.question is None,
        warning=BLIND[sighting.scene] if lasting else "",
        stored=sitting.stored,
    )
