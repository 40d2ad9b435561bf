"""Sightings, taps and moves by hand go in. Drafts, commits and questions come out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from companion.drafting import entering, weights
from companion.drafting.area import Area
from companion.drafting.beam import Beam, advance
from companion.drafting.committing import let_go, overruled, ruled_out, weigh_commit
from companion.drafting.draft import Candidates, Draft, choose_draft, likeliest
from companion.drafting.early_throws import early_throws
from companion.drafting.events import Blind, Landed, LandedDie, Tapped
from companion.drafting.explanation import Explanation, Interval, Played, Setting, shared_start
from companion.drafting.habits import Habits
from companion.drafting.hands_free import Finished, finished_turns
from companion.drafting.outlooks import Outlook, for_pause, for_tap, outcome
from companion.drafting.presses import with_tap
from companion.drafting.questions import Rivals, TurnOutcomes, find_rivals, in_words
from companion.drafting.suspects import Suspect, may_stop_on_a_dump, next_suspect, suspect_turns
from companion.games.catalogue import spec_of
from companion.games.dice import Faces, holds
from companion.games.game import Game
from companion.games.log import Line
from companion.games.moves import IllegalMove, Join, Keep, Leave, Move
from companion.vision.sighting import Sighting

DRAFTED_FROM = 6  # explanations; a commit weighs them all, to know whether to ask
OPEN_EVENTS = 24  # the latest, whose dice can still be read again; it bounds the work for a better reading


@dataclass(frozen=True)
class Commit:
    """A change to the log, and the drafter once it stands."""

    drafter: "Drafter"
    taken_back: int  # of the log's last lines
    lines: tuple[Line, ...]
    gaps: frozenset[int] = frozenset()  # the turns in which a throw may have been missed
    disputed: frozenset[int] = frozenset()  # the turns that other explanations score otherwise
    stops: frozenset[int] = frozenset()  # the turns that are in doubt only until the next throw
    answers: "tuple[Answer, ...]" = ()  # to any question about those; the first is what is committed

    @property
    def ended(self) -> set[int]:
        """The turns that its lines finish."""
        return {line.turn for line in self.lines if line.turn < self.drafter.game.turn}


@dataclass(frozen=True, eq=False)
class Answer:
    label: str
    commit: Commit  # from the log as the question left it
    known: int  # events that had happened by then, and that the commit has taken into account


@dataclass(frozen=True)
class Drafter:
    """Immutable. ``beams`` has the explanations before the area's events, and after each of them."""

    setting: Setting
    game: Game  # as committed
    committed: tuple[Played, ...]  # the log's last lines, from where every explanation begins
    area: Area
    beams: tuple[Beam, ...]
    suspect: Suspect | None = None

    @classmethod
    def start(cls, game: Game, habits: Habits, setting: Setting, sighting: Sighting) -> "Drafter":
        area = Area(spec_of(game).choices.turnable).see(sighting).without_events()
        return cls(setting, game, (), area, ((Explanation(game, habits),),))

    @cached_property
    def draft(self) -> Draft:
        draft = choose_draft(self._candidates, self.committed, self.setting, self.area.events)
        last = next((event for event in reversed(self.area.events) if not isinstance(event, Tapped)), None)
        return (
            replace(draft, count_unsure=True) if isinstance(last, Landed) and not last.count_sure else draft
        )

    @cached_property
    def finished(self) -> Finished | None:
        """What hands-free play would commit."""
        if not self.setting.hands_free or self.draft.unsure:
            return None
        return finished_turns(self._candidates, self.committed, self.setting)

    @property
    def habits(self) -> Habits:
        return self.beams[-1][0].habits

    @property
    def has_moved_on(self) -> bool:
        """Whether another turn has been played since the last commit, or too much to weigh it again."""
        draft = self.draft
        another = draft.likeliest and draft.waiting and any(move.ends_turn for move in draft.new)
        return another or bool(draft.taken_back) or len(self.area.events) >= OPEN_EVENTS

    @property
    def missed_something(self) -> bool:
        """Whether the camera was blind, since the last commit, for long enough to miss a throw."""
        return Blind() in self.area.events

    @property
    def stray_throws(self) -> list[int]:
        """The sizes of the throws since the last commit that do not follow from it."""
        draft, source = self.draft, self.draft.outlook.source
        if draft.waiting:  # one throw may take a stop back at the next tap, but here no tap has come
            rolls = [len(move.dice) for move in draft.new if move.dice]
            return rolls if draft.taken_back and (len(rolls) > 1 or self.game.over) else []
        late = (len(event.dice) for event in source.queued if isinstance(event, Landed) and self.game.over)
        sizes = (source.interval.short_throw, len(source.thrown) * (source.refused or self.game.over), *late)
        return [size for size in sizes if size > (0 if self.game.over else 1)]

    @property
    def roll_due(self) -> Game | None:
        """The moment at which a roll entered by hand would be played."""
        return entering.roll_due(self.draft, self._logged)

    def see(self, sighting: Sighting) -> "Drafter":
        return self._with_area(self.area.see(sighting))

    def forget(self, game: Game, doubtful: bool = False) -> "Drafter":
        """Know nothing of the area: what lies there is not fresh, and an empty area is not a scoop."""
        return self._only(Explanation(game, self.habits, doubtful=doubtful))

    def restarted(self, last: Played | None) -> "Drafter":
        """The log ends on ``last``. If that is a stop, the next throw may show that it was not meant."""
        drafter = replace(self, area=self.area.restarted())
        if not (last and last.ends_turn and isinstance(keep := last.line.move, Keep)):
            return drafter
        stopped = self.beams[0][0]._replace(played=(last,))
        open_roll = Explanation(last.before, self.habits, promised=(keep, weights.AGAINST_STOP))
        return replace(drafter, committed=(last,), beams=((stopped, open_roll.times(weights.AGAINST_KEEP)),))

    def refuse_tap(self) -> "Drafter":
        return self._with_area(self.area.add(Tapped(refused=True)))

    def fix(self, faces: Mapping[int, int]) -> "Drafter":
        """A player says what these dice of the draft show."""
        return self._with_area(self.area.fix(faces))

    def vouch(self) -> "Drafter":
        """A player says that the roll in doubt was read rightly."""
        return self._with_area(self.area.vouch_for(self.draft.unsure))

    def take_as_roll(self, dice: Sequence[LandedDie], count_sure: bool = True) -> "Drafter":
        """These dice, lying there or photographed, are the next roll. Keepers may be among them."""
        game, fresh = self.game, list(dice)
        if len(dice) == game.dice_due + len(game.aside) and holds(
            (die.face or 0 for die in dice), game.aside
        ):
            for face in game.aside:
                fresh.remove(next(die for die in fresh if die.face == face))
        drafter = self.forget(game)
        return drafter._with_area(drafter.area.with_roll(fresh, count_sure))

    def with_setting(self, setting: Setting) -> "Drafter":
        return replace(self, setting=setting)

    def with_habits(self, change: Callable[[Habits], Habits]) -> "Drafter":
        """The events since the last commit are weighed again."""
        first = tuple(
            explanation._replace(habits=change(explanation.habits)) for explanation in self.beams[0]
        )
        return replace(self, area=self.area.without_events(), beams=(first,))._with_area(self.area)

    def carry_over(self, game: Game, fixed: Mapping[int, int] | None = None) -> "Drafter":
        """The committed game has changed, though not the moment of its turn: the draft goes on from there."""
        draft, faces = self.draft, fixed or {}
        old = draft.before_keep
        if draft.taken_back:
            return self.forget(game)
        new = old._replace(game=game, played=(), promised=None, passed=None)
        new = new._replace(roll={die: faces.get(die, face) for die, face in old.roll.items()})
        new = new._replace(lying={die: faces.get(die, face) for die, face in old.lying.items()})
        for move in old.played[draft.shared :]:
            try:
                after = new.play(move.line.move)
            except IllegalMove:
                return self.forget(game)
            line = replace(move.line, player=new.game.to_play, turn=new.game.turn)
            new = after._replace(
                played=(*new.played, move._replace(before=new.game, line=line, after=after.game))
            )
        return replace(self._only(new), game=game, area=self.area.fix(faces).without_events())

    def tap(self) -> Commit:
        draft = self.draft
        if len(draft.outlook.played) > len(draft.outlook.source.played) and draft.outlook.source.turned:
            return self._settle([draft.outlook, *self._if_tapped()], draft.outlook.played)
        tapped = [*map(with_tap, self.beams[-1])]
        at_least = weights.AGAINST_SECOND_TAP if draft.outlook.by_second_tap else 0.0
        commit = self._commit(draft.outlook.played, self._if_tapped(), tapped, at_least)
        return _wary_of_a_dump(commit, draft, self.suspect) if draft.stops_on_a_full_throw else commit

    def commit_finished(self) -> Commit:
        """Nobody has looked at this, so it is weak evidence."""
        assert self.finished, "a turn is finished"
        every = likeliest(self.beams[-1], self.committed, len(self.beams[-1]))
        paused = [outlook for one, results in every for outlook in for_pause(one, results, self.setting)]
        return self._commit(self.finished.played, paused, self.beams[-1], weights.AGAINST_COUNTDOWN)

    def enter(self, move: Move) -> Commit:
        """A move made by hand, which never yields. Raises ``IllegalMove``."""
        places = entering.place(move, self.draft, self._if_tapped(), self._logged)
        after = places[0].result.game
        if isinstance(move, Join | Leave) and after.turn == self.game.turn:
            return Commit(self.carry_over(after), 0, (places[0].played[-1].line,))
        return self._settle(places, places[0].played)

    def show(self, faces: Faces) -> Commit:
        """Where only the last dice count, a player says what they are. Raises ``IllegalMove``."""
        shown = entering.show(faces, self.draft)
        return self._settle([shown], shown.played)

    def answer(self, answer: Answer) -> Commit:
        """With all that has been seen since the question came up."""
        drafter = answer.commit.drafter
        events = (*drafter.area.events, *self.area.events[answer.known :])
        return replace(answer.commit, drafter=drafter._with_area(replace(self.area, events=events)))

    @cached_property
    def _candidates(self) -> Candidates:
        return likeliest(self.beams[-1], self.committed, DRAFTED_FROM)

    def _if_tapped(self) -> list[Outlook]:
        every = likeliest(self.beams[-1], self.committed, len(self.beams[-1]))
        return [o for one, results in every for o in for_tap(one, results, self.committed, self.setting)]

    @property
    def _logged(self) -> Explanation:
        return Explanation(self.game, self.habits, played=self.committed)

    def _with_area(self, area: Area) -> "Drafter":
        """Only events that are new, or follow a better reading, are weighed."""
        pairs = enumerate(zip(area.events, self.area.events, strict=False))
        same = next(
            (n for n, (new, old) in pairs if new is not old), min(len(area.events), len(self.area.events))
        )
        beams = list(self.beams[: same + 1])
        for event in area.events[same:]:
            beams.append(advance(beams[-1], event, self.setting))
        old = max(0, len(area.events) - OPEN_EVENTS)
        drafter = replace(self, area=replace(area, events=area.events[old:]), beams=tuple(beams[old:]))
        if beams[-1] is self.beams[-1]:  # nothing has happened, so what was worked out still holds
            vars(drafter).update({key: vars(self)[key] for key in ("draft", "finished") if key in vars(self)})
        return drafter

    def _only(self, explanation: Explanation) -> "Drafter":
        beam = (explanation._replace(weight=1.0, queued=()),)
        return Drafter(self.setting, explanation.game, (), self.area.without_events(), (beam,))

    def _settle(self, outlooks: Sequence[Outlook], played: tuple[Played, ...]) -> Commit:
        """Commit the first outlook, and give up all others but as answers or as an early throw."""
        rivals = find_rivals(played, outlooks, self._start(played), self.setting)

        def drafter_for(outlook: Outlook) -> Drafter:
            source, result = outlook.source, outlook.result
            if source.turned:
                result = result._replace(interval=Interval(result.interval.player, entered=True))
            beam = [result._replace(weight=1.0, queued=())]
            if source.only_last_dice_count and result.game.turn != source.game.turn:
                dice = tuple(self.area.dice.values())
                beam += early_throws(outlook, outlooks, dice, self.setting, asked=bool(rivals.outlooks))
            kept, shared = let_go(beam, result.played)
            drafter = Drafter(
                self.setting, result.game, result.played[shared:], self.area.without_events(), (kept,)
            )
            return drafter._with_area(drafter.area.add(*result.queued)) if result.queued else drafter

        return self._ask(played, rivals, drafter_for(outlooks[0]), drafter_for, outlooks[0])

    def _commit(
        self,
        played: tuple[Played, ...],
        outlooks: Sequence[Outlook],
        beam: Sequence[Explanation],
        at_least: float,
    ) -> Commit:
        def drafter_for(
            chosen: tuple[Played, ...], rival: Callable[[Explanation], Explanation], at_least: float
        ) -> Drafter:
            start = self._start(chosen)
            ours = TurnOutcomes(chosen, start)
            weighed = [rival(one) if TurnOutcomes(one.played, start).disagrees(ours) else one for one in beam]
            if new := self._new(chosen):
                weighed = weigh_commit(weighed, chosen, len(chosen) - len(new), at_least)
            kept, shared = let_go(weighed, chosen)
            game = chosen[-1].after if chosen else self.committed[0].before if self.committed else self.game
            return Drafter(self.setting, game, chosen[shared:], self.area.without_events(), (kept,))

        def answered(outlook: Outlook) -> Drafter:
            return drafter_for(outlook.played, ruled_out, 0.0)

        rivals = find_rivals(played, outlooks, self._start(played), self.setting)
        if not rivals.outlooks:
            drafter = drafter_for(played, lambda one: one, at_least)
        else:
            drafter = drafter_for(played, overruled, weights.AGAINST_KEEP)
        return self._ask(played, rivals, drafter, answered, self._as_outlook(played))

    def _ask(
        self,
        played: tuple[Played, ...],
        rivals: Rivals,
        drafter: "Drafter",
        answered: Callable[[Outlook], "Drafter"],
        first: Outlook,
    ) -> Commit:
        """The commit of ``played``, with a question if it is in doubt."""

        def watching(after: Drafter, moves: Sequence[Played]) -> Drafter:
            wary = bool(rivals.outlooks) or after.beams[-1][0].among_dumps
            return replace(after, suspect=next_suspect(self._new(moves), self.suspect, wary))

        commit = replace(
            _change(self.committed, played, watching(drafter, played)),
            gaps=_newly_doubtful(self.committed, played),
            disputed=rivals.turns | suspect_turns(self.suspect, played, self._new(played)),
            stops=rivals.stops,
        )
        if not rivals.outlooks:
            return commit
        options = (first, *rivals.outlooks)
        labels = in_words([option.played for option in options])
        answers = (
            Answer(
                label, _change(played, o.played, watching(answered(o), o.played)), len(drafter.area.events)
            )
            for label, o in zip(labels, options, strict=True)
        )
        return replace(commit, answers=tuple(answers))

    def _new(self, played: Sequence[Played]) -> Sequence[Played]:
        return played[shared_start(played, self.committed) :]

    def _as_outlook(self, played: tuple[Played, ...]) -> Outlook:
        return Outlook(1.0, self._logged, self._logged._replace(played=played))

    def _start(self, played: Sequence[Played]) -> object:
        """The outcome from which every explanation sets out."""
        moves = played or self.committed
        return outcome(moves[0].before if moves else self.game)


def _wary_of_a_dump(commit: Commit, draft: Draft, suspect: Suspect | None) -> Commit:
    """Idle taps on dumped dice make a whole turn, unless this is how the player is known to stop."""
    line = draft.new[-1].line
    if draft.outlook.source.habits.seen_repeatedly(line.player, weights.STOPS_BY_TAP):
        return replace(commit, stops=frozenset())
    if not may_stop_on_a_dump(draft, suspect):
        return commit
    drafter = commit.drafter.with_habits(lambda own: own.observe(line.player, weights.STOPS_BY_TAP, True)[1])
    return replace(commit, drafter=drafter, disputed=commit.disputed | {line.turn})


def _change(old: Sequence[Played], new: Sequence[Played], drafter: Drafter) -> Commit:
    shared = shared_start(old, new)
    return Commit(drafter, len(old) - shared, tuple(move.line for move in new[shared:]))


def _newly_doubtful(old: Sequence[Played], new: Sequence[Played]) -> frozenset[int]:
    """A stop that is committed already is among them, if a throw that nothing explains has followed it."""
    shared = shared_start(old, new)
    return frozenset(
        move.line.turn
        for place, move in enumerate(new)
        if move.doubtful and not (place < shared and old[place].doubtful)
    )
