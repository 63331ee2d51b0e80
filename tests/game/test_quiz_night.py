"""Teams, tallies, corrections and endings."""

import pytest

from game import IllegalMove, Match, quiz, race_of
from game.quiz import (
    Adjust,
    Adjusted,
    End,
    Join,
    Judge,
    Leave,
    NewQuestion,
    Options,
    Regroup,
    Skip,
    SuddenDeath,
    Tallied,
    Tally,
    Won,
)
from tests.game.play import play, refusal

PAIRS = ((1, 2), (3, 4))


def start(**options):
    return Match(quiz, [1, 2, 3, 4], Options(**options))


def right(seat):
    return Judge(seat, True, race_of(seat))


def wrong(seat):
    return Judge(seat, False, race_of(seat))


def test_a_team_scores_and_wins_together():
    match = start(teams=PAIRS, target=2)
    assert play(match, right(4), right(3))[-1] == Won(3)
    assert (match.state.scores, match.state.winners) == ({1: 0, 2: 0, 3: 2, 4: 2}, (3, 4))


def test_a_team_is_locked_out_together():
    match = start(teams=PAIRS)
    match.play(Judge(1, False, race_of(1, 2, 3)))
    assert refusal(match, Judge(2, True, race_of(1, 2, 3))) == "not_first_in_line"
    assert match.play(Judge(3, False, race_of(1, 2, 3)))[-1] == NewQuestion(2)


def test_a_player_takes_their_own_points_to_a_new_team():
    match = start(teams=PAIRS)
    play(match, right(1), right(2), Join(5), Regroup(((4, 2), (1,))))
    assert match.state.scores == {1: 1, 2: 1, 3: 0, 4: 1, 5: 0}


@pytest.mark.parametrize(
    ("teams", "reason"),
    [(((1, 2), (2, 3)), "bad_teams"), (((1, 9),), "bad_teams"), (((1, 2, 3, 4),), "one_side")],
)
def test_teams_that_cannot_play(teams, reason):
    assert refusal(start(), Regroup(teams)) == reason
    with pytest.raises(IllegalMove, match=reason):
        start(teams=teams)


def test_everyone_who_picks_right_scores():
    match = start(penalty=1)
    assert match.play(Tally((1, 3), (2,))) == (Tallied((1, 3), (2,)), NewQuestion(2))
    assert match.state.scores == {1: 1, 2: -1, 3: 1, 4: 0}


def test_a_team_picks_once():
    assert refusal(start(teams=PAIRS), Tally((1,), (2,))) == "answered_twice"


def test_those_who_reach_the_target_together_play_on_until_one_leads():
    match = start(target=1)
    assert match.play(Tally((1, 2, 3)))[1:] == (SuddenDeath((1, 2, 3)), NewQuestion(2))
    assert refusal(match, Tally((4,))) == "not_playing"
    assert match.play(Tally((2, 3), (1,)))[1] == SuddenDeath((2, 3))
    assert match.play(Tally((), (2, 3)))[1:] == (NewQuestion(4),)
    assert match.play(Tally((3,)))[-1] == Won(3)


def test_a_sudden_death_whose_players_have_all_gone_is_open_to_the_rest():
    match = start()
    play(match, Tally((1, 2)), End(), Leave(1), Leave(2))
    assert match.state.players == (3, 4)


def test_a_correction_leaves_later_points_and_the_question_alone():
    match = start()
    play(match, right(1), right(2), wrong(3))
    assert match.play(Adjust(1, -1)) == (Adjusted(1, -1),)
    assert (match.state.scores, match.state.players) == ({1: 0, 2: 1, 3: 0, 4: 0}, (1, 2, 4))


def test_a_correction_can_win_a_game_and_take_a_win_back():
    match = start(target=1)
    assert match.play(Adjust(2, 1))[-1] == Won(2)
    assert match.play(Adjust(2, 1)) == (Adjusted(2, 1),)
    assert match.play(Adjust(2, -2)) == (Adjusted(2, -2),)
    assert (match.state.winner, match.state.question) == (None, 1)
    assert play(match, right(3), Adjust(3, -1))[-1] == NewQuestion(2)


def test_an_early_end_goes_to_the_leader_or_to_whom_the_host_names():
    match = start()
    assert play(match, right(2), End()) == (Won(2),)
    match.undo()
    assert match.play(End(4)) == (Won(4),)
    assert refusal(match, Skip()) == "game_over"


def test_an_early_end_with_a_tie_is_a_sudden_death():
    match = start()
    assert play(match, right(2), right(3), End()) == (SuddenDeath((2, 3)),)
    assert (refusal(match, End()), refusal(match, right(1))) == ("still_level", "not_first_in_line")
    assert match.play(right(3))[-1] == Won(3)


def test_the_leader_wins_when_the_questions_run_out():
    match = start(questions=2)
    assert play(match, right(2), Skip()) == (Won(2),)
