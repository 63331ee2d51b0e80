"""Whole quizzes with no host, by playtesters who only listen, and by bots."""

import pytest

from benchmarks import quiz_guests as benchmark
from firmware.app.bots import Bots
from firmware.inputs.loop import VirtualLoop


@pytest.mark.parametrize("language", benchmark.LANGUAGES)
def test_slow_and_sloppy_playtesters_get_the_choices_that_they_meant(language):
    nights = [
        benchmark.play(habits, language, seed)
        for seed, habits in enumerate(benchmark.TABLES.values(), 1)
    ]
    picks = [pick for each in nights for pick in each.picks]
    assert len(picks) > 80
    assert not [pick for pick in picks if pick.wrong]
    assert not any(each.dead_end or each.child_won for each in nights)


def test_playtesters_who_are_slower_than_the_pause_need_a_longer_one():
    slow = benchmark.PAST_THE_RANGES["Answers in 3 to 5 s"]
    assert any(pick.wrong for pick in benchmark.play(slow, "en", 1).picks)
    assert not any(pick.wrong for pick in benchmark.play(slow, "en", 1, choice_seconds=5).picks)


def test_bots_pick_one_choice_each_and_finish(set_table):
    table = set_table({"quiz.asked_by": "box"})
    table.box.stage.seat_bots([1, 2, 3])
    table.box.evening.start("quiz", [1, 2, 3])
    table.box.refresh()
    speech = table.box.stage.speech
    bots = Bots(table.box, table.pins, 1, talking=lambda: table.now < speech.end_ns)
    table.loop = VirtualLoop(bots, now=table.now)
    table.wait(600)
    assert table.state.winner
    assert all(set(each["picks"]) == {1, 2, 3} for each in table.events("tally")[:5])
