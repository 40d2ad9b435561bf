"""What a tap does. It counts once, when the dice lie still, and only for what the screen showed."""

from companion.drafting.draft import UNSURE_COUNT, Draft
from companion.games.catalogue import spec_of
from companion.table.actions import Refused
from companion.table.session import GameSession
from companion.table.view import Tap
from companion.vision.sighting import Scene, Sighting

DOUBLE_TAP_SECONDS = 0.5  # a second tap this soon after one that did something is a nervous finger
PATIENCE_SECONDS = 1.5  # a tap waits this long for dice to settle or a hand to leave
LOOK_AGAIN = "The dice changed: look again"
THROWN_EARLY = "If this was your roll, tap again"
BLIND = {
    Scene.MOVING: "The dice are still moving",
    Scene.COVERED: "A hand is in the way",
    Scene.DARK: "Too dark to see the dice",
    Scene.BLURRED: "The picture is blurred or the lens is covered",
}
PASSING = (Scene.MOVING, Scene.COVERED)  # these end by themselves, so a tap waits for them


def weigh_tap(session: GameSession, sighting: Sighting) -> tuple[Tap, str]:
    """What a tap would do and, if it might be refused, why."""
    draft, game = session.draft, session.game
    if game.over and not draft.waiting:
        return Tap.GO_ON, ""
    if session.computers_turn:
        return Tap.REFUSE, f"Wait: {game.to_play} is playing"
    if sighting.scene in BLIND:
        return Tap.WAIT if sighting.scene in PASSING else Tap.REFUSE, BLIND[sighting.scene]
    if draft.problem:
        return Tap.REFUSE, draft.problem
    seeing = sighting.scene is Scene.AT_REST
    if seeing and not sighting.count_sure and draft.keep is not None and draft.waiting:
        return Tap.REFUSE, UNSURE_COUNT
    if draft.waiting or (draft.new and seeing):
        return Tap.COMMIT, ""
    if spec_of(game).choices.offers(game):
        return Tap.OFFER, ""
    if not game.dice_due:
        return Tap.PICK, ""
    if not seeing:
        return Tap.ENTER, ""
    if sighting.dice:
        return Tap.REFUSE, f"Those dice are not fresh: roll {game.dice_due}"
    return Tap.REFUSE, f"I see no dice, need {game.dice_due}"


def plays_on(session: GameSession) -> bool:
    """Whether a tap is for the dice, though a question is showing. Dumped or earlier dice leave it be."""
    draft, question = session.draft, session.question
    played_since = question is None or question.draft != draft.meaning
    return played_since and draft.waiting and draft.likeliest and not draft.problem


class Taps:
    """``tap`` and ``end_wait`` return True where the tap calls for a list instead of a commit."""

    def __init__(self) -> None:
        self.now = 0.0
        self._deaf_until = -1.0
        self._waiting: Draft | None = None  # the draft that a waiting tap was made on
        self._deadline = 0.0
        self._replaced: Draft | None = None  # the last draft that the dice changed
        self._replaced_after = -1  # the last revision that showed it

    @property
    def waiting(self) -> bool:
        return self._waiting is not None

    @property
    def overdue(self) -> bool:
        return self.waiting and self.now >= self._deadline

    @property
    def deaf(self) -> bool:
        return self.waiting or self.now < self._deaf_until

    def cancel(self) -> None:
        self._waiting = None

    def dice_changed(self, draft: Draft, revision: int) -> None:
        self._replaced, self._replaced_after = draft, revision

    def outdated(self, shown: int | None) -> Draft | None:
        """The draft that this revision showed, if the dice have changed it since."""
        return self._replaced if shown is not None and shown <= self._replaced_after else None

    def tap(self, session: GameSession, sighting: Sighting, made_on: Draft | None) -> bool:
        if weigh_tap(session, sighting)[0] is Tap.WAIT:
            self._waiting, self._deadline = made_on or session.draft, self.now + PATIENCE_SECONDS
            return False
        return self._decide(session, sighting, made_on)

    def end_wait(self, session: GameSession, sighting: Sighting) -> bool:
        made_on, self._waiting = self._waiting, None
        return self._decide(session, sighting, made_on)

    def _decide(self, session: GameSession, sighting: Sighting, made_on: Draft | None) -> bool:
        tap, reason = weigh_tap(session, sighting)
        draft = session.draft
        if tap in (Tap.REFUSE, Tap.WAIT):
            if draft.problem:
                session.refuse_tap()
            elif sighting.scene is Scene.AT_REST and draft.outlook.source.only_last_dice_count:
                session.refuse_tap()
                reason = THROWN_EARLY if session.draft.meaning != draft.meaning else reason
            raise Refused(reason)
        if made_on and not draft.follows_from(made_on):
            raise Refused(LOOK_AGAIN)
        self._deaf_until = self.now + DOUBLE_TAP_SECONDS
        if tap is Tap.COMMIT:
            session.tap()
        return tap is not Tap.COMMIT
