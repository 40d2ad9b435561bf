"""Views that between them use every part of every screen. The manual's gallery is made of these."""

from dataclasses import replace

from companion.games.catalogue import Setup
from companion.games.game import Phase
from companion.games.log import Line, Log, Step
from companion.games.scouting import Scouting, ScoutingRules
from companion.games.thirty import Thirty, Total
from companion.table.view import Chances, Invitation, Listing, ShownDie, View
from tests.table.helpers import Players

CROWD = (
    "Zoë", "Łukasz", "Åsa", "François", "Ольга", "Anna",
    "Anne", "Jürgen", "Þóra", "Nguyễn", "Maximiliana-Theodora", "Şebnem",
)  # fmt: skip
LISTED = {"tap": "next", "hold": "pick"}


def dice(*faces, kept=()):
    return tuple(ShownDie(face, kept=face in kept) for face in faces)


def thirty(scores, players=("Ann", "Bo", "Cy"), **state):
    return replace(Thirty.start(players[: len(scores)]), scores=scores, **state)


def scouting(advance, rows=3, players=("Ann", "Bo"), **state):
    return replace(Scouting.start(players, ScoutingRules(rows=rows)), advance=advance, **state)


RACE = ((1, 3, 2, 0, 1), (2, 0, 1, 3, 0))
LOCK = View(
    game=thirty((12, 7, 21)),
    headline="Ann: roll 4",
    aside=(6, 6),
    dice=dice(1, 2, 4, 5),
    draft="rolled 1 2 4 5",
    last="Cy made 27: +3, now 21",
    tap="lock",
    ready=True,
)
GUESSED = Log.start(Setup("thirty", ("Ann", "Bo", "Cy"), "Ann"))
GUESSED = GUESSED.append(Step((replace(Line.of(GUESSED.game, Total(28)), guessed=True),)))
SCOUT = View(
    game=scouting(RACE),
    ahead=scouting(((1, 3, 3, 0, 2), (2, 0, 1, 3, 0))),
    headline="Ann: roll 5",
    dice=tuple(ShownDie(face, scores=face > 1) for face in (1, 3, 4, 5, 6)),
    draft="rolled 1 3 4 5 6",
    last="Bo: advance 3, 4; push 2",
    tap="lock",
    ready=True,
)
SCENES = {
    "lock": LOCK,
    "keep": View(
        game=thirty((4, 18), seat=1, phase=Phase.CHOICE),
        headline="Bo: set aside",
        dice=dice(2, 3, 4, 5, 6, 6, kept=[6]),
        draft="keep 6 6",
        tap="keep 6 6",
        chances=Chances((0.77, 0.23), exact=True),
        coach=True,
    ),
    "attack": View(
        game=thirty((12, 7, 21, 0), ("Ann", "Bo", "Cy", "Dee"), phase=Phase.ATTACK, target=2),
        headline="Ann attacks Bo with 2s",
        aside=(2,),
        dice=dice(1, 2, 2, 5, 6, kept=[2]),
        draft="rolled 1 2 2 5 6",
        tap="lock",
        ready=True,
    ),
    "unsure": replace(
        LOCK,
        dice=(ShownDie(None), ShownDie(2), ShownDie(4, sure=False, second=5), ShownDie(5)),
        draft="",
        message="Not sure of this one: nudge it",
        tap="",
        ready=False,
    ),
    "warning": View(
        game=thirty((12, 13, 21), seat=1),
        headline="Bo: roll 6",
        last="Bo +6 from Ann, now 13",
        warning="No camera",
        tap="enter roll",
        muted=True,
    ),
    "crowd": View(
        game=thirty(
            (4, 12, 31, 0, 22, 9, 17, 28, 3, 14, 11, 6),
            CROWD,
            seat=10,
            phase=Phase.ATTACK,
            target=3,
            playing_on=True,
        ),
        headline="Maximiliana-Theodora attacks Şebnem with 3s",
        last="Nguyễn made 28: +2, now 14",
    ),
    "scouting": SCOUT,
    "wild": View(
        game=scouting(RACE, seat=1, phase=Phase.WILD, wilds=2),
        headline="Bo: 2 wild moves",
        aside=(3, 4, 5, 6, 6),
        last="Bo: advance 3, 4, 5",
        listing=Listing("Wild move", ("menu", "1", "2", "3", "4", "5"), cursor=3, on_board=True),
        **LISTED,
    ),
    "deep": View(
        game=scouting(((6, 2, 7, 0, 5), (4, 8, 1, 3, 5)), rows=6, players=("François", "Åsa"), seat=1),
        headline="Åsa: roll 5",
        last="François: bust",
        chances=Chances((0.64, 0.36), exact=False),
        coach=True,
    ),
    "farkle": Players("farkle", "Ann,Bo,Cy").play("points 1250; points 0; throw 1 2 4 4 4 6").view,
    "yatzy": Players("yatzy", "Ann,Bo")
    .play("write fives 15; write yatzy 50; write chance 24; write ones 3; throw 1 3 3 3 6; take 1 6; add 4 4")
    .view,
    "question": View(
        log=GUESSED,
        game=thirty((14, 7, 21), seat=1),
        headline="Bo: roll 6",
        last="Ann made 28: +2, now 14",
        listing=Listing(
            "Which is right?",
            ("Ann 28", "Ann 19, and Bo rolled", "Something else", "Menu"),
            asking=True,
            question=True,
        ),
        **LISTED,
    ),
    "countdown": View(
        log=GUESSED,
        game=thirty((14, 7, 21), seat=1, phase=Phase.CHOICE),
        headline="Bo: set aside",
        aside=(6, 6),
        dice=dice(3, 4, 4, 5, kept=[3, 4, 5]),
        draft="keep all",
        tap="keep all",
        hands_free=True,
        countdown=3,
    ),
    "holding": replace(LOCK, holding=0.6),
    "menu": Players("thirty", "Ann,Bo").play("throw 6 6 5 2 3 4; hold; tap").view,
    "winner": View(
        game=thirty((12, 34, 21), phase=Phase.OVER, winners=("Ann",)),
        headline="Ann wins",
        last="Bo +12 from Ann, now 34",
        tally=(("Ann", 2), ("Cy", 1)),
        tap="what next",
    ),
    "across": View(
        game=scouting(((3, 3, 1, 0, 3), (1, 0, 3, 3, 1)), phase=Phase.OVER, winners=("Ann",)),
        headline="Ann wins",
        last="Ann: advance 1, 5",
        tally=(("Ann", 2), ("Bo", 1)),
        tap="what next",
    ),
    "welcome": Players(None).view,
    "invitation": replace(
        LOCK,
        invitation=Invitation("http://192.168.178.42:8030/?code=K7WM4P", "192.168.178.42:8030", "K7WM4P"),
        tap="back",
        hold="back",
        ready=False,
    ),
}
