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


@pytest.mark.parametrize(
    "name", [*benchmark.SLOW_TABLES, "Answers in 5 to 8 s", "One guest in 5 to 8 s"]
)
def test_slow_playtesters_lose_no_pick_from_the_first_question_on(name):
    night = benchmark.play((benchmark.SLOW_TABLES | benchmark.PAST_THE_RANGES)[name], "en", 2)
    assert len(night.picks) > 10
    assert not [pick for pick in night.picks if pick.wrong]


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
