"""One game at the table: its log, the draft on top of it, and every change to either."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from companion.drafting.draft import Draft
from companion.drafting.drafter import Answer, Commit, Drafter
from companion.drafting.explanation import Played, Setting, Stage
from companion.drafting.habits import Habits
from companion.drafting.weights import AFTER_A_CORRECTION, DUMPS, LOGO_FACES, MANY_QUESTIONS
from companion.games.catalogue import spec_of
from companion.games.dice import Faces
from companion.games.game import Game, find_seat, typed_name
from companion.games.log import Correction, Line, Log, Redo, Source, Step, Undo, with_marks
from companion.games.moves import IllegalMove, Join, Leave, Move, Skip
from companion.games.turns import describe
from companion.table.actions import Photo, Refused
from companion.table.doubts import Doubts, last_if_seen
from companion.table.ledger import Ledger
from companion.vision.sighting import Scene, Sighting

DRAFTS_KEPT = 8  # for redo


@dataclass(frozen=True)
class Question:
    """About turns that are committed by their likeliest reading, and marked until this is answered."""

    turns: frozenset[int]
    answers: tuple[Answer, ...]  # likeliest first; none if the table knows of no other reading
    draft: object = None  # the meaning of the draft that was waiting already, such as an early throw

    @property
    def turn(self) -> int:
        return min(self.turns)


class GameSession:
    """Every change is handed to the ledger before it can be seen here."""

    def __init__(self, ledger: Ledger, game_id: int, log: Log, sighting: Sighting, hands_free: bool) -> None:
        self._ledger = ledger
        self.game_id = game_id
        self.log = log
        self.stored = ledger.save(game_id, log)
        self.question: Question | None = None
        self._sighting = sighting
        self._asked = 0  # questions
        self._doubts = Doubts()
        self._undone: list[tuple[Drafter, Question | None]] = []  # what undo has taken besides moves
        habits = Habits(ledger.habits(log.game.players))
        for player in log.game.players:
            if log.symbol and not habits.logo(player):
                habits = habits.with_logo(player, log.symbol)
        setting = Setting(frozenset(log.setup.computers), hands_free)
        self.drafter = Drafter.start(log.game, habits, setting, sighting)

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def draft(self) -> Draft:
        return self.drafter.draft

    @property
    def computers_turn(self) -> bool:
        return self._waits_for_computer(self.log)

    @property
    def unknown_logo(self) -> str | None:
        """The player whose roll lies there with a logo that they have not named."""
        roll = self.draft.roll if self.draft.fresh_roll else None
        if roll is None or self.drafter.habits.logo(roll.line.player):
            return None
        return roll.line.player if any(die.sure and die.face is None for die in roll.dice) else None

    def set_hands_free(self, on: bool) -> None:
        self.drafter = self.drafter.with_setting(replace(self.drafter.setting, hands_free=on))

    def see(self, sighting: Sighting) -> None:
        self._sighting, self.drafter = sighting, self.drafter.see(sighting)
        if self.computers_turn:
            self.forget()
        elif self.question and self.drafter.has_moved_on:
            self.question = None
        if sighting.scene is Scene.AT_REST and sighting.dice:
            self._mark(self._doubts.about_the_last_stop(self.log, self.drafter, refused=False))
            self._mark(self._doubts.about_what_was_played_on(self.log, self.draft))

    def tap(self) -> None:
        self._commit(self.drafter.tap())

    def refuse_tap(self) -> None:
        self.drafter = self.drafter.refuse_tap()
        self._mark(self._doubts.about_the_last_stop(self.log, self.drafter, refused=True))
        self._mark(self._doubts.about_what_is_reopened(self.log, self.draft))

    def commit_finished(self) -> None:
        self._commit(self.drafter.commit_finished())

    def enter(self, move: Move, photo: Photo | None = None) -> None:
        """A move made by hand. Raises ``IllegalMove``."""
        if self.computers_turn and not isinstance(move, Skip | Join | Leave):
            raise IllegalMove(f"wait: {self.game.to_play} is playing")
        move = Join(typed_name(move.name)) if isinstance(move, Join) else move
        self._check(move)
        commit = self.drafter.enter(move)
        if photo:
            seen = replace(commit.lines[-1], source=Source.CAMERA, read=photo.read, unsure=photo.unsure)
            commit = replace(commit, lines=(*commit.lines[:-1], seen))
        self._commit(commit)
        if isinstance(move, Join):
            known = self._ledger.habits([move.name])
            self.drafter = self.drafter.with_habits(lambda habits: Habits({**known, **habits.counts}))

    def answer(self, answer: Answer) -> None:
        if self.question is None or answer not in self.question.answers:
            raise Refused("That question has closed")
        self._commit(self.drafter.answer(answer), settled=self.question.turns)

    def confirm(self, turn: int) -> None:
        if turn not in self.log.unconfirmed:
            raise Refused(f"Turn {turn} is not in doubt")
        self._doubts.confirm(turn)
        if self.question and self.question.turn == turn and self.question.answers:
            self.answer(self.question.answers[0])
        else:
            self._write(self.log.lines, set(self.log.unconfirmed) - {turn})
            self.question = None

    def name_logo(self, player: str, face: int) -> None:
        self.drafter = self.drafter.with_habits(lambda habits: habits.with_logo(player, face))
        self._ledger.learn(self.drafter.habits.counts)
        self.save_again()

    def fix(self, die: int, face: int) -> None:
        """A die of the draft shows this face. If it shows a logo, so do all of that player's."""
        roll = self.draft.roll
        if roll and face in LOGO_FACES and any(d.id == die and d.sure and d.face is None for d in roll.dice):
            self.name_logo(roll.line.player, face)
        else:
            self.drafter = self.drafter.fix({die: face})

    def show(self, faces: Faces) -> None:
        """The turn's dice are these, whatever was kept."""
        self._commit(self.drafter.show(faces))

    def accept(self) -> None:
        """Take the dice as they are: as rightly read if they are in doubt, else as fresh."""
        if self.draft.unsure:
            self.drafter = self.drafter.vouch()
        elif self.game.dice_due and not self.computers_turn:
            self.question, self.drafter = None, self.drafter.take_as_roll([*self.drafter.area.dice.values()])
        else:
            raise IllegalMove("no roll of yours is due")

    def play_for_computer(self, move: Move) -> None:
        self._store(self.log.append(Step((Line.of(self.game, move, Source.COMPUTER),))))
        self.forget()

    def correct(self, correction: Correction, fixed: Mapping[int, int] | None = None) -> None:
        """``fixed`` has the new face by the die's id, where the correction is to a die of the open roll."""
        before, lines = self.game, self.log.lines[: correction.start] + correction.lines
        corrected = {line.turn for line in self.log.lines[correction.start : correction.start + 1]}
        marks = {line.turn for line in lines if line.guessed} - corrected
        self._write(lines, marks)
        after = self.game
        same_moment = (before.turn, before.phase, before.aside) == (after.turn, after.phase, after.aside)
        if same_moment and (fixed or before.choosable == after.choosable):
            self.question, self.drafter = None, self.drafter.carry_over(after, fixed)
        else:
            self.forget()
            self.drafter = self.drafter.with_habits(
                lambda habits: habits.weakened(after.players, DUMPS, AFTER_A_CORRECTION)
            )

    def undo(self) -> str:
        """Take back one tap or action of a person, and whatever the computer has played since. Says what."""
        log = self.log
        while log.can_undo and log.only_marks_were_added:
            log = log.append(Undo())
        log = log.append(Undo())
        while self._waits_for_computer(log):
            if not log.can_undo:
                raise IllegalMove("there is nothing to undo")
            log = log.append(Undo())
        was, kept = self.log.lines, len(log.lines)
        earlier = self._undone if self.log.can_redo else []
        self._undone = [*earlier, (self.drafter, self.question)][-DRAFTS_KEPT:]
        self._store(log)
        self.forget()
        if len(was) <= kept or was[:kept] != log.lines:
            return "a correction"
        return f"{was[kept].player}'s {describe(was[kept])}{' and on' if len(was) > kept + 1 else ''}"

    def redo(self) -> None:
        """The draft and the question that the undo took come back too."""
        log = self.log.append(Redo())
        while log.can_redo and self._waits_for_computer(log):
            log = log.append(Redo())
        self._store(log)
        self.forget()
        if self._undone:
            drafter, question = self._undone.pop()
            self.restore(drafter)
            self.question = question if drafter.game == self.game else None

    def restore(self, drafter: Drafter) -> None:
        """Go on with a draft that was put away, if the game still stands where it did."""
        if drafter.game == self.game:
            self.drafter = (
                drafter.with_setting(self.drafter.setting).see(Sighting(Scene.NO_CAMERA)).see(self._sighting)
            )

    def carry_draft(self, drafter: Drafter) -> None:
        """Go on with the draft of this game from before its players were renamed."""
        habits = self.drafter.habits
        carried = drafter.with_setting(self.drafter.setting).carry_over(self.game)
        self.drafter = carried.with_habits(lambda _: habits)

    def note_restart(self) -> None:
        """The draft is lost, and the players may not have waited."""
        last = None
        if last_if_seen(self.log):
            *_, (before, line, after) = self.log.replay()
            last = Played(before, line, after, Stage.of(before, after).ends_turn)
        self.drafter = self.drafter.restarted(last)

    def forget(self, doubtful: bool = False) -> None:
        self.question, self.drafter = None, self.drafter.forget(self.game, doubtful)
        self._doubts.keep_every_mark()

    def discard(self) -> None:
        """A turn that is under way goes on with a hole in it."""
        last = last_if_seen(self.log)
        self.forget(doubtful=last is not None and last.turn == self.game.turn)

    def save_again(self) -> None:
        self._store(self.log)

    @staticmethod
    def _waits_for_computer(log: Log) -> bool:
        return not log.game.over and log.game.to_play in log.setup.computers

    def _check(self, move: Move) -> None:
        game = self.game
        spec_of(game).results.check(game, move)
        people = [name for name in game.present if name not in self.log.setup.computers]
        last_person = isinstance(move, Leave) and len(people) == 1 and find_seat(people, move.name) == 0
        if last_person and len(game.present) > game.fewest_players:
            raise IllegalMove(f"only computers would be left without {people[0]}: start a new game instead")

    def _mark(self, turns: set[int]) -> None:
        if turns:
            self._write(self.log.lines, {*self.log.unconfirmed, *turns})

    def _commit(self, commit: Commit, settled: Collection[int] = ()) -> None:
        lines = self.log.lines[: len(self.log.lines) - commit.taken_back] + commit.lines
        if not (commit.gaps or commit.answers):
            self._ledger.learn(commit.drafter.habits.counts)
        self._write(lines, self._doubts.marks_after(self.log, commit, settled))
        self._asked += bool(commit.answers)
        setting = replace(self.drafter.setting, sparing=self._asked > MANY_QUESTIONS * self.game.turn + 1)
        self.drafter, self.question = commit.drafter.with_setting(setting), None
        if commit.answers:
            self.question = Question(commit.disputed, commit.answers, self.draft.meaning)
        elif not settled and (marked := commit.ended & {*self.log.unconfirmed} & commit.gaps):
            self.question = Question(frozenset(marked), ())

    def _write(self, lines: tuple[Line, ...], marks: Collection[int]) -> None:
        entry = self.log.entry_for(with_marks(lines, marks))
        self._store(self.log.append(entry) if entry else self.log)

    def _store(self, log: Log) -> None:
        self.stored = self._ledger.save(self.game_id, log)
        self.log = log
