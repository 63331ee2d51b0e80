"""Games at a table where seats 2 and 4 are wireless, through real packets."""

import json

import pytest

from benchmarks import wireless as benchmark
from benchmarks.radio.air import CROWDED, DEAD, HEALTHY, Path, steady
from firmware.base.clock import ms
from firmware.lights.lamps import lamp_is_on
from firmware.model.edges import LID


def buzzed(table):
    return [event["seat"] for event in table.events("buzz")]


def doubts(table):
    return [event["seats"] for event in table.events("doubt")]


def verdicts(table):
    return [(event["colour"], event["seat"]) for event in table.events("verdict")]


def reboot(table, seat):
    table.room.buttons[seat].switch_on(ticks=12345)
    table.room.buttons[seat].up = HEALTHY


def slap_unheard(table, seat):
    table.room.buttons[seat].up = DEAD
    table.slap(seat)


@pytest.mark.parametrize("order", [(2, 1, 4), (1, 2, 4), (4, 2, 3)])
def test_the_first_to_buzz_has_the_floor_with_a_cable_or_without(quiz, order):
    quiz.slap(*order, apart=ms(10))
    quiz.hold(LID)
    assert (buzzed(quiz), doubts(quiz)) == (list(order[:2]), [])


def test_a_slow_radio_costs_no_place(quiz):
    quiz.room.buttons[2].up = Path(steady(200))
    quiz.slap(2, 3, apart=ms(10))
    quiz.wait(0.3)
    assert (buzzed(quiz), doubts(quiz)) == ([2], [])


def test_a_race_closer_than_the_radio_can_tell_is_a_doubt(quiz):
    quiz.slap(3, 2, apart=ms(1))
    assert (buzzed(quiz), doubts(quiz)) == ([], [(2, 3)])


@pytest.mark.parametrize(("taps", "verdict"), [(1, ("blue", 4)), (3, ("red", 2))])
def test_dinner_names_the_first_and_the_last(dinner, taps, verdict):
    dinner.slap(4, 3, 2, apart=ms(10))
    dinner.tap(1, times=taps)
    assert verdicts(dinner) == [verdict]


@pytest.mark.parametrize(("taps", "verdict"), [(2, ("blue", 3)), (3, ("red", 4))])
def test_a_wireless_masters_taps_are_counted_on_a_crowded_network(mixed, taps, verdict):
    table = mixed(path=CROWDED)
    table.start("dinner", [2, 3, 4, 5])
    table.slap(3, 5, 4, apart=ms(300))
    table.tap(2, times=taps)
    table.wait(1)
    assert verdicts(table) == [verdict]


def test_a_verdict_waits_300_ms_for_a_silent_button_and_then_is_a_doubt(quiz):
    quiz.room.buttons[2].up = DEAD
    quiz.room.set(3, True, quiz.now + 1)
    quiz.wait(0.3)
    assert (buzzed(quiz), doubts(quiz)) == ([], [])
    quiz.wait(0.0051)  # which a wire takes too, to confirm a press
    assert (buzzed(quiz), doubts(quiz)) == ([], [(2, 3)])


def test_a_press_that_outlasts_an_outage_settles_the_doubt(quiz):
    slap_unheard(quiz, 2)
    quiz.slap(3)
    quiz.wait(1)
    quiz.room.buttons[2].up = HEALTHY
    quiz.wait(0.2)
    assert (doubts(quiz), buzzed(quiz)) == ([(2, 3)], [2])


def test_an_outage_in_mid_bounce_is_a_doubt_and_not_noise(quiz):
    room, button, now = quiz.room, quiz.room.buttons[2], quiz.now
    button.up = button.down = Path(steady(0.1))
    for seat, closed, after_ms in [(2, True, 1), (2, False, 2), (3, True, 8), (2, True, 18)]:
        room.set(seat, closed, now + ms(after_ms))
    room.run_until(now + ms(17))
    button.up = DEAD
    quiz.wait(1)
    assert (buzzed(quiz), doubts(quiz)) == ([], [(2, 3)])


@pytest.mark.parametrize("outage_seconds", [0, 5])
def test_a_button_that_cannot_be_heard_is_never_a_sleeper(dinner, outage_seconds):
    slap_unheard(dinner, 2)
    dinner.slap(3, 4)
    dinner.wait(outage_seconds)
    dinner.tap(1, times=3)
    dinner.wait(0.3)
    assert (verdicts(dinner), doubts(dinner)) == ([], [(2, 4)])


@pytest.mark.parametrize("reboots", [1, 2])
def test_a_reboot_that_swallows_a_press_is_a_doubt(dinner, reboots):
    slap_unheard(dinner, 2)
    dinner.slap(3, 4)
    for _ in range(reboots):
        reboot(dinner, 2)
        dinner.wait(1)
    dinner.tap(1)
    assert (verdicts(dinner), doubts(dinner)) == ([], [(2, 3)])


@pytest.mark.parametrize(("taps", "in_doubt"), [(1, (2, 3)), (3, (2, 4))])
def test_a_second_try_after_a_reboot_is_not_taken_for_the_first(dinner, taps, in_doubt):
    slap_unheard(dinner, 2)
    dinner.slap(3, 4)
    reboot(dinner, 2)
    dinner.wait(1)
    dinner.slap(2)
    dinner.tap(1, times=taps)
    assert (verdicts(dinner), doubts(dinner)) == ([], [in_doubt])


def test_a_press_before_a_rebooted_buttons_first_poll_is_a_doubt(mixed):
    table = mixed()
    table.start("quiz", [1, 2, 3])
    table.room.buttons[2].down = Path(steady(200))
    reboot(table, 2)
    table.wait(0.05)
    table.slap(LID, 2, 3)
    table.wait(0.5)
    assert (buzzed(table), doubts(table)) == ([], [(2, 3)])


def test_a_lost_button_is_reported_blocks_nobody_and_can_come_back(quiz):
    quiz.room.buttons[2].switch_off()
    quiz.wait(4)
    assert "Rabbit: I can't hear the button." in quiz.listen()
    quiz.tap(LID)  # skips the question
    quiz.tap(LID)
    quiz.move((0, 3, True))
    assert (buzzed(quiz), doubts(quiz)) == ([3], [])
    quiz.up(3)
    quiz.tap(LID)
    reboot(quiz, 2)
    quiz.wait(1)
    quiz.tap(LID)
    quiz.slap(2, 1)
    assert buzzed(quiz) == [3, 2]


def test_a_flat_button_is_reported_once_and_still_plays(quiz):
    for millivolts in (2950, 3050, 2950):
        quiz.room.buttons[2].millivolts = millivolts
        quiz.wait(1)
    quiz.slap(2, 3)
    assert (quiz.heard.receptions, buzzed(quiz)) == ([(2, "flat")], [2])
    assert any("battery is low" in event["text"] for event in quiz.events("say"))


def light_lamps(table):
    """Returns the wireless lamps that are on a moment later."""
    lamps = table.scene.lamps
    table.room.light({seat for seat in lamps if lamp_is_on(lamps[seat], table.now)})
    table.wait(0.05)
    return [seat for seat, button in table.room.buttons.items() if button.lamp]


def test_lamps_follow_the_scene(quiz):
    quiz.slap(4)
    assert light_lamps(quiz) == [4]
    quiz.hold(LID)
    quiz.slap(2)
    assert light_lamps(quiz) == [2]


def test_a_lamp_is_asked_again_until_it_answers(quiz):
    button = quiz.room.buttons[2]
    button.down = DEAD
    quiz.room.light({2})
    quiz.wait(0.1)
    assert not button.lamp
    button.down = Path(steady(2))
    quiz.wait(0.025)
    assert button.lamp


def test_lamps_give_nothing_away_at_dinner(dinner):
    for seat in (2, 3, 4):
        dinner.down(seat)
        assert light_lamps(dinner) == []
        dinner.up(seat)
        assert light_lamps(dinner) == []
    dinner.tap(1)
    assert 2 in light_lamps(dinner)


def test_an_idle_box_polls_twice_a_second_and_sleeps_in_between(mixed):
    table = mixed(path=Path(steady(2)))
    table.room.buttons[4].switch_off()
    table.wait(5)
    polls, turns = table.room.air.polls, table.room.turns
    table.wait(100)
    assert table.room.air.polls - polls == pytest.approx(2 * 100, abs=3)
    assert table.room.turns - turns == pytest.approx(2 * 2 * 100, abs=10)  # a poll and its report


@pytest.mark.slow
def test_a_lossy_game_replays_to_the_same_events(plug_in, cut_cables, dodobox, state_dir, tmp_path):
    table = cut_cables(plug_in({"buttons.wireless": [2, 4]}), path=CROWDED)
    table.start("quiz", [1, 2, 3, 4])
    table.shows.clear()
    rng, rabbit = table.room.air.rng, table.room.buttons[2]
    for question in range(40):
        table.tap(LID)
        rabbit.up = DEAD if question % 3 == 1 else CROWDED
        table.slap(*rng.sample([1, 2, 3, 4], 3), apart=ms(rng.choice([1, 10, 50])))
        table.wait(4.5 if question == 1 else rng.choice([0.5, 4]))
        rabbit.up = CROWDED
        table.wait(1)
        if table.box.evening.playing.mode.picker:
            table.hold(LID)
            table.wait(0.5)
        table.tap(LID)
        table.wait(0.5)
        if table.state.winner:
            break
    table.switch_off()
    dodobox("export", "--state-dir", state_dir, "-o", tmp_path / "game.csv")
    lines = dodobox("replay", tmp_path / "game.csv", "--json").stdout.splitlines()
    kinds = {"open", "doubt", "buzz", "race", "answer", "fault"}
    replayed = [event for event in map(json.loads, lines) if event["event"] in kinds]
    played = [event for show in table.shows for event in show.events if event["event"] in kinds]
    assert table.state.winner and {event["event"] for event in played} == kinds
    assert replayed == json.loads(json.dumps(played))


@pytest.mark.slow
@pytest.mark.parametrize("trial", benchmark.TRIALS[:-1], ids=lambda trial: trial.name)
def test_the_benchmarks_races_are_never_silently_wrong(trial):
    tally = benchmark.run(trial, races=60, seed=2)
    assert (tally.wrong, tally.outside) == (0, 0)
    assert not all(tally.doubted)


@pytest.mark.slow
def test_the_benchmark_sees_a_clock_that_is_past_its_bound():
    tally = benchmark.run(benchmark.TRIALS[-1], races=50, seed=2)
    assert tally.outside and tally.wrong
