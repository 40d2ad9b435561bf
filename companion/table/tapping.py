"""When a tap counts: not twice, not before the dice lie still, and only for what the screen showed."""

from companion.table.actions import Refused
from companion.table.draft import Draft
from companion.table.presenting import Tap, weigh_tap
from companion.table.sitting import Sitting
from companion.vision.sighting import Sighting

DOUBLE_TAP_SECONDS = 0.5  # a second tap this soon after one that did something is a nervous finger
PATIENCE_SECONDS = 1.5  # a tap waits this long for dice to settle or a hand to leave
LOOK_AGAIN = "The dice changed: look again"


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

    def tap(self, sitting: Sitting, sighting: Sighting, made_on: Draft | None) -> bool:
        if weigh_tap(sitting, sighting)[0] is Tap.WAIT:
            self._waiting, self._deadline = made_on or sitting.draft, self.now + PATIENCE_SECONDS
            return False
        return self._decide(sitting, sighting, made_on)

    def end_wait(self, sitting: Sitting, sighting: Sighting) -> bool:
        made_on, self._waiting = self._waiting, None
        return self._decide(sitting, sighting, made_on)

    def _decide(self, sitting: Sitting, sighting: Sighting, made_on: Draft | None) -> bool:
        tap, reason = weigh_tap(sitting, sighting)
        draft = sitting.draft
        if tap in (Tap.REFUSE, Tap.WAIT):
            if draft.problem and draft.thrown:
                sitting.redraft(sitting.area.refuse(draft.thrown.ids))
            raise Refused(reason)
        if made_on and not draft.follows_from(made_on):
            raise Refused(LOOK_AGAIN)
        self._deaf_until = self.now + DOUBLE_TAP_SECONDS
        if tap is Tap.COMMIT:
            sitting.commit(draft.whole.commit(sitting.area))
        return tap is not Tap.COMMIT
