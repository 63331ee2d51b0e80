from firmware.base.clock import ms
from firmware.model.edges import Health, Release
from tests.firmware.presses.bench import Bench, down, press, rattle, up


def test_a_press_keeps_its_first_stamp_and_is_announced_5_ms_after_its_last_bounce():
    bench = Bench(down(1, 10), up(1, 11), down(1, 13), lag=5)
    assert bench.until(17.999) == []
    assert bench.until(18) == [press(1, 10)]


def test_nobody_is_announced_while_an_earlier_touch_is_undecided():
    bench = Bench(down(7, 10), down(2, 11), up(7, 13), down(7, 16))
    assert bench.until(20) == []
    assert bench.debouncer.horizon == ms(10)
    assert bench.until(21) == [press(7, 10), press(2, 11)]
    assert bench.debouncer.horizon == ms(21)


def test_a_spike_gives_no_stamp_and_is_forgotten_after_half_a_second():
    (soon,) = Bench(down(4, 10), up(4, 10.05), down(4, 31), lag=5).until(100)
    assert (soon.time_ns, soon.early_ns) == (ms(31), ms(21))
    assert Bench(down(4, 10), up(4, 10.05), down(4, 511), lag=5).until(600) == [press(4, 511)]


def test_a_touch_is_a_press_from_the_confirmation_time_on():
    assert Bench(down(1, 10), up(1, 14.999)).until(100) == []
    assert Bench(down(1, 10), up(1, 15)).until(100) == [press(1, 10), Release(ms(15), 1)]
    assert Bench(down(1, 10), up(1, 15), confirm_ms=8).until(100) == []


def test_a_first_edge_labelled_as_a_release_still_gives_the_time():
    assert Bench(up(5, 10), down(5, 10.6)).until(100) == [press(5, 10)]


def test_a_late_edge_from_another_line_still_wins():
    bench = Bench(down(1, 10.4), lag=5)
    bench.deliver(14.9, down(9, 10))
    assert bench.until(100) == [press(9, 10), press(1, 10.4)]


def test_a_late_bounce_does_not_turn_the_first_touch_into_noise():
    bench = Bench(down(1, 10), up(1, 10.1), lag=5)
    bench.deliver(18, down(1, 14))
    assert bench.until(100) == [press(1, 10)]


def test_a_bounce_that_comes_later_than_promised_still_brings_the_first_touch_back():
    bench = Bench(down(1, 10), up(1, 12), lag=5)
    bench.deliver(40, down(1, 16.9))
    assert bench.until(100) == [press(1, 10)]


def test_a_whole_tap_that_arrives_far_too_late_keeps_its_stamps():
    bench = Bench()
    bench.deliver(500, down(1, 10), up(1, 100))
    assert bench.until(501) == [press(1, 10), Release(ms(100), 1)]


def test_a_button_rearms_only_after_20_ms_of_steady_release():
    bench = Bench(down(1, 10), up(1, 100), down(1, 119), up(1, 200), down(1, 220))
    assert bench.until(300) == [press(1, 10), Release(ms(200), 1), press(1, 220)]


def test_an_undecided_release_holds_the_horizon_but_no_press():
    bench = Bench(down(1, 10), up(1, 100), down(2, 101))
    assert bench.until(106) == [press(1, 10), press(2, 101)]
    assert bench.debouncer.horizon == ms(100)


def test_a_button_that_is_down_at_the_start_is_no_press_and_becomes_stuck():
    bench = Bench(down(2, 5000), up(2, 5100), up(3, 20_000), down(3, 21_000), closed=[3])
    assert bench.until(22_000) == [
        press(2, 5000),
        Release(ms(5100), 2),
        Health(ms(15_000), 3, "stuck"),
        Health(ms(20_000), 3, None),
        press(3, 21_000),
    ]


def test_a_chattering_line_is_reported_blocks_nobody_and_recovers():
    bench = Bench(*rattle(1, 10, 410), down(2, 20), down(3, 200), down(1, 600))
    reported, rival = bench.until(65)
    assert (reported, rival.button, rival.time_ns) == (Health(ms(10), 1, "chattering"), 2, ms(20))
    assert [(each.button, each.time_ns) for each in bench.until(205)[2:]] == [(3, ms(200))]
    assert bench.debouncer.horizon == ms(205)
    assert bench.until(700)[3:] == [Health(ms(459), 1, None), press(1, 600)]


def test_a_line_that_chatters_while_down_is_released_once():
    bench = Bench(down(1, 10), *rattle(1, 100, 301), up(1, 1000))
    assert bench.until(2000) == [
        press(1, 10),
        Health(ms(100), 1, "chattering"),
        Release(ms(100), 1),
        Health(ms(350), 1, None),
    ]


def test_with_nothing_to_decide_it_sleeps():
    bench = Bench(down(1, 10), up(1, 100), lag=5)
    bench.until(200)
    assert bench.debouncer.wake_at is None
    assert bench.debouncer.horizon == ms(195)
