"""Switches that bounce for long, on a box that has learnt nothing."""

import random
from pathlib import Path

import pytest

from benchmarks.simulated import Conditions, buzzes, counted_twice, presses_of, run
from benchmarks.switches import STEADY, WORN, bouncing_for, rattling_for
from firmware.base.clock import ms
from firmware.model.edges import Edge, Press, Release
from firmware.model.settings import ButtonSettings
from firmware.settings.config_file import written_in
from firmware.settings.values import build, meant_by
from tests.firmware.presses.bench import Bench, down, press, rattle, up

TABLE = (1, 2, 3)


def presses(*edges):
    return [signal for signal in Bench(*edges).until(5000) if isinstance(signal, Press)]


def test_a_firm_touch_is_the_start_of_the_press_that_soon_follows():
    assert presses(down(1, 10), up(1, 13), down(2, 15), down(1, 30)) == [press(1, 10), press(2, 15)]


def test_a_touch_that_may_be_a_spike_keeps_the_order_and_raises_a_doubt():
    race = Bench(down(1, 10), up(1, 10.3), down(2, 15), down(1, 25), down(3, 60)).race()
    assert [(each.seat, each.time_ns) for each in race.answers[:2]] == [(2, ms(15)), (1, ms(25))]
    assert (race.first(TABLE), race.last(TABLE)) == ((1, 2), (3,))


def test_a_spike_that_could_change_nothing_raises_no_doubt():
    assert Bench(down(2, 9), down(1, 10), up(1, 10.3), down(1, 25), down(3, 26)).race().ties() == ()


def test_several_touches_reach_back_to_the_first():
    edges = [down(1, 10), up(1, 10.1), down(2, 12), down(1, 17), up(1, 20), down(1, 27)]
    race = Bench(*edges).race()
    assert (race.answers[1].time_ns, race.first(TABLE)) == (ms(17), (1, 2))


def test_a_rival_waits_while_a_touch_may_still_become_a_press():
    bench = Bench(down(1, 10), up(1, 11), down(2, 12), lag=5)
    assert bench.until(65.9) == []
    assert bench.debouncer.horizon == ms(10)
    (rival,) = bench.until(66)
    assert (rival.time_ns, rival.time_ns + rival.tie_window_ns) == (ms(12), ms(510))


@pytest.mark.parametrize("open_ms", [6, 19, 21, 26, 49, 51, 100, 250, 490])
@pytest.mark.parametrize("touch_ms", [0.005, 0.5, 3])
def test_a_first_touch_is_never_lost_however_long_the_contact_opens(touch_ms, open_ms):
    edges = [down(1, 10), up(1, 10 + touch_ms), down(2, 14), down(1, 10 + touch_ms + open_ms)]
    assert 1 in Bench(*edges, lag=5).race().first(TABLE)
    assert 1 in [each.button for each in buzzes(presses(*edges))]


@pytest.mark.parametrize("before_ms", [0.5, 2, 4, 6, 30, 80, 400])
def test_a_spike_before_a_press_never_wins_the_race(before_ms):
    spike = [down(1, 500 - before_ms), up(1, 500.01 - before_ms)]
    assert Bench(*spike, down(2, 499.8), down(1, 500), lag=5).race().first(TABLE) == (1, 2)


def test_a_quiz_waits_for_a_touch_that_came_between_a_spike_and_its_press():
    edges = [down(1, 10), up(1, 10.01), down(2, 15), up(2, 16), down(1, 30), down(2, 200)]
    assert [each.button for each in buzzes(presses(*edges))] == [1, 2]


@pytest.mark.parametrize("length_ms", [49, 51, 101, 401])
def test_a_press_that_chatters_before_it_closes_may_still_be_first(length_ms):
    assert 1 in Bench(*rattle(1, 10, 10 + length_ms), down(2, 20), lag=5).race().first(TABLE)


def test_a_loose_wire_that_ends_up_closed_is_reported_and_is_no_press():
    signals = Bench(*rattle(1, 10, 2011)).until(3000)
    assert [each.fault for each in signals] == ["chattering", None]


def test_the_touches_of_a_press_keep_no_later_buzz_waiting():
    edges = [down(1, 10), up(1, 13), down(1, 20), up(1, 21), down(1, 30), down(2, 100)]
    assert presses(*edges) == [press(1, 10), press(2, 100)]


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_an_installers_config_from_an_older_release_ranks_as_the_defaults_do(release):
    config = Path(__file__).parents[2] / f"stored/configs/installed-{release}.toml"
    assert build(meant_by(written_in(config))).buttons == ButtonSettings()


def test_a_line_that_never_stops_spiking_blocks_nobody():
    spikes = [edge for at in range(10, 900, 8) for edge in (down(1, at), up(1, at + 0.1))]
    assert [each.button for each in Bench(*spikes, down(2, 100), lag=5).until(165)] == [2]


def test_a_wireless_touch_widens_the_interval():
    moves = ((10, True), (13, False), (25, True))
    (heard,) = presses(*(Edge(ms(at), 1, closed, width_ns=ms(4)) for at, closed in moves))
    assert (heard.time_ns - heard.early_ns, heard.time_ns) == (ms(10), ms(29))


@pytest.mark.parametrize(
    ("switch", "most_doubts"),
    [(STEADY, 0.01), (WORN, 0.1), *((bouncing_for(ms), 0.2) for ms in (8, 28, 45, 100, 400))],
)
@pytest.mark.slow
def test_no_first_or_last_is_silently_wrong(switch, most_doubts):
    score = run(Conditions(switch), races=400, seed=2)
    assert score.wrong == 0
    assert score.doubts <= most_doubts


def test_a_switch_that_rattles_past_the_chatter_limit_is_never_silently_wrong():
    assert run(Conditions(rattling_for(70)), races=15, seed=2).wrong == 0


def test_the_benchmark_sees_failures():
    assert run(Conditions(bouncing_for(2000)), 100, seed=2).wrong > 0
    assert run(Conditions(bouncing_for(4), latest_ms=30), 100, seed=2).wrong > 0


def test_close_races_on_sound_switches_are_doubts_only_after_what_may_be_a_spike():
    close = Conditions(bouncing_for(4), latest_ms=4, gaps_ms=(0.101, 30))
    score = run(close, races=400, seed=2)
    assert score.wrong == 0
    assert score.doubts < 0.08


def test_allowing_for_wear_never_delays_a_good_switch():
    rng = random.Random(1)
    taps = [STEADY.tap(n % 3 + 1, ms(10 + 41 * n), ms(60), rng) for n in range(30)]
    edges = [edge for tap in taps for edge in tap]
    patient, hasty = Bench(*edges, lag=5), Bench(*edges, lag=5, chatter_ms=2, retap_ms=0)
    for half_ms in range(3000):
        assert patient.until(half_ms / 2) == hasty.until(half_ms / 2)
        assert patient.debouncer.horizon == hasty.debouncer.horizon
    assert len(patient.signals) == 60


def test_a_dropout_is_no_second_press():
    bench = Bench(down(1, 10), up(1, 55), down(1, 119), up(1, 200), down(1, 230))
    assert bench.until(1000) == [press(1, 10), Release(ms(55), 1), press(1, 230)]


def test_a_hold_that_has_dropped_out_may_do_so_again():
    assert len(presses(down(1, 10), up(1, 70), down(1, 100), up(1, 320), down(1, 370))) == 1


def test_few_of_a_worn_switchs_presses_count_twice():
    rng = random.Random(1)
    captures = [WORN.press(rng) for _ in range(580)]
    assert counted_twice(captures) <= 40


@pytest.mark.parametrize("held_ms", [10, 30, 60, 95])
def test_taps_120_ms_apart_all_count(held_ms):
    rng = random.Random(held_ms)
    taps = [STEADY.tap(1, ms(10 + 120 * n), ms(held_ms), rng) for n in range(20)]
    assert len(presses_of([(edge.time_ns, edge) for tap in taps for edge in tap])) == 20
