from game import Match, reflex
from game.reflex import Ended, Options, React, Timed
from tests.game.play import play, refusal

MS = 1_000_000


def test_the_best_of_five_tries_counts():
    match = Match(reflex, [7])
    assert play(match, React(300 * MS), React(210 * MS)) == (Timed(210 * MS, False),)
    last = play(match, React(-1), React(None), React(250 * MS))
    assert last == (Timed(250 * MS, False), Ended(210 * MS))
    assert match.state.times_ns == (300 * MS, 210 * MS, None, None, 250 * MS)
    assert refusal(match, React(200 * MS)) == "game_over"


def test_a_press_within_a_tenth_of_a_second_jumped_the_gun():
    match = Match(reflex, [1])
    assert match.play(React(100 * MS - 1)) == (Timed(None, too_early=True),)
    assert match.play(React(100 * MS)) == (Timed(100 * MS, too_early=False),)


def test_sleeping_through_every_signal_sets_no_time():
    match = Match(reflex, [1], Options(tries=1))
    assert match.play(React(None)) == (Timed(None, too_early=False), Ended(None))


def test_each_wait_is_different_and_from_two_to_five_seconds():
    waits = reflex.setup([1], Options(tries=100)).waits_ns
    assert len(set(waits)) == 100
    assert all(2000 * MS <= wait < 5000 * MS for wait in waits)


def test_the_view_keeps_the_waits_secret():
    one, other = reflex.setup([1], seed=1), reflex.setup([1], seed=2)
    assert one.waits_ns != other.waits_ns
    assert reflex.view(one, 1) == reflex.view(other, 1) == reflex.View(5, ())
