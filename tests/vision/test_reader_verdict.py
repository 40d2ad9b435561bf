"""How looks become a reading, with made-up opinions in place of the networks."""

from itertools import cycle

import numpy as np
import pytest

from companion.vision.classifier import NOT_A_DIE, SYMBOL, Opinion
from companion.vision.crops import Spot
from companion.vision.detector import Proposal
from companion.vision.figures import FIGURES, OTHER_NUMBER
from companion.vision.finding import STRONG_PROPOSAL, Finding
from companion.vision.inspection import VIEWS, Inspection
from companion.vision.leads import is_new, resized, unexplained
from companion.vision.reading import Die, Reading, Trouble
from companion.vision.verdict import judge

HERE = Spot(100, 100, 40)
RED, BLACK, WHITE = (30, 30, 200), (20, 20, 20), (255, 255, 255)


def row(chances, columns=8):
    values = np.full(columns, 1e-6)
    values[list(chances)] = list(chances.values())
    return values / values.sum()


def opinion(chances, spot=HERE, stacked=0.0, slant=(0, 0), colour=RED):
    return Opinion(row(chances), stacked, 0.0, spot, np.array(slant, float), np.full((4, 4, 3), colour, "u1"))


def finding(chances, x=100, y=100, size=40, **more):
    return Finding(STRONG_PROPOSAL, [opinion(chances, Spot(x, y, size), **more)])


def pipless(figure, x=100, kinds=None, colour=RED):
    seen = opinion(kinds or {SYMBOL: 1}, Spot(x, 100, 40), colour=colour)
    return Finding(STRONG_PROPOSAL, [seen], [row(figure, FIGURES)])


def verdict(*findings):
    return judge(findings, 640, 480)


class Looker:
    def __init__(self, opinions, figures):
        self._opinions, self._figures, self.spots, self.turns = cycle(opinions), cycle(figures), [], []

    def classify(self, spot, view):
        self.spots.append(spot)
        return next(self._opinions)

    def read_figure(self, spot, turn):
        self.turns.append(turn)
        return row(next(self._figures), FIGURES)


def inspected(looker, score=0.9):
    inspection = Inspection(Proposal(HERE, score))
    while not inspection.finished:
        inspection.step(looker)
    return inspection.finding


def examined(*opinions, score=0.9):
    looker = Looker(opinions, [])
    return inspected(looker, score), looker.spots


def test_a_clear_die_costs_one_look_and_a_weak_proposal_two():
    assert len(examined(opinion({4: 1}))[1]) == 1
    assert len(examined(opinion({4: 1}), score=0.3)[1]) == 2


def test_looks_that_disagree_use_every_view_and_stay_unsure():
    found, looks = examined(opinion({4: 0.8, 5: 0.2}), opinion({5: 1}))
    (die,) = verdict(found).dice
    assert len(looks) == len(VIEWS)
    assert (die.face, die.second, die.sure) == (5, 4, False)


def test_a_badly_framed_look_only_aims_the_next():
    there = Spot(112, 100, 40)
    found, looks = examined(opinion({2: 1}, there), opinion({3: 1}, there))
    assert looks == [HERE, there]
    assert verdict(found).dice[0].face == 3
    assert verdict(found).sure


@pytest.mark.parametrize(
    ("figures", "face", "sure"),
    [([{5: 1}], 5, True), ([{SYMBOL: 1}], None, True), ([{5: 1}, {2: 0.9, 5: 0.1}], 5, False)],
    ids=["a numeral", "a logo", "a 5 or a 2"],
)
def test_a_face_without_pips_is_read_at_more_than_one_turn(figures, face, sure):
    looker = Looker([opinion({SYMBOL: 1})], figures)
    (die,) = verdict(inspected(looker)).dice
    assert (die.face, die.sure) == (face, sure)
    assert len(set(looker.turns)) > 1


def test_a_cube_with_another_number_is_never_sure():
    assert not verdict(finding({6: 1}, x=300), pipless({OTHER_NUMBER: 1})).sure


def test_a_likely_place_that_got_no_look_spoils_sureness():
    reading = judge([finding({6: 1})], 640, 480, unseen=[Spot(300, 100, 40)])
    assert (reading.faces, reading.sure) == ((6,), False)


def test_a_thing_that_may_be_a_die_is_not_counted_but_spoils_sureness():
    reading = verdict(finding({6: 1}), finding({1: 0.6, NOT_A_DIE: 0.4}, x=300, colour=BLACK))
    assert (reading.faces, reading.sure) == ((6,), False)
    assert [doubt.centre for doubt in reading.doubts] == [(300, 100)]
    assert reading.within(lambda centre: centre[0] < 200).sure


@pytest.mark.parametrize(
    "other",
    [
        finding({6: 1}, x=110),
        finding({2: 0.6, NOT_A_DIE: 0.4}, x=128),
        finding({1: 0.8, NOT_A_DIE: 0.2}, 300, size=14),
    ],
    ids=["the same die", "its side face", "a crumb"],
)
def test_what_cannot_be_another_die_is_passed_over(other):
    reading = verdict(other, finding({6: 1}))
    assert (reading.faces, reading.sure) == ((6,), True)


def test_two_faces_of_one_cube_are_one_die():
    top, side = finding({6: 1}, slant=(0, -0.7)), finding({2: 0.95, NOT_A_DIE: 0.05}, y=128, slant=(0, 0.7))
    assert verdict(top, side).faces == (6,)
    assert verdict(top, finding({2: 1}, y=128, slant=(0, -0.7))).faces == (2, 6)


def test_a_die_too_small_to_read_is_unsure_and_not_dropped():
    reading = verdict(finding({6: 1}, size=14), finding({2: 1}, x=200, size=12))
    assert [(die.face, die.sure) for die in reading.dice] == [(6, True), (2, False)]


def test_four_dice_in_a_square_are_not_also_a_large_four():
    square = [finding({5: 1}, x, y) for x in (100, 200) for y in (100, 200)]
    assert verdict(finding({4: 1}, 150, 150, size=200), *square).faces == (5, 5, 5, 5)


@pytest.mark.parametrize(("face", "sure"), [(3, False), (1, True)])
def test_faint_but_plain_pips_raise_a_doubt_where_a_speck_does_not(face, sure):
    reading = verdict(finding({6: 1}), finding({face: 0.3, NOT_A_DIE: 0.7}, x=300, colour=BLACK))
    assert (reading.faces, reading.sure) == ((6,), sure)


@pytest.mark.parametrize(("colour", "faces"), [(RED, (6, None)), (BLACK, (6,))], ids=["a logo", "a key"])
def test_a_face_without_pips_needs_more_proof_if_it_matches_none_of_the_dice(colour, faces):
    thing = pipless({SYMBOL: 0.7, NOT_A_DIE: 0.3}, 300, {SYMBOL: 0.9, NOT_A_DIE: 0.1}, colour)
    assert verdict(finding({6: 1}), thing).faces == faces


@pytest.mark.parametrize(("colour", "sure"), [(RED, False), (BLACK, True)])
def test_a_thing_that_matches_the_dice_is_not_passed_over_in_silence(colour, sure):
    assert verdict(finding({6: 1}), finding({1: 0.3, NOT_A_DIE: 0.7}, x=300, colour=colour)).sure is sure


def test_a_burnt_out_face_is_not_a_sure_logo():
    assert verdict(pipless({SYMBOL: 1})).sure
    assert not verdict(pipless({SYMBOL: 1}, colour=WHITE)).sure


def test_a_faint_proposal_gets_a_look_only_at_the_size_of_the_dice_and_away_from_them():
    spots = [Spot(300, 100, 44), Spot(300, 100, 70), Spot(130, 100, 40)]
    assert [is_new(Proposal(spot, 0.2), [finding({6: 1})]) for spot in spots] == [True, False, False]
    assert not is_new(Proposal(spots[0], 0.2), [])


def test_a_die_in_a_cup_is_looked_for_at_the_size_of_the_others():
    dice, cup = [finding({6: 1})], Proposal(Spot(300, 200, 130), 0.5)
    left = unexplained([Proposal(HERE, 0.9), cup], dice)
    assert [proposal.spot for proposal in resized(left, dice)] == [Spot(300, 200, 40)]


def test_touching_dice_stay_apart_and_symbols_sort_last():
    assert verdict(pipless({SYMBOL: 1}), finding({3: 1}, x=140), finding({3: 1}, x=180)).faces == (3, 3, None)


@pytest.mark.parametrize("camera", [(0, 0), (0, -0.7)], ids=["overhead", "tilted"])
def test_a_die_is_leaning_only_if_the_others_do_not_share_its_slant(camera):
    def die(x, y, lean=0.0):
        return finding({5: 1}, x, y, slant=(camera[0] + x / 640 - 0.5 + lean, camera[1] + y / 640 - 0.4))

    flat = [die(60, 60), die(200, 400), die(400, 100)]
    assert verdict(*flat, die(580, 400)).sure
    assert [d.sure for d in verdict(*flat, die(580, 400, lean=-0.55)).dice] == [True, True, True, False]


def test_trouble_outlasts_a_change_of_area_and_scale():
    reading = Reading.of((Die(3, (10, 10, 30, 30)),), trouble=Trouble.DARK).scaled(2).within(lambda _: True)
    assert (reading.dice[0].centre, reading.dice[0].size, reading.sure) == ((40, 40), 40, False)
