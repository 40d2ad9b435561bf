"""What players do at a table, one thing after another. Places are complex numbers, in pixels."""

from __future__ import annotations

import cmath
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from models.stage.canvas import EDGE, HEIGHT, WIDTH
from models.stage.keys import Glide, Switch, slowing
from models.stage.sprites import ANN, IVORY, Paint, Player, Pose

MIDDLE = complex(WIDTH, HEIGHT) / 2
LANDING = (150 + 120j, 490 + 360j)  # corners of where thrown dice come to lie
PLACES_TRIED = 2000
CLEARANCE = 1.6 * EDGE  # between the centres of dice
OFFSTAGE = 13 * EDGE  # from the middle, for a hand to be wholly out of the picture


@dataclass(eq=False)
class Cube:
    place: Glide
    turn: Glide
    face: Switch[int]
    shown: Switch[bool]
    roll: Glide = field(default_factory=lambda: Glide(0))
    in_hand: Switch[bool] = field(default_factory=lambda: Switch(False))


class Hand:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.forward = cmath.rect(1, math.radians(player.heading - 90))
        self.away = MIDDLE - OFFSTAGE * self.forward
        self.place = Glide(self.away)
        self.pose = Switch(Pose.OPEN)


class Stage:
    """Each action starts at ``now`` and moves it on. Setting ``now`` back makes things happen together."""

    def __init__(
        self, surface: str = "tray", seed: int = 0, paint: Paint = IVORY, player: Player = ANN
    ) -> None:
        self.surface, self.seed, self.paint = surface, seed, paint
        self.now = 0.0
        self.cubes: list[Cube] = []
        self.hands = [Hand(player)]
        self.hand = self.hands[0]  # whose turn it is
        self.light = Glide(1)  # a factor
        self.blur = Glide(0)  # pixels
        self.view = Glide(0)  # how far the camera has slipped
        self.shadow = Glide(-WIDTH + 240j)  # of someone's arm
        self._random = random.Random(seed)

    @property
    def lying(self) -> list[Cube]:
        return [cube for cube in self.cubes if cube.shown.last]

    @property
    def still_from(self) -> float:
        """When the last of the dice, hands and shadows stops moving."""
        cubes = (key for c in self.cubes for key in (c.place, c.turn, c.roll, c.face, c.shown, c.in_hand))
        hands = (key for hand in self.hands for key in (hand.place, hand.pose))
        return max(key.end for key in (*cubes, *hands, self.shadow))

    def turn_to(self, player: Player) -> None:
        if all(hand.player != player for hand in self.hands):
            self.hands.append(Hand(player))
        self.hand = next(hand for hand in self.hands if hand.player == player)

    def wait(self, seconds: float) -> None:
        self.now += seconds

    def lay(self, face: int, place: complex | None = None, turn: float | None = None) -> Cube:
        """A die that is simply there, from now on."""
        place = self.free_place() if place is None else place
        turn = self._random.uniform(0, 90) if turn is None else turn
        cube = Cube(Glide(place), Glide(turn), Switch(face), Switch(False))
        cube.shown.to(True, self.now)
        self.cubes.append(cube)
        return cube

    def free_place(self) -> complex:
        """Or, in a crowded tray, the roomiest that it finds."""
        (low, high), room = LANDING, {}
        for _ in range(PLACES_TRIED):
            place = complex(
                self._random.uniform(low.real, high.real), self._random.uniform(low.imag, high.imag)
            )
            room[place] = min((abs(place - cube.place.last) for cube in self.lying), default=math.inf)
            if room[place] > CLEARANCE:
                return place
        return max(room, key=room.__getitem__)

    def reach(self, place: complex, pose: Pose = Pose.OPEN, seconds: float = 0.3) -> None:
        self.hand.pose.to(pose, self.now)
        self.hand.place.to(place, self.now, seconds)
        self.wait(seconds)

    def withdraw(self, seconds: float = 0.3) -> None:
        self.reach(self.hand.away, self.hand.pose.last, seconds)

    def throw(
        self, *faces: int, at: Sequence[complex] = (), seconds: float = 0.7, stay: bool = False
    ) -> list[Cube]:
        """Ends as the last die comes to rest. With ``stay`` the hand remains where it let go."""
        start = MIDDLE - 230 * self.hand.forward
        self.reach(start, Pose.FIST, 0.2)
        released = self.now
        self.hand.pose.to(Pose.CUPPED, released)
        cubes = [self.lay(face, at[n] if at else None) for n, face in enumerate(faces)]
        for n, cube in enumerate(cubes):
            self.tumble(cube, start + self._random.uniform(-30, 30), seconds * (1 - 0.05 * n))
        if not stay:
            self.withdraw(0.25)
        self.now = released + seconds
        return cubes

    def tumble(self, cube: Cube, start: complex, seconds: float) -> None:
        """Roll it from ``start`` to where it was laid."""
        for glide, first in (
            (cube.place, start),
            (cube.turn, cube.turn.last + self._random.uniform(-200, 200)),
            (cube.roll, self._random.uniform(400, 700)),
        ):
            last = glide.last
            glide.to(first, self.now)
            glide.to(last, self.now, seconds, slowing)

    def take(self, *cubes: Cube, leave: bool = True) -> None:
        """Gather these dice into the hand."""
        for n, cube in enumerate(sorted(cubes, key=lambda cube: cube.place.last.real)):
            if cube.shown.last:
                self.reach(cube.place.last, Pose.CUPPED, 0.15 if n else 0.3)
                for under in cubes:
                    if under.shown.last and abs(under.place.last - cube.place.last) < 1.2 * EDGE:
                        under.shown.to(False, self.now)
        self.hand.pose.to(Pose.FIST, self.now)
        if leave:
            self.withdraw()

    def slide(self, cube: Cube, to: complex, leave: bool = True, seconds: float = 0.35) -> None:
        """With a fingertip on top of it."""
        self.reach(cube.place.last, Pose.POINTING)
        cube.place.to(to, self.now, seconds)
        cube.turn.to(cube.turn.last + self._random.uniform(-25, 25), self.now, seconds)
        self.reach(to, Pose.POINTING, seconds)
        if leave:
            self.withdraw()

    def put_down(self, *faces: int) -> None:
        """Each die is set on the table under the hand, and never tumbles."""
        for n, face in enumerate(faces):
            place = self.free_place()
            self.reach(place, Pose.CUPPED, 0.15 if n else 0.3)
            self.lay(face, place)
        self.withdraw()

    def turn_over(self, cube: Cube, face: int) -> None:
        """Under the hand, and where it lies."""
        self.reach(cube.place.last, Pose.CUPPED)
        cube.face.to(face, self.now)
        cube.turn.to(cube.turn.last + self._random.uniform(-25, 25), self.now)
        self.wait(0.2)
        self.withdraw()

    def knock(self, cube: Cube, by: complex, face: int | None = None) -> None:
        """Something hits it now. Takes no time, so that it can happen during a throw."""
        cube.place.to(cube.place.last + by, self.now, 0.25, slowing)
        cube.turn.to(cube.turn.last + 35, self.now, 0.25, slowing)
        if face:
            cube.face.to(face, self.now)
            cube.roll.to(90, self.now)
            cube.roll.to(0, self.now, 0.25, slowing)

    def show_in_hand(self, *faces: int, seconds: float) -> None:
        """Dice on an open palm, which leave with it."""
        palm = MIDDLE - 40 * self.hand.forward
        self.reach(palm, Pose.FIST)
        self.hand.pose.to(Pose.OPEN, self.now)
        cubes = [self.lay(face, palm + cmath.rect(0.8 * EDGE, 2.1 * n)) for n, face in enumerate(faces)]
        for cube in cubes:
            cube.in_hand.to(True, self.now)
            cube.shown.to(False, self.now + seconds)
        self.wait(seconds)
        self.hand.pose.to(Pose.FIST, self.now)
        self.withdraw()
