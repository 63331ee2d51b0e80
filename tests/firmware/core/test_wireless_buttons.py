"""Uncertain times, and buttons that the box cannot hear. Seat 2 is the wireless one."""

import json

import pytest

from firmware.base.clock import ms, seconds
from firmware.model.edges import LID, Edge, Reception

WIRELESS = {"buttons.wireless": [2]}


@pytest.fixture
def quiz(set_table):
    table = set_table(WIRELESS)
    table.start("quiz", [1, 2, 3])
    table.tap(LID)
    return table


@pytest.fixture
def dinner(set_table):
    table = set_table(WIRELESS)
    table.start("dinner", [1, 2, 3, 4])
    return table


def slap_by_radio(table, at_ns, width_ns=ms(4), length_ns=ms(80), seat=2):
    for after_ns, closed in ((0, True), (length_ns, False)):
        table.loop.feed([Edge(at_ns + after_ns, seat, closed, width_ns=width_ns)])


def tell(table, state, at_ns=None, seat=2):
    table.loop.feed([Reception(at_ns or table.now, seat, state)])
    return table.now


def buzzed(table):
    return [event["seat"] for event in table.events("buzz")]


def doubts(table):
    return [event["seats"] for event in table.events("doubt")]


@pytest.mark.parametrize(
    ("wired_after_ms", "winners", "in_doubt"),
    [(-1, [3], []), (0, [], [(2, 3)]), (49, [], [(2, 3)]), (51, [2], [])],
)
def test_an_order_is_certain_only_outside_the_interval(quiz, wired_after_ms, winners, in_doubt):
    slap_by_radio(quiz, quiz.now + ms(10), width_ns=ms(50))
    quiz.move((ms(10 + wired_after_ms), 3, True))
    quiz.wait(0.2)
    assert (buzzed(quiz), doubts(quiz)) == (winners, in_doubt)


def test_a_wide_interval_is_not_taken_for_a_sure_last_place(dinner):
    dinner.slap(4)
    dinner.tap(1, times=3)
    slap_by_radio(dinner, dinner.now + ms(1), width_ns=ms(200))
    dinner.move((ms(150), 3, True))
    dinner.wait(0.5)
    assert doubts(dinner) == [(2, 3)]


def test_an_unheard_button_is_a_doubt_until_its_press_arrives(quiz):
    since_ns = tell(quiz, "unheard")
    quiz.wait(0.5)
    quiz.slap(3)
    assert (buzzed(quiz), doubts(quiz)) == ([], [(2, 3)])
    tell(quiz, "heard", since_ns)
    slap_by_radio(quiz, since_ns + ms(100))
    quiz.wait(0.1)
    assert buzzed(quiz) == [2]


def test_a_silence_that_began_after_the_first_answer_is_no_doubt(dinner):
    dinner.slap(3, 4)
    tell(dinner, "unheard")
    dinner.tap(1)
    assert (dinner.scores[3], doubts(dinner)) == (1, [])


def test_an_unheard_button_may_have_won_the_blue_card(dinner):
    tell(dinner, "unheard")
    dinner.slap(3, 4)
    dinner.tap(1)
    assert doubts(dinner) == [(2, 3)]


def test_an_unheard_button_may_have_been_the_only_answer(dinner):
    tell(dinner, "unheard")
    dinner.tap(1)
    assert doubts(dinner) == [(2, 1)]
    dinner.hold(1)
    assert dinner.scores[2] == 1


def test_an_unheard_button_is_never_a_sleeper(dinner):
    tell(dinner, "unheard")
    dinner.slap(3, 4)
    dinner.tap(1, times=3)
    assert (doubts(dinner), dinner.events("verdict")) == ([(2, 4)], [])


def test_presses_that_were_dropped_leave_a_doubt_after_the_button_is_back(dinner):
    tell(dinner, "lost")
    dinner.slap(3, 4)
    tell(dinner, "heard")
    dinner.tap(1)
    assert doubts(dinner) == [(2, 3)]
    assert "can't hear" not in dinner.said


def test_a_lost_button_is_one_doubt_and_then_blocks_nobody(quiz):
    tell(quiz, "lost")
    quiz.slap(3)
    assert "Rabbit: I can't hear the button." in quiz.said
    quiz.listen()
    quiz.tap(LID)
    quiz.hold(LID)
    quiz.tap(LID)
    quiz.tap(LID)
    quiz.slap(1)
    assert (doubts(quiz), buzzed(quiz)) == ([(2, 3)], [3, 1])


def test_dinner_stays_silent_about_a_button_until_the_next_verdict(dinner):
    shows = len(dinner.shows)
    tell(dinner, "flat")
    dinner.wait(5)
    assert not any(show.speech or show.sounds for show in dinner.shows[shows:])
    dinner.slap(3, 4)
    dinner.tap(1)
    assert "Rabbit: the button's battery is low." in dinner.said


def test_a_button_that_nobody_has_switched_on_is_not_worth_a_word(set_table):
    table = set_table(WIRELESS)
    tell(table, "lost")
    table.wait(60)
    assert not any("can't hear" in event["text"] for event in table.events("say"))
    assert 2 in table.box.stage.faults


@pytest.mark.parametrize("late_taps", [0, 1])
def test_a_masters_count_waits_for_taps_that_are_late(set_table, late_taps):
    table = set_table({"buttons.wireless": [1]})
    table.start("dinner", [1, 2, 3, 4])
    table.slap(3, 2, 4)
    slap_by_radio(table, table.now + ms(1), seat=1)
    slap_by_radio(table, table.now + ms(200), seat=1)
    table.wait(0.35)
    since_ns = tell(table, "unheard", seat=1)
    table.wait(2)
    assert table.events("verdict") == []
    tell(table, "heard", since_ns, seat=1)
    if late_taps:
        slap_by_radio(table, since_ns + ms(50), seat=1)
    table.wait(1)
    assert [each["colour"] for each in table.events("verdict")] == ["red" if late_taps else "blue"]


@pytest.mark.parametrize("then", ["heard", "lost"])
def test_a_release_that_is_not_heard_is_no_hold(set_table, then):
    table = set_table({"buttons.wireless": [2]})
    table.start("dinner", [1, 2, 3, 4])
    table.tap(1, times=4)
    table.loop.feed([Edge(table.now + 1, 2, True, width_ns=ms(4))])
    table.wait(0.05)
    since_ns = tell(table, "unheard")
    table.wait(2.5)
    tell(table, then, since_ns if then == "heard" else None)
    if then == "heard":
        table.loop.feed([Edge(since_ns + ms(30), 2, False, width_ns=ms(4))])
    table.wait(20)
    assert table.state.master is None
    assert "stuck" not in [event["fault"] for event in table.events("fault")]


def test_a_recording_with_intervals_and_silences_replays_exactly(
    plug_in, dodobox, state_dir, tmp_path
):
    table = plug_in(WIRELESS)
    tell(table, "lost")
    table.wait(1)
    tell(table, "heard")
    table.wait(1)
    table.start("quiz", [1, 2, 3])
    table.tap(LID)
    since_ns = tell(table, "unheard")
    table.slap(3)
    tell(table, "heard", since_ns)
    slap_by_radio(table, since_ns - ms(2), width_ns=seconds(0.1))
    table.wait(1)
    table.hold(LID)
    table.tap(LID)
    table.switch_off()
    dodobox("export", "--state-dir", state_dir, "-o", tmp_path / "game.csv")
    lines = dodobox("replay", tmp_path / "game.csv", "--json").stdout.splitlines()
    kinds = ("doubt", "buzz", "race", "answer")
    replayed = [event for event in map(json.loads, lines) if event["event"] in kinds]
    played = [event for show in table.shows for event in show.events if event["event"] in kinds]
    assert {event["event"] for event in played} == set(kinds)
    assert replayed == json.loads(json.dumps(played))
