from game import Answer, Match, Race, quiz, race_of
from game.quiz import Judge, Judged, NewQuestion, Options, Skip, Won
from tests.game.play import play, refusal

QUEUE = race_of(2, 3, 1)


def start(**options):
    return Match(quiz, [1, 2, 3], Options(**options))


def test_a_right_answer_scores_and_ends_the_question():
    match = start()
    assert match.play(Judge(2, True, QUEUE)) == (Judged(2, True, QUEUE), NewQuestion(2))
    assert match.state.scores == {1: 0, 2: 1, 3: 0}


def test_nobody_jumps_the_queue():
    match = start()
    assert refusal(match, Judge(3, True, QUEUE)) == "not_first_in_line"
    assert refusal(match, Judge(3, True, Race())) == "not_first_in_line"
    assert refusal(match, Judge(9, True, race_of(9))) == "not_first_in_line"


def test_a_wrong_answer_passes_to_the_next_in_line_and_there_is_no_second_try():
    match = start()
    assert match.play(Judge(2, False, QUEUE)) == (Judged(2, False, QUEUE),)
    assert (match.state.players, match.state.race) == ((1, 3), QUEUE)
    assert refusal(match, Judge(2, True, QUEUE)) == "not_first_in_line"
    match.play(Judge(3, True, QUEUE))
    assert match.state.scores == {1: 0, 2: 0, 3: 1}
    assert (match.state.players, match.state.race) == ((1, 2, 3), Race())


def test_someone_may_buzz_after_hearing_a_wrong_answer():
    match = start()
    play(match, Judge(2, False, race_of(2)), Judge(1, True, race_of(2, 1)))
    assert match.state.scores[1] == 1


def test_a_question_that_everyone_misses_is_over():
    assert play(start(), *(Judge(seat, False, QUEUE) for seat in (2, 3, 1)))[-1] == NewQuestion(2)


def test_a_skipped_question_lets_everyone_back_in_and_keeps_the_penalties():
    match = start(penalty=2)
    assert play(match, Judge(2, False, QUEUE), Skip()) == (NewQuestion(2),)
    assert (match.state.players, match.state.scores) == ((1, 2, 3), {1: 0, 2: -2, 3: 0})


def test_the_host_chooses_within_a_tie():
    match, tie = start(), Race((Answer(1, 0), Answer(3, 50, doubt_ns=100), Answer(2, 900)))
    assert refusal(match, Judge(2, True, tie)) == "not_first_in_line"
    play(match, Judge(3, False, tie), Judge(1, True, tie))
    assert match.state.scores == {1: 1, 2: 0, 3: 0}


def test_five_points_win():
    match, right = Match(quiz, [1, 2, 3]), Judge(2, True, QUEUE)
    play(match, *[right] * 4)
    assert match.state.winner is None
    assert match.play(right) == (Judged(2, True, QUEUE), Won(2))
    assert refusal(match, Skip()) == "game_over"
