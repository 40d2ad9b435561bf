"""Works out the draft from the area's events. A pure function, so it is tested without pictures."""

from collections.abc import Collection
from dataclasses import replace

from companion.drafting import questions
from companion.drafting.area import Area
from companion.drafting.choice import Handling, Verdict
from companion.drafting.draft import Draft, Point, Question, Thrown
from companion.drafting.throws import Throw, fit, gather
from companion.drafting.trail import Landed, Placed
from companion.games.catalogue import spec_of
from companion.games.game import Phase
from companion.games.moves import IllegalMove, Keep, Roll, count_dice


def work_out(area: Area, computers: Collection[str] = ()) -> Draft:
    try:
        draft = _Drafter(area, computers, Point(area.trail)).follow()
        return (
            draft
            if draft.keep is None or draft.keep in draft.end.game.legal_moves()
            else replace(draft, keep=None)
        )
    except IllegalMove as refusal:
        return Draft(Point(area.trail), problem=str(refusal))


class _Drafter:
    """Walks the events once. Each step either moves ``at`` on, or returns the draft that stops there."""

    def __init__(self, area: Area, computers: Collection[str], at: Point, trying: bool = False) -> None:
        self._area = area
        self._computers = computers
        self._at = at
        self._trying = trying  # one reading of an untapped full throw is being tried out
        self._thrown: Thrown | None = None
        self._misfits: list[int] = []
        self._missed_throw = False  # dice that did not fit may have been a real roll, misread

    def follow(self) -> Draft:
        events = self._area.events
        while self._at.index < len(events):
            event = events[self._at.index]
            if not isinstance(event, Landed):
                self._at = self._at.passing(event)
            elif stop := self._meet(event):
                return replace(stop, misfits=tuple(self._misfits))
        return replace(self._finish(), misfits=tuple(self._misfits))

    def _finish(self) -> Draft:
        at = self._at
        draft = Draft(at, thrown=self._thrown)
        if at.game.phase is not Phase.CHOICE or not at.trail.watched:
            return draft
        verdict = Handling(at.trail, self._area).before_throw()
        if verdict.keep is not None:
            return replace(draft, keep=Keep(*verdict.keep))
        if verdict.options:
            return replace(draft, question=questions.which_kept(at, verdict, self._area))
        return draft if at.lines else replace(draft, keep=Keep(*at.game.choosable))

    def _meet(self, landed: Landed) -> Draft | None:
        area = self._area
        throw = gather(self._at, landed, area)
        full = self._at.game.dice
        if throw.most == full and self._thrown and len(self._thrown.ids) == full:
            return self._second_full_throw(self._thrown, throw)
        at, game = self._at, self._at.game
        if not (game.dice_due or game.choosable) or game.to_play in self._computers:
            return Draft(at, thrown=self._thrown)
        if throw.knocked and (game.aside or game.choosable) and len(throw.ids) < full:
            return self._ask(throw, questions.knocked_over(at, throw, area))
        if throw.topped_up is not None:
            return self._ask(throw, questions.one_throw(at, throw, throw.topped_up, area))
        fits = fit(throw.before, area, len(throw.ids))
        if not fits:
            return self._misfit(throw)
        if len(throw.ids) == full and self._missed_throw:
            return self._ask(throw, questions.missed_throw(at, area))
        settled = self._settle(throw, fits)
        return settled if isinstance(settled, Draft) else self._lock(settled, throw)

    def _settle(self, throw: Throw, fits: Verdict | bool) -> Point | Draft:
        """Make the choice that the throw settles."""
        at, game = replace(self._at, trail=throw.before), self._at.game
        if isinstance(fits, Verdict):
            if fits.keep is None:
                return self._ask(throw, questions.which_kept(self._at, fits, self._area, throw))
            return at if game.dice_due and fits.keep == game.aside else at.play(Keep(*fits.keep))
        if len(throw.ids) == game.dice_due:
            return at
        stopped = at.play(Keep(*game.choosable))
        if game.dice_due or (not stopped.game.dice_due and not stopped.game.over) or at.trail.unseen:
            return self._ask(throw, questions.did_they_stop(self._at, self._area))
        if not stopped.game.dice_due or stopped.game.to_play in self._computers:
            return Draft(self._at, Keep(*game.choosable), self._thrown)
        return stopped

    def _lock(self, at: Point, throw: Throw) -> Draft | None:
        area = self._area
        doubtful = {die for die in throw.ids if not area.dice[die].sure}
        if doubtful or not throw.count_sure:
            return self._doubt(at, throw, doubtful)
        if 0 in (faces := area.faces(throw.ids)):
            return self._ask(throw, questions.which_symbol(area))
        self._thrown, self._missed_throw = Thrown(at, throw.ids), False
        self._at = replace(at.lock(Roll(*faces), throw.ids, area), index=throw.end)
        return None

    def _doubt(self, at: Point, throw: Throw, doubtful: set[int]) -> Draft | None:
        lying, following = at.trail.after(Placed(throw.ids)), None
        for event in self._area.events[throw.end :]:
            if isinstance(event, Landed):
                following = event
                break
            lying = lying.after(event)
        if following is None and (doubtful or throw.ids) <= lying.lying:
            problem = (
                "Not sure of this one: nudge it" if doubtful else "Not sure that I see every die: spread them"
            )
            return Draft(at, thrown=Thrown(at, throw.ids), stopped=True, problem=problem, unsure=True)
        rolled_again = following is None or len(following.ids) == len(throw.ids)
        if throw.refused and rolled_again and not throw.ids & lying.lying:
            return self._pass_over(throw)
        return self._ask(throw, questions.was_it(self._at, throw, self._area))

    def _misfit(self, throw: Throw) -> Draft | None:
        at = self._at
        self._misfits.append(at.index)
        later = self._area.events[throw.end :]
        if not throw.ids or any(isinstance(event, Landed) for event in later):
            self._missed_throw |= not throw.refused and (bool(at.trail.lots) or not throw.count_sure)
            return self._pass_over(throw)
        keep = self._finish().keep if at.trail.lots else None
        due = at.play(keep).game.dice_due if keep is not None else at.game.dice_due or at.game.dice
        new = " new" if throw.before.lying else ""
        seen = count_dice(len(throw.ids)).replace(" ", f"{new} ")
        problem = f"I see {seen}, need {due or at.game.dice}"
        return Draft(at, keep, Thrown(at, throw.ids), stopped=True, problem=problem)

    def _pass_over(self, throw: Throw) -> Draft | None:
        self._at = replace(self._at, trail=throw.before.after(Placed(throw.ids)), index=throw.end)
        return None

    def _second_full_throw(self, first: Thrown, throw: Throw) -> Draft | None:
        """Nobody tapped the first: it was a roll that needed no press, or dice dumped for the next player."""
        counted = self._at
        dumped = replace(
            first.at, trail=replace(first.at.trail, lying=counted.trail.lying), index=counted.index
        )
        missed = counted.game.turn != dumped.game.turn and spec_of(counted.game).choices.missed(counted.game)
        reading = counted if missed and self._area.told.misses_count else self._only_reading(counted, dumped)
        if reading is None:
            faces = self._area.faces(first.ids)
            return self._ask(throw, questions.did_it_count(counted, dumped, faces, self._area))
        self._at, self._thrown = reading, None
        return None

    def _only_reading(self, one: Point, other: Point) -> Point | None:
        """The reading that goes on to explain a later throw which the other cannot."""
        if self._trying:
            return None
        drafts = [_Drafter(self._area, self._computers, at, trying=True).follow() for at in (one, other)]
        for at, draft, rival in zip((one, other), drafts, drafts[::-1], strict=True):
            if rival.misfits and not draft.misfits and at.index < rival.misfits[0] < draft.end.index:
                return at
        return None

    def _ask(self, throw: Throw, question: Question) -> Draft:
        return Draft(self._at, thrown=Thrown(self._at, throw.ids), stopped=True, question=question)
