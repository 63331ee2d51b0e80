"""Edges here end with their seqno and line_seqno."""

from firmware.base.clock import MICROSECOND, ms
from firmware.model.edges import KERNEL_QUEUE, LID, Edge
from tests.firmware.presses.bench import Bench, down, press, up

TABLE = (1, 2, 3)


def flood(button, at, seqno, line_seqno):
    """A full queue of one line's edges."""
    return [
        Edge(ms(at) + n * 50 * MICROSECOND, button, n % 2 == 0, seqno + n, line_seqno + n)
        for n in range(KERNEL_QUEUE)
    ]


def test_an_overwritten_first_edge_makes_a_close_winner_a_doubt():
    race = Bench(down(1, 10, 2, 1), up(2, 10.5, 3, 1), down(2, 11, 4, 2)).race()
    assert race.first(TABLE) == (1, 2)


def test_the_same_loss_casts_no_doubt_on_a_seat_that_came_well_after():
    race = Bench(up(1, 10, 2, 1), down(1, 10.5, 3, 2), down(2, 15, 4, 1)).race()
    assert (race.first(TABLE), race.ties()) == ((1,), ())


def test_a_loss_between_the_two_presses_cannot_change_their_order():
    race = Bench(down(1, 10, 1, 1), down(1, 10.4, 3, 2), down(2, 11, 4, 1)).race()
    assert race.ties() == ()


def test_a_loss_after_the_winner_can_still_make_the_last_a_doubt():
    race = Bench(down(1, 10, 1, 1), down(2, 30, 3, 1), down(3, 31, 4, 1)).race()
    assert (race.first(TABLE), race.last(TABLE)) == ((1,), (2, 3))


def test_a_lone_edge_may_be_all_that_is_left_of_a_long_bounce():
    race = Bench(down(1, 10, 2, 1), down(2, 18, 4, 1)).race()
    assert race.first(TABLE) == (1,)
    race = Bench(down(1, 10, 2, 1), down(2, 18, 5, 1)).race()
    assert race.first(TABLE) == (1, 2)


def test_a_press_that_seems_to_begin_by_opening_may_have_closed_long_before():
    race = Bench(down(1, 11, 2, 1), up(2, 20, 3, 1), down(2, 22, 4, 2)).race()
    assert race.first(TABLE) == (1, 2)


def test_noise_may_be_a_first_touch_if_the_edges_after_it_were_lost():
    edges = [down(2, 10, 1, 1), up(2, 11, 2, 2), down(1, 11.5, 3, 1), down(2, 18, 6, 3)]
    race = Bench(*edges, up(2, 18.5, 7, 4), down(2, 19, 8, 5)).race()
    assert race.first(TABLE) == (1, 2)


def test_noise_long_before_a_press_casts_no_doubt_on_it():
    edges = [down(2, 10, 1, 1), up(2, 11, 2, 2), down(1, 12, 4, 1), down(2, 600, 5, 3)]
    assert Bench(*edges).race().first(TABLE) == (1,)


def test_a_touch_whose_closing_was_missed_casts_its_doubt_for_half_a_second():
    def first(press_at):
        return (
            Bench(up(2, 10, 1, 1), down(1, 20, 2, 1), down(2, press_at, 3, 2)).race().first(TABLE)
        )

    assert (first(509), first(511)) == ((1, 2), (1,))


def test_an_old_stamp_under_a_later_number_does_not_hide_a_loss():
    edges = [down(1, 1, 5, 1), down(1, 9, 5, 2), down(2, 8.5, 3, 1), down(3, 9.5, 6, 1)]
    assert 2 in Bench(*edges).race().last(TABLE)


def test_a_number_that_comes_twice_makes_up_for_the_one_before_it():
    edges = [up(1, 10, 2, 1), down(1, 10.2, 2, 2), down(2, 11, 3, 1)]
    assert Bench(*edges).race().ties() == ()


def test_an_edge_that_is_only_late_is_no_loss():
    bench = Bench(down(2, 11, 2, 1), lag=5)
    bench.deliver(14, down(1, 10, 1, 1))
    assert bench.until(100) == [press(1, 10), press(2, 11)]


def test_a_trace_that_begins_in_the_middle_of_the_count_has_lost_nothing():
    bench = Bench(down(1, 10, 90, 31), down(2, 11, 91, 17))
    assert bench.until(100) == [press(1, 10), press(2, 11)]


def test_an_overflow_puts_the_seats_that_were_not_seen_in_doubt():
    race = Bench(*flood(LID, 100, 503, 501), down(2, 200, 1527, 1)).race()
    assert race.first(TABLE) == TABLE


def test_an_overflow_is_noticed_even_if_no_line_shows_a_gap():
    assert Bench(*flood(LID, 100, 3, 1), down(2, 200, 1027, 1)).race().first(TABLE) == TABLE


def test_an_overflow_that_dropped_only_a_chattering_line_raises_no_doubt():
    bench = Bench(*flood(3, 100, 501, 501), down(2, 200, 1525, 1), down(1, 210, 1526, 1))
    race = bench.race()
    assert (race.lost_ns, race.first(TABLE), race.ties()) == (None, (2,), ())


def test_an_overflow_after_the_winner_leaves_the_winner_certain():
    bench = Bench(down(1, 10, 1, 1), lag=5)
    bench.deliver(12, *flood(LID, 100, 504, 501), down(2, 200, 1528, 1))
    race = bench.race()
    assert (race.first(TABLE), race.last(TABLE)) == ((1,), (2, 3))


def test_a_seat_that_lost_a_press_and_presses_again_may_have_been_first():
    bench = Bench(*flood(LID, 100, 503, 501), down(2, 200, 1527, 1))
    bench.deliver(900, down(1, 900, 1528, 3), down(3, 950, 1529, 1))
    assert bench.race().first(TABLE) == (1, 2)


def test_a_seat_that_was_found_down_after_an_overflow_may_have_been_first():
    bench = Bench(*flood(LID, 100, 502, 501), down(2, 200, 1526, 1), down(1, 300))
    assert bench.race().first((1, 2)) == (1, 2)


def test_an_old_overflow_is_not_reported_again_and_casts_no_doubt():
    bench = Bench(down(1, 10, 1, 1), up(1, 50, 2, 2))
    bench.deliver(90, *flood(LID, 200, 505, 501))
    bench.until(1000).clear()
    bench.deliver(60_000, down(1, 60_000, 1529, 5))
    assert bench.until(61_000) == [press(1, 60_000)]
