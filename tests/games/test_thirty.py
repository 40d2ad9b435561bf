from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from companion.games import BadSetup, IllegalMove, Keep, Phase, PlayOn, Roll, Thirty, ThirtyRules, Wild
from companion.games.moves import Join, Leave, Skip
from companion.games.thirty import Hits, Total
from tests.games.chance import play, rolls


def start(players="ABC", **rules):
    return Thirty.start(list(players), ThirtyRules(**rules))


def costing(game, *points):
    """Turns that each cost their own player so many points."""
    return play(game, *(Total(30 - cost) for cost in points))


def test_worked_game():
    game = play(start(), Roll(6, 6, 5, 2, 3, 4), Keep(6, 6))
    assert (game.dice_due, game.aside) == (4, (6, 6))
    game = play(game, Roll(4, 1, 1, 2), Keep(4), Roll(6, 5, 1), Keep(6), Roll(5, 2), Keep(5), Roll(4))
    assert (game.phase, game.target, game.victim, game.dice_due) == (Phase.ATTACK, 1, "B", 6)
    game = play(game, Roll(6, 2, 4, 5, 1, 1), Roll(3, 6, 1, 4))
    assert (game.aside, game.scores) == ((1, 1, 1), (0, 0, 0))
    with pytest.raises(IllegalMove, match="a roll of 3 dice is due, not 4"):
        game.play(Roll(5, 2, 5, 3))
    game = game.play(Roll(5, 2, 5))
    assert (game.scores, game.to_play) == ((0, 3, 0), "B")
    game = play(game, Roll(6, 6, 5, 5, 3, 3), Keep(6, 6, 5, 5, 3, 3), Roll(*[5] * 6), Keep(*[5] * 6))
    assert (game.scores, game.to_play) == ((0, 5, 0), "A")


def test_published_chances_of_hits():
    @cache
    def hits(game):
        if game.phase is not Phase.ATTACK:
            return Counter({game.last.hits: 1})
        chances = Counter()
        for roll, chance in rolls(game.dice_due):
            chances.update({n: chance * p for n, p in hits(game.play(roll)).items()})
        return chances

    chances = hits(start().play(Total(33)))
    published = [0.334898, 0.161506, 0.174790, 0.149316, 0.105901, 0.056505, 0.017084]
    assert [float(chances[n]) for n in range(7)] == pytest.approx(published, abs=1e-6)


def test_published_highest_mean_total():
    @cache
    def best_mean(dice):
        if not dice:
            return 0
        game = start() if dice == 6 else play(start(), Roll(*[1] * 6), Keep(*[1] * (6 - dice)))

        def best(roll):
            keeps = game.play(roll).legal_moves() or [roll]  # a last die is kept without asking
            return max(sum(keep.faces) + best_mean(dice - len(keep.faces)) for keep in keeps)

        return sum(chance * best(roll) for roll, chance in rolls(dice))

    assert best_mean(6) == Fraction(332273594663, 11019960576)


@pytest.mark.parametrize(
    ("before", "move", "message"),
    [
        ([], Keep(), "a roll of 6 dice is due"),
        ([], Wild(1), "a roll of 6 dice is due"),
        ([], PlayOn(), "when the game ends"),
        ([], Total(37), "between 6 and 36"),
        ([Roll(1, 2, 3, 4, 5, 6)], Keep(), "at least one die of 1 2 3 4 5 6"),
        ([Roll(1, 2, 3, 4, 5, 6)], Keep(6, 6), "cannot keep 6 6: the roll is 1 2 3 4 5 6"),
        ([Roll(1, 2, 3, 4, 5, 6)], Roll(1, 2, 3), "A must choose which dice to keep"),
        ([Total(31)], Hits(7), "0 to 6 hits"),
        ([Total(31)], Leave("B"), "finish the attack"),
        ([], Join("b"), "B is already playing"),
        ([], Leave("Z"), "Z is not playing"),
        ([Total(36), Hits(6)], Roll(*[1] * 6), "the game is over"),
    ],
)
def test_an_illegal_move_says_what_is_legal(before, move, message):
    with pytest.raises(IllegalMove, match=message):
        play(start(), *before, move)


@pytest.mark.parametrize("face", [0, 7, "6", 6.0, True, None])
def test_a_die_shows_one_to_six(face):
    with pytest.raises(IllegalMove, match="a die shows 1 to 6"):
        Roll(face)


def test_six_hits_end_the_attack_and_score_all_at_once():
    game = play(start(), Total(36), Roll(*[6] * 6))
    assert (game.scores, game.winners) == ((0, 36, 0), ("A", "C"))


def test_exactly_thirty_plays_on_and_more_ends_the_game():
    game = costing(start("AB"), 20, 1, 10)
    assert not game.over
    assert costing(game, 0, 1).winners == ("B",)


def test_playing_on_puts_out_thirty_and_can_change_the_winner():
    game = costing(start("ABCD"), 20, 20, 1, 2, 10, 11)
    assert (game.winners, game.biggest_losers) == (("C",), ())
    game = game.play(PlayOn())
    assert (game.to_play, game.seats_in, game.winners) == ("C", (2, 3), ())
    game = game.play(Total(30))
    assert game.victim == "C", "left is the next player still in"
    game = play(game, Total(36), Hits(6))
    assert (game.winners, game.biggest_losers) == (("D",), ("C",))
    with pytest.raises(IllegalMove):
        game.play(PlayOn())


def test_with_nobody_left_the_lowest_wins():
    game = costing(start("AB"), 20, 20, 10, 11).play(PlayOn())
    assert (game.over, game.winners, game.biggest_losers) == (True, ("A",), ("B",))


def test_house_rule_play_on():
    game = costing(start(play_on=True), 20, 0, 0, 11, 0, 0)
    assert (game.over, game.to_play) == (False, "B")


def test_house_rule_hit_scores():
    assert play(start(), Total(32), Hits(3)).scores == (0, 6, 0)
    assert play(start(hit_scores="one"), Total(32), Hits(3)).scores == (0, 3, 0)


def test_house_rule_after_six_hits():
    game = play(start(after_six_hits="continue"), Total(32), Roll(2, 2, 2, 2, 2, 1), Roll(2))
    assert (game.phase, game.dice_due) == (Phase.ATTACK, 6)
    assert play(game, Roll(2, 1, 1, 1, 1, 1), Roll(1, 1, 1, 1, 1)).scores == (0, 14, 0)


def test_house_rule_attack():
    game = play(start(attack="right"), Total(31), Hits(2))
    assert (game.scores, game.to_play) == ((0, 0, 2), "B")


def test_house_rule_limit():
    assert not costing(start(limit=5), 5).over
    assert costing(start(limit=5), 6).over
    assert costing(start(limit=5, play_on=True), 5).seats_in == (1, 2)


def test_a_latecomer_starts_level_with_the_highest_still_in():
    game = costing(start(limit=10, play_on=True), 12, 7, 3).play(Join("Di"))
    assert (game.players[-1], game.scores) == ("Di", (12, 7, 3, 7))


def test_who_leaves_cannot_win_and_cannot_come_back_better_off():
    game = play(costing(start(), 0, 5, 9), Leave("A"))
    assert game.to_play == "B"
    assert game.play(Leave("C")).winners == ("B",)
    assert game.play(Join("A")).scores == (9, 5, 9)


def test_skipping_an_attack_keeps_its_hits():
    assert play(start(), Total(32), Roll(2, 2, 1, 1, 1, 1), Skip()).scores == (0, 4, 0)


@pytest.mark.parametrize(
    ("players", "first", "message"),
    [
        (["A"], None, "at least two"),
        (["Zoë", "ZOE\u0308"], None, "two players are called"),
        (["A", " "], None, "empty"),
        (["A", "B" * 41], None, "at most 40"),
        (["A", "B\x1b[2J"], None, "cannot be shown"),
        (["A", "B"], "C", "C cannot start"),
    ],
)
def test_bad_players_are_named(players, first, message):
    with pytest.raises(BadSetup, match=message):
        Thirty.start(players, first=first)


def test_house_rules_are_read_as_people_type_them():
    assert ThirtyRules.parse({" Play-On": "TRUE ", "limit": "50"}) == ThirtyRules(play_on=True, limit=50)
    with pytest.raises(BadSetup, match="a number from 5 to 200, not '4'"):
        ThirtyRules.parse({"limit": "4"})
    with pytest.raises(BadSetup, match="no house rule 'rows'; it has play_on"):
        ThirtyRules.parse({"rows": "3"})
    with pytest.raises(BadSetup, match="false or true"):
        ThirtyRules(play_on=1)
