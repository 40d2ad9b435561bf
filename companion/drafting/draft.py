"""The draft: what a tap would commit, and the dice that it is about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from companion.drafting import outlooks, weights
from companion.drafting.beam import Beam
from companion.drafting.events import Event, Ids, LandedDie, Tapped
from companion.drafting.explanation import Explanation, Played, Setting, shared_start
from companion.drafting.outlooks import Outlook, WeighedResult
from companion.games.game import Game
from companion.games.moves import Keep, Roll, count_dice

UNSURE_DIE = "Not sure of this one: nudge it"
UNSURE_COUNT = "Not sure that I see every die: spread them"
FAINTEST = 1e-5  # of the likeliest explanation: no tap or handling makes up for less
MOVES_COMPARED = 12  # the latest of a draft; one event changes no more

Candidates = list[tuple[Explanation, list[WeighedResult]]]


@dataclass(frozen=True)
class Draft:
    outlook: Outlook
    committed: tuple[Played, ...]  # from the same moment on as the outlook's moves
    likeliest: bool = True  # else a likelier explanation has nothing to commit, as when dice were dumped
    count_unsure: bool = False  # of the last landing, which still lies as it fell

    @cached_property
    def shared(self) -> int:
        return shared_start(self.outlook.played, self.committed)

    @property
    def new(self) -> tuple[Played, ...]:
        return self.outlook.played[self.shared :]

    @property
    def taken_back(self) -> tuple[Played, ...]:
        return self.committed[self.shared :]

    @property
    def game(self) -> Game:
        """As a tap would leave it."""
        return self.outlook.result.game

    @property
    def keep(self) -> Keep | None:
        """The set-aside from the last roll, unless that is committed."""
        made = self.outlook.played[max(len(self.outlook.source.played), self.shared) :]
        return made[0].line.move if made and isinstance(made[0].line.move, Keep) else None

    @property
    def before_keep(self) -> Explanation:
        """The moment to show: before the set-aside or the turned dice that a tap would commit."""
        source, result = self.outlook.source, self.outlook.result
        if self.keep is not None:
            return source
        if len(result.played) > max(len(source.played), self.shared):
            played = result.played[: max(len(source.played), self.shared)]
            return result._replace(game=result.played[len(played)].before, played=played)
        return result

    @property
    def roll(self) -> Played | None:
        """The last roll, while it is not committed and its dice have not been cleared away for another."""
        source = self.outlook.source
        last = source.played[-1] if len(source.played) > self.shared else None
        return last if last and source.roll and isinstance(last.line.move, Roll) else None

    @property
    def waiting(self) -> bool:
        """Whether the dice show something that is not committed."""
        return bool(self.new) and not self.outlook.by_second_tap

    @property
    def fresh_roll(self) -> bool:
        """Whether it ends on a roll that lies untouched, ready to lock."""
        source = self.outlook.source
        return self.roll is not None and self.keep is None and not (source.lots or source.throw)

    @property
    def stops_on_a_full_throw(self) -> bool:
        """Whether it ends a turn on a throw of all the dice that nobody has touched."""
        source = self.outlook.source
        untouched = self.outlook.by_second_tap and len(source.roll) == source.game.dice and not source.lots
        return untouched and not source.only_last_dice_count and any(move.ends_turn for move in self.new)

    @property
    def misfit(self) -> tuple[LandedDie, ...]:
        """Dice that have landed but are not a roll. They hold up no turn that was finished before them."""
        finished = self.game.only_moves_due or any(move.ends_turn for move in self.new)
        return () if finished else self.outlook.source.thrown

    @property
    def unsure(self) -> Ids:
        """The dice of the last roll, if it is in doubt and can still be nudged."""
        roll, source = self.roll, self.outlook.source
        if roll is None or source.throw:
            return frozenset()
        doubt = self.count_unsure or any(not die.sure and die.id not in source.moved for die in roll.dice)
        return frozenset(source.roll) if doubt else frozenset()

    @property
    def problem(self) -> str:
        """Why a tap is refused."""
        if self.misfit:
            seen = count_dice(len(self.misfit)).replace(" ", " new " if self.outlook.source.lying else " ")
            if not self.game.dice_due and len(self.misfit) < self.game.dice:
                return f"I see {seen}, not a whole roll"
            if not self.game.dice_due and len(self.misfit) == self.game.dice:
                return f"I see {seen}, but no roll is due"
            return f"I see {seen}, need {self.game.dice_due or self.game.dice}"
        if self.unsure and self.roll:
            return UNSURE_COUNT if all(die.sure or not die.id for die in self.roll.dice) else UNSURE_DIE
        return ""

    @property
    def meaning(self) -> object:
        """Equal for two drafts on which a press does the same."""
        moves = len(self.new), tuple(move.line.move for move in self.new[-MOVES_COMPARED:])
        return len(self.taken_back), moves, self.problem, self.roll and tuple(self.outlook.source.roll)

    def without_second_tap(self) -> "Draft":
        """Without a stop that only a second tap would make."""
        if not self.outlook.by_second_tap:
            return self
        return replace(self, outlook=self.outlook._replace(result=self.outlook.before_second_tap))

    def follows_from(self, shown: "Draft") -> bool:
        """Whether a tap made on that draft may commit this one: it came just before a roll settled."""
        if self.meaning == shown.meaning:
            return True
        # A full throw after something that wanted a tap may be dice dumped for the next player.
        full = self.roll is not None and len(self.roll.dice) == self.game.dice
        return self.fresh_roll and not (full and shown.new and not shown.fresh_roll)


def choose_draft(
    candidates: Candidates, committed: tuple[Played, ...], setting: Setting, since: Sequence[Event]
) -> Draft:
    """``since`` is what has happened since the last commit."""
    weighed = [outlooks.for_tap(one, results, committed, setting) for one, results in candidates]
    weighed.sort(key=lambda some: -sum(outlook.weight for outlook in some))
    drafts = [Draft(outlook, committed) for some in weighed for outlook in some if outlook.offered]
    # Nothing is taken back until there is something to put in its place.
    best = next((draft for draft in drafts if draft.new or not draft.taken_back), drafts[0])
    if best.outlook.source.only_last_dice_count and (other := _toward_the_box(best, drafts, since)):
        return other
    if best is not drafts[0] and best.outlook.by_second_tap:
        return best.without_second_tap()
    if best.new or best.misfit:
        return Draft(best.outlook, committed, likeliest=best is drafts[0])
    # A tap is never wasted. Even dice that look dumped or put back can be locked, since a lock yields.
    enough = best.outlook.weight * weights.WORTH_A_TAP
    further = (d for d in drafts if d.waiting and not (d.taken_back or d.misfit))
    other = next(
        (d for d in further if d.outlook.weight >= enough or (d.fresh_roll and len(d.new) == 1)), None
    )
    interval = best.outlook.source.interval
    if other and (interval.dumps or (interval.put_back and other.fresh_roll)):
        return Draft(other.outlook, committed, likeliest=False)
    return best


def _toward_the_box(best: Draft, drafts: Sequence[Draft], since: Sequence[Event]) -> Draft | None:
    """Where only the last dice count a tap scores nothing, so a less likely draft may serve it better."""
    source = best.outlook.source
    if best.taken_back and (not since or _newest_die(best.outlook.played) <= _newest_die(best.committed)):
        # Without a new throw, other keepers or rolls are no news. They are weighed when the box is picked.
        others = (draft for draft in drafts if not (draft.taken_back or draft.misfit))
    elif best.misfit and len(source.throw) == 1 and len(best.misfit) > 1:
        others = (draft for draft in drafts if draft.fresh_roll and not draft.taken_back)
    elif Tapped(refused=True) in since[-1:] and not (best.new or best.misfit):
        # A player holds that there is something to score.
        others = (draft for draft in drafts if draft.waiting and not draft.misfit)
    else:
        return None
    other = next(others, None)
    return other and replace(other.without_second_tap(), likeliest=False)


def _newest_die(played: Sequence[Played]) -> int:
    """Ids rise with each die that lands."""
    return max((die.id for move in played for die in move.dice), default=0)


def likeliest(beam: Beam, committed: Sequence[Played], most: int) -> Candidates:
    """So many of the likeliest explanations, and among them one that leaves the log as it is."""
    # The weight of an unfinished throw is only a rough guess, so it must not crowd out the rest.
    likely = [*beam[:most], *[explanation for explanation in beam[most:] if not explanation.throw][:3]]
    likely = [one for one in (likely if beam[0].throw else beam[:most]) if one.weight >= FAINTEST]
    if not any(fits_log(explanation, committed) for explanation in likely):
        likely += [explanation for explanation in beam if fits_log(explanation, committed)][:1]
    return [(explanation, [*outlooks.results_of(explanation)]) for explanation in likely]


def fits_log(explanation: Explanation, committed: Sequence[Played]) -> bool:
    shared = shared_start(explanation.played, committed)
    if shared == len(committed):
        return True
    return shared == len(explanation.played) == len(committed) - len(explanation.pledged)
