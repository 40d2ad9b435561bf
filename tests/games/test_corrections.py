import random

import pytest

from companion.games.corrections import describe, fix_die, propose, turns
from companion.games.log import Source, Undo
from companion.games.moves import IllegalMove, Join, Keep, Leave, PlayOn, Roll, Skip
from companion.games.scouting import Advance, Wild
from companion.games.thirty import Hits, Total
from tests.store.games import WORKED_TURN, play, random_move, scouting, seen, thirty

THREE = ("Ann", "Bo", "Cy")


def corrected(log, start, count, moves):
    proposal = propose(log, start, count, moves)
    return proposal, log.append(proposal.entry)


def fixed(log, index, old, new):
    return corrected(log, *fix_die(log, index, old, new))


def moves_of(lines):
    return [line.move for line in lines]


def test_a_misread_die_carries_into_the_keep_that_held_it():
    log = thirty(Roll(6, 5, 4, 4, 4, 3), Keep(6, 5, 4, 4, 4, 3), Total(28), Total(29), Total(30))
    proposal, after = fixed(log, 0, 3, 5)
    assert (proposal.question, proposal.misfits, proposal.incomplete) == ("", (), ())
    assert after.lines[1].move == Keep(6, 5, 5, 4, 4, 4)
    assert (log.game.scores, after.game.scores) == ((5, 2), (3, 2))
    assert after.append(Undo()).lines == log.lines


@pytest.mark.parametrize(("old", "new", "kept"), [(5, 6, Keep(6, 6)), (5, 2, Keep(6, 5)), (1, 6, Keep(6, 5))])
def test_of_twin_dice_the_better_one_was_kept(old, new, kept):
    _, after = fixed(thirty(Roll(6, 5, 5, 1, 1, 1), Keep(6, 5)), 0, old, new)
    assert after.lines[1].move == kept


def test_a_scouting_keeper_carries_through_every_later_keep():
    log = scouting(Roll(6, 1, 3, 4, 4), Keep(6, 1), Roll(6, 4, 4), Keep(6, 6, 1, 4, 4), Wild(1), Wild(2))
    proposal, after = fixed(log, 0, 1, 3)
    assert proposal.question == ""
    assert moves_of(after.lines[1:4:2]) == [Keep(6, 3), Keep(6, 6, 3, 4, 4)]


def test_what_the_camera_read_outlives_two_corrections():
    log = seen(thirty(), (1, 2, 3, 4, 5, 6), unsure=True)
    log = seen(play(log, Keep(1, 2, 3, 4, 5, 6)), (2, 2, 2, 2, 2, 2), read=(2, 2, 2, 2, 2, 3))
    _, log = fixed(log, 0, 1, 4)
    _, log = fixed(log, 0, 2, 4)
    first, _, second = log.lines
    assert (first.source, first.read, first.unsure) == (Source.CAMERA, (1, 2, 3, 4, 5, 6), True)
    assert second.read == (2, 2, 2, 2, 2, 3)


def test_a_total_that_drops_to_30_loses_only_its_attack():
    log = thirty(*WORKED_TURN, Total(28), Total(30), players=THREE)
    proposal, after = fixed(log, 8, 4, 3)
    assert proposal.misfits == log.lines[9:12]
    assert proposal.question == (
        "In Ann's turn 1, drop attack 1 1 2 4 5 6, attack 1 3 4 6, attack 2 5 5. Go ahead?"
    )
    assert after.game.scores == (0, 2, 0)
    assert after.lines[-2:] == log.lines[-2:]


def test_a_missing_attack_does_not_borrow_the_next_players_roll():
    log = thirty(Total(30), Roll(2, 2, 2, 6, 6, 6), Keep(2, 2, 2, 6, 6, 6))
    proposal, after = corrected(log, 0, 1, [Total(32)])
    assert proposal.misfits == ()
    assert (
        proposal.question == "Ann's turn 1 has an unfinished attack with 2s: it ends with no hits. Go ahead?"
    )
    assert after.game.scores == (0, 6)
    proposal, mended = corrected(after, 0, 1, [Total(29)])
    assert (proposal.question, mended.game.scores) == ("", (1, 6))


def test_the_latest_turn_is_left_open_to_be_played():
    proposal, after = corrected(thirty(Total(30)), 0, 1, [Total(32)])
    assert (proposal.question, after.game.to_play, after.game.target) == ("", "Ann", 2)


def test_a_new_target_keeps_the_attack_rolls_that_fit():
    log = thirty(*WORKED_TURN, Total(28))
    proposal, after = fixed(log, 8, 4, 5)
    assert proposal.misfits == log.lines[10:12]
    assert "it ends with 1 hit" in proposal.question
    assert after.game.scores == (0, 4)


def test_a_roll_that_fits_by_coincidence_is_dropped_too():
    log = thirty(Total(31), Roll(1, 1, 2, 2, 2, 5), Roll(1, 3, 3, 3), Roll(2, 2, 2), Total(30))
    proposal, after = corrected(log, 0, 1, [Total(32)])
    assert proposal.misfits == log.lines[2:4]
    assert after.game.scores == (0, 6)


@pytest.mark.parametrize("count", [1, 12])
def test_a_result_replaces_its_turn(count):
    proposal, after = corrected(thirty(*WORKED_TURN, Total(28)), 0, count, [Total(33), Hits(2)])
    assert (proposal.question, after.game.scores, len(after.lines)) == ("", (0, 8), 3)


def test_a_scouting_result_replaces_its_turn():
    log = scouting(Roll(3, 4, 5, 6, 6), Wild(1), Wild(2), Advance((1, 2, 3)))
    proposal, after = corrected(log, 0, 1, [Advance((), 1), Wild(5)])
    assert (proposal.question, after.game.advance) == ("", ((0, 0, 0, 0, 1), (1, 1, 1, 0, 0)))


@pytest.mark.parametrize(("rest", "total"), [(WORKED_TURN[8:], 31), ((Roll(1),), 28)])
def test_a_turn_whose_rolls_lose_their_thread_keeps_its_total(rest, total):
    log = thirty(*WORKED_TURN[:8], *rest, Total(28))
    proposal, after = corrected(log, 5, 1, [Keep(6, 5)])
    assert proposal.misfits == log.lines[6:9]
    assert f"keeps its total of {total}" in proposal.question
    assert after.game.scores == log.game.scores


def test_a_bust_that_is_no_bust_stands():
    log = scouting(Roll(2, 2, 4, 4, 6), Keep(6), Roll(1, 2, 2, 4), Advance((3, 4, 5)))
    proposal, after = fixed(log, 2, 4, 3)
    assert proposal.misfits == ()
    assert moves_of(proposal.incomplete) == [Keep(1, 2, 2, 3, 6), Skip()]
    assert proposal.question == (
        "Ann's turn 1 stands on 1 2 2 3 6. Ann's turn 1 loses 1 wild move that nobody placed. Go ahead?"
    )
    assert after.game.advance == ((1, 1, 1, 0, 0), (0, 0, 1, 1, 1))


def test_a_score_that_becomes_a_bust_loses_its_moves():
    log = scouting(
        Roll(2, 2, 4, 4, 6), Keep(6), Roll(6, 2, 4, 4), Keep(6, 6, 2, 4, 4), Wild(1), Wild(1), Skip()
    )
    proposal, after = fixed(log, 2, 6, 1)
    assert proposal.misfits == log.lines[3:6]
    assert (after.game.advance[0], after.game.turn) == ((0, 0, 0, 0, 0), 3)


def test_a_result_that_wins_with_its_run_needs_no_wild_move():
    log = scouting(Advance((1, 2, 3)), Skip(), Advance(), Skip(), rows=2)
    proposal, after = corrected(log, 2, 1, [Advance((1, 2, 3), 1), Wild(5)])
    assert (proposal.question, after.game.winners) == ("", ("Ann",))


def test_a_stand_that_is_now_forced_is_no_misfit():
    log = scouting(Roll(1, 2, 3, 6, 1), Keep(1, 1, 2, 3, 6), Wild(5), Skip())
    proposal, after = fixed(log, 0, 1, 4)
    assert (proposal.question, after.game.advance[0]) == ("", (1, 1, 1, 1, 1))


def test_a_game_that_ends_sooner_names_the_turns_that_go():
    log = thirty(Total(6), Total(30), Total(29), Total(28), Total(30), Total(27))
    proposal, after = corrected(log, 2, 1, [Total(20)])
    assert proposal.misfits == log.lines[3:]
    assert proposal.question == "The game is then won by Bo: drop turns 4 to 6. Go ahead?"
    assert after.game.winners == ("Bo",)


def test_only_the_turns_of_someone_who_is_now_out_go():
    log = thirty(*map(Total, (29, 28, 27, 29, 28, 27, 29, 28)), players=THREE, play_on=True, limit=10)
    proposal, after = corrected(log, 1, 1, [Total(20)])
    assert proposal.question == "Bo could not have played then: drop turns 5 and 8. Go ahead?"
    assert after.game.scores == (3, 10, 6)


def test_someone_who_is_no_longer_out_is_skipped():
    log = thirty(*map(Total, (29, 20, 27, 29, 27)), players=THREE, play_on=True, limit=10)
    proposal, after = corrected(log, 1, 1, [Total(28)])
    assert proposal.question == "Bo's missing turn before Cy's turn 5 is skipped. Go ahead?"
    assert after.game.scores == (2, 2, 6)


def test_playing_on_moves_with_the_end_of_the_game():
    log = thirty(Total(30), Total(29), Total(28), Total(10), PlayOn(), Total(29), players=THREE, limit=10)
    proposal, after = corrected(log, 0, 1, [Total(10)])
    assert moves_of(proposal.misfits) == [Total(10)]
    assert moves_of(after.lines) == [Total(10), PlayOn(), Total(29), Total(28), Total(29)]
    proposal, after = corrected(log, 3, 1, [Total(30)])
    assert proposal.question == "The game has not ended: drop playing on. Go ahead?"
    assert after.game.scores == (0, 2, 2)


def test_who_came_and_went_during_a_replaced_turn_still_does():
    log = thirty(Roll(1, 2, 3, 4, 5, 6), Join("Cy"), Keep(6), Leave("Ann"), Total(28), Total(27))
    proposal, after = corrected(log, 0, 4, [Total(29)])
    assert (proposal.question, after.game.scores, after.game.gone) == ("", (1, 2, 3), {0})


def test_a_join_itself_can_be_taken_out():
    log = thirty(Join("Cy"), Total(29), Total(28), Total(27), Total(26))
    proposal, after = corrected(log, 0, 1, [])
    assert (moves_of(proposal.misfits), after.game.scores) == ([Total(27)], (5, 2))


def test_turns_and_their_words():
    log = thirty(Join("Cy"), *WORKED_TURN, Total(28), Roll(1, 1, 1, 1, 1, 1))
    assert [(t.player, t.number, t.start, t.count) for t in turns(log)] == [
        ("Ann", 1, 1, 12),
        ("Bo", 2, 13, 1),
        ("Cy", 3, 14, 1),
    ]
    assert [describe(log.lines[at]) for at in (0, 2, 12, 13)] == [
        "Cy joins",
        "keep 6 6",
        "attack 2 5 5",
        "total 28",
    ]


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda log: propose(log, 12, 1, [Skip()]), "no such line"),
        (lambda log: propose(log, -1, 1, [Skip()]), "no such line"),
        (lambda log: propose(log, 0, 0, []), "at least one line"),
        (lambda log: propose(log, 0, 1, [Roll(1)]), "6 dice is due"),
        (lambda log: fix_die(log, 1, 6, 5), "only a roll"),
        (lambda log: fix_die(log, 0, 1, 5), "no 1 in the roll"),
        (lambda log: fix_die(log, 0, 6, 7), "1 to 6"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(attempt, message):
    with pytest.raises(IllegalMove, match=message):
        attempt(thirty(*WORKED_TURN))


def random_log(rng):
    log = rng.choice([scouting(), scouting(triples=True, rerolls="one"), thirty(players=THREE, limit=12)])
    for _ in range(60):
        rare = [Skip(), Join("Di"), Leave(rng.choice(THREE))]
        if log.game.over:
            move = PlayOn()
        else:
            move = rng.choice(rare) if rng.random() < 0.06 else random_move(log.game, rng)
        try:
            log = play(log, move)
        except IllegalMove:
            continue
    return log


@pytest.mark.parametrize("seed", range(40))
def test_no_roll_vanishes_or_changes_hands_without_a_word(seed):
    rng = random.Random(seed)
    log = random_log(rng)
    rolls = [at for at, line in enumerate(log.lines) if isinstance(line.move, Roll)]
    for at in rng.sample(rolls, min(4, len(rolls))):
        old = rng.choice(log.lines[at].move.faces)
        same, unchanged = fixed(log, at, old, old)
        assert (same.question, unchanged.lines) == ("", log.lines)

        proposal, after = fixed(log, at, old, rng.randint(1, 6))
        survivors = [line for line in log.lines[at + 1 :] if line not in proposal.misfits]
        assert rolls_of(after.lines[at + 1 :]) == rolls_of(survivors)
        assert bool(proposal.question) == bool(proposal.misfits or proposal.incomplete)


def rolls_of(lines):
    return [(line.player, line.phase, line.move) for line in lines if isinstance(line.move, Roll)]
