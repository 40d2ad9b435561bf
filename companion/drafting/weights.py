"""Every number by which explanations are weighed.

A habit is a choice that each player tends to make in their own way. Its numbers are imagined counts, to which
that player's own are added: their proportions are what a stranger does, and the smaller their sum, the sooner
the player's own counts decide. The other numbers are chances, the same for everyone.
"""

from enum import IntEnum
from typing import NamedTuple


class Habit(NamedTuple):
    name: str  # stored, like the order of its counts
    prior: tuple[float, ...]


class Parting(IntEnum):
    """How the dice that are kept are parted from the rest."""

    LIFTS_KEEPERS = 0
    LEAVES_KEEPERS = 1
    LIFTS_KEEPERS_LAST = 2
    SLIDES_KEEPERS = 3
    SLIDES_REST = 4
    SCOOPS = 5
    ANY_ORDER = 6


class Lots(IntEnum):
    """How a group of dice is lifted, or lands."""

    AT_ONCE = 0
    SINGLY = 1
    OTHER = 2
    ONE_LATE = 3  # of a throw: a die fell off the table


class TapHabits(NamedTuple):
    """When a player taps. Each is counted as no, yes."""

    after_roll: Habit
    after_keep: Habit
    at_new_phase: Habit
    at_turn_end: Habit
    after_miss: Habit  # a turn that changed no score


STYLE = Habit("style", (0.8, 0.4, 0.15, 0.3, 0.05, 0.3, 0.06))
LIFTING_KEEPERS = Habit("lifting keepers", (1.4, 0.45, 0.15))
LIFTING_REST = Habit("lifting the rest", (1.6, 0.3, 0.1))
LANDING = Habit("landing", (3.6, 0.1, 0.05, 0.25))
LOGO = Habit("logo", (0.08, 0.02))  # it stands for the 6, or the 1; only a player's word is counted
LOGO_FACES = (6, 1)
# Counted as no, yes.
ODD_CHOICE = Habit("odd choice", (11.93, 0.07))  # any legal set-aside, however implausible
ODD_SIZE = 0.2  # the share of odd choices in which even the number of dice is odd
ODD_MOVE = 0.002  # any one move by hand, however implausible
DUMPS = Habit("dumps", (0.8, 0.2))  # leaves the dice in the tray for the next player
DUMPS_FIRST = Habit("dumps first", (1.1, 0.4))  # before the tap
PUTS_BACK = Habit("puts back", (1.9, 0.1))  # the keepers, to add them up
SLIPS = Habit("slips", (24.5, 0.5))  # a die drops in while the dice are shaken, and is picked up again
STOPS_BY_TAP = Habit("stops by a tap", (0.9, 0.1))  # on a first roll that still lies as it fell
TAPS_SHAKING = Habit("taps while shaking", (0.7, 0.3))  # of the taps on a set-aside
TAPS = TapHabits(
    Habit("taps a roll", (1.3, 0.6)),
    Habit("taps a keep", (1.7, 0.25)),
    Habit("taps a new phase", (0.9, 0.6)),
    Habit("taps a turn", (0.5, 2.5)),
    Habit("taps a miss", (0.5, 1.5)),
)
HANDS_FREE_TAPS = TapHabits(
    *(Habit(f"{habit.name}, hands-free", (3.0, 0.3 * habit.prior[1] / sum(habit.prior))) for habit in TAPS)
)
STRATEGY_COUNTS = 0.75  # few, since a player mostly keeps to one
CATCHING_DUMPS = 0.1  # of the keenest dumper's chance, the least of anyone else's: the two get mixed up
AFTER_A_CORRECTION = 0.3  # what is left of the counts of dumps, which may be what led the table astray
MOST_COUNTS = 60.0  # of one habit: older ones fade, since people change
FAINTEST_COUNT = 0.05  # from which a player still counts as having been seen to do a thing


def strategy_habit(game: str, ways: int) -> Habit:
    """Which of a game's ``strategies`` a player follows."""
    return Habit(f"strategy in {game}", (STRATEGY_COUNTS / ways,) * ways)


# Presses and pauses.
SPARE_TAP = 0.04  # one that had nothing to do, as when two people tap
TAP_ON_LYING_DICE = 0.5  # that a turn's one tap comes before its last dice are picked up
TAP_IN_MID_THROW = 0.03
TAP_AFTER_SLIP = 0.05  # the dice are being shaken, so the tap for the last roll would have come before
TAP_BETWEEN_DICE = 0.001  # of a throw that is dropped in one by one
HALF_LIFTED = 0.005  # a tap or a pause while only some of the other group have been picked up
TAP_AFTER_DUMP_IS_GONE = 0.1  # the next player has picked the dice up already
PAUSE_AT_END = 0.7  # that nothing happens for a whole countdown
PAUSE_TO_THINK = 0.3
PAUSE_DICE_IN_HAND = 0.02
PAUSE_AFTER_SCOOP = 0.001  # and rolling on, for a player to whom a scoop has meant keeping all

# What is left of an explanation that goes against a commit. The more that showed, the less.
AGAINST_LOCK = 0.7
AGAINST_KEEP = 0.3
AGAINST_STOP = 0.05  # the rolls were right, but the turn was not over
AGAINST_SCORE = 0.002
AGAINST_SECOND_TAP = 0.02  # it kept all of a roll that nobody had touched
AGAINST_COUNTDOWN = 0.7  # nobody may have looked
AGAINST_GUESS = 0.02  # once it has been asked about, so that it is not asked again

# Landings.
DUMP_AT_START = 0.04
DUMP_AT_END = 0.3  # of the game, for a player who dumps
DUMP_IN_TURN = 0.004
DUMP_AGAIN = 0.01
DUMPS_AS_THROWS = 0.3  # that a dump lands as the rolls of its player do, and not as anyone's
DUMP_BESIDE_ROLL = 0.2  # the keepers are tossed in beside the last roll
UNFINISHED_THROW = 0.2  # until the rest of it has landed, or not
EXTRA_DIE = 0.003  # a throw has a die more than is due
FURTHER_DIE = 0.005  # and for each one beyond that
MISTHROW = 0.001  # several dice that were no roll at all
MISTHROW_UNSURE = 0.03
MISTHROW_REFUSED = 0.5  # a tap on it was refused, so its player knows that it did not count
COCKED_DIE = 0.004  # a die that read well is thrown again all the same
COCKED_UNSURE_DIE = 0.4
KNOCKED_DIE_THROWN = 0.15  # a lying die that shows another face after a throw was part of it
MIXED_LOTS = 0.3  # a player who lifts dice in any order takes several at a time, not one by one
SLID_FOR_NOTHING = 0.2  # some dice are slid aside, and then all are kept
STRAY_DICE = 0.005  # dice that were not kept lie beside the next roll
NOTHING_PICKED_UP = 0.0001  # dice land while all of the last roll still lies
PUT_BACK_MORE = 0.7
PUT_BACK_ALONE = 0.02  # not beside the last roll
PUT_BACK_ALL = 0.2  # the last roll too
PUT_BACK_AND_ROLL_ON = 0.1
KEEPERS_THROWN_IN = 0.02  # they come back into view along with the next roll
EARLY_THROW = 0.005  # at the least: the next player's first roll was taken for the last dice of a turn
OTHER_HAND = 0.05  # where only the last dice count: all lie in view, and are not those that were kept
MOST_COINCIDENCE = 300.0  # that put-back dice gain from their faces; scripts repeat faces on purpose
TURNED_AND_ROLL_ON = 0.05
IDLE_TURN = 0.005  # a die is turned, though that makes no move
TURNED_WHILE_UNSURE = 0.1  # a die that reads differently once it has been handled made a move
THROW_WHILE_WAITING = 0.02  # for a move by hand, for the computer, or after the end
ROLL_WHILE_WAITING = 0.2  # against a dump at that moment
THROW_AFTER_THAT = 0.1  # any that follows a full one

# The reader and the tracker.
LIKELIEST_FACE, SECOND_FACE, OTHER_FACE = 0.65, 0.3, 0.0125
MISSED_DIE = 0.02  # for each face, where the reader doubts the count
PHANTOM_DIE = 0.1
WRONG_ARRIVAL = 0.2  # a roll that was placed, or keepers that tumbled back
QUICKEST_ROLL = 1.0  # seconds from one landing to a new roll
QUICKEST_UNSEEN_ROLL = 2.0  # seconds of darkness in which dice can be thrown and picked up again
TOO_QUICK = 0.1
SLOWEST_PART = 8.0  # seconds between the parts of one throw
TOO_SLOW = 0.3

# Decisions, as shares of the weight of all explanations.
WORTH_ASKING = 0.03  # a game may ask for less, until there have been many questions
MANY_QUESTIONS = 0.1  # for each turn of the game so far
WORTH_MARKING = 0.01  # with a "?" alone
OTHER_THROWS = 3.0  # times the share of a rival that counts other throws, at a table where dice are dumped
FIRST_DUMP = 0.2  # times the share of one that takes a scoring throw for the table's first dump
STOP_IN_DOUBT = 0.5  # where dice are dumped: that the player rolls on, which the next throw will show
SAFE_STOP = 0.9  # the share of players who would stop there, from which a stop needs no proof
WORTH_OFFERING = 1 / 6  # as an answer, of the share that is worth asking about
WORTH_A_TAP = 0.005  # of the likeliest explanation, if that leaves a tap nothing to do
SURE_AFTER_COUNTDOWN = 0.75  # that the turn is over; later dice can still take it back
SURE_AT_ONCE = 0.95
