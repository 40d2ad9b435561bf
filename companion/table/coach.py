"""Hints, the win-chance bar and the review. A worker makes them, so they never hold up a press."""

from concurrent.futures import Executor

from companion.games.game import Game
from companion.games.log import Log
from companion.odds.advice import advise, win_chances
from companion.odds.review import review
from companion.table.background import LatestJob
from companion.table.view import Chances


class Coach:
    def __init__(self, worker: Executor, on: bool) -> None:
        self.on = on
        self.chances: Chances | None = None
        self._odds, self._hint, self._review = LatestJob(worker), LatestJob(worker), LatestJob(worker)

    def follow(self, game: Game) -> bool:
        """Keep the chances up to date with the game. True if they changed."""
        before = self.chances
        if not self.on:
            self._odds.drop()
            self.chances = None
        elif self._odds.subject is not game:
            self._odds.send(win_chances, game)
            if self.chances and len(self.chances.win) != len(game.players):
                self.chances = None
        if done := self._odds.collect():
            self.chances = done[0] and Chances(tuple(done[0].win), done[0].exact)
        return self.chances != before

    def ask_hint(self, game: Game) -> None:
        self._hint.send(advise, game)

    def hint(self, game: Game) -> str:
        """The hint that was asked for, once it is ready, unless the game has moved on."""
        done = self._hint.collect()
        if done is None or self._hint.subject != game:
            return ""
        return done[0].text if done[0] else "No hint for this"

    def ask_review(self, log: Log) -> None:
        self._review.send(review, log)

    def review(self, log: Log) -> tuple[str, ...]:
        done = self._review.collect()
        if done is None or self._review.subject is not log:
            return ()
        return done[0].lines if done[0] else ("Nothing to review",)
