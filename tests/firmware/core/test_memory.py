"""What the box says of the evening so far, when a game ends."""

import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from firmware.base.words import Who
from firmware.core.memory import remark
from firmware.model.edges import LID
from firmware.model.page import HOST, Name
from firmware.model.saves import Result, Summary
from firmware.modes.framework.playtesters.senses import seats_named


def won(*seats, names=None, bots=()):
    return Result("", "quiz", Summary(seats[0], seats), names or {}, frozenset(bots))


def timed(ms, bots=()):
    return Result("", "reflex", Summary(1, scores={1: ms}), {}, frozenset(bots))


def together(outcome):
    return Result("", "dragon", Summary(outcome=outcome), {}, frozenset())


def gist(said):
    return said and (said.key.partition(".")[2], *seats_named(said))


def last_remark(*evening, **records):
    return gist(remark(evening[-1], evening[:-1], records))


@pytest.mark.parametrize(
    ("winners", "expected"),
    [
        ([1], None),
        ([1, 2], None),
        ([1, 1], ("second_win", 1)),
        ([1, 1, 1], ("third_win", 1)),
        ([1, 1, 1, 1], ("another_win", 1)),
        ([1, 2, 2], ("champion", 2)),
        ([1, 1, 2], ("still_champion", 1)),
        ([1, 1, 2, 2], ("second_win", 2)),
        ([1, 1, 2, 2, 3], None),
    ],
)
def test_wins_are_counted_and_only_a_sole_leader_is_champion(winners, expected):
    assert last_remark(*map(won, winners)) == expected


def test_a_win_follows_a_name_to_another_seat_and_stays_with_no_stranger():
    first = won(1, names={1: "Zoé", 2: "Max"})
    assert last_remark(first, won(2, names={1: "Max", 2: "zoé"})) == ("second_win", 2)
    assert last_remark(first, won(1, names={1: "Max", 2: "Zoé"})) is None
    assert last_remark(first, won(1)) is None


def test_a_guest_who_gives_a_name_later_keeps_their_wins():
    said = remark(won(1, names={1: "Zoé"}), [won(1)], {})
    assert said.words["who"] == (Who(1, "Zoé"),)
    assert last_remark(won(1, names={2: "Max"}), won(1, names={1: "Max"})) is None


def test_a_teams_win_counts_for_each_of_its_players():
    assert last_remark(won(1, 2), won(1, 2)) == ("second_win", 1, 2)
    assert last_remark(won(1, 2), won(2)) == ("champion", 2)


def test_wins_against_the_dragon_are_everyones():
    assert last_remark(together("lost"), together("won")) is None
    assert last_remark(together("won"), together("lost")) is None
    assert last_remark(together("won"), together("won")) == ("together",)


def test_a_record_is_broken_only_by_a_guest_who_beats_one():
    assert last_remark(timed(200)) is None
    assert last_remark(timed(200), reflex=250) == ("record",)
    assert last_remark(timed(250), reflex=250) is None
    assert last_remark(timed(190), timed(200), reflex=250) is None
    assert last_remark(timed(200, bots=[1]), reflex=250) is None
    assert last_remark(timed(200), won(1)) is None
    assert last_remark(*[won(1)] * 3, wins=2) == ("most_wins", 1)
    assert last_remark(*[won(1)] * 3, wins=3) == ("third_win", 1)


def remarks(table):
    lines = [said for show in table.shows for said in show.speech]
    return [gist(said) for said in lines if said.key.startswith(("memory.", "reflex.record"))]


def score(table, seat):
    table.act(HOST, "open")
    table.slap(seat)
    table.wait(0.5)
    table.act(HOST, "right")


def win_a_quiz(table, seat):
    if table.box.evening.playing:
        table.act(HOST, "quit")
    table.start("quiz", [1, 2], target=1)
    score(table, seat)
    assert table.state.winner == seat


def test_a_win_that_is_undone_does_not_count(table):
    win_a_quiz(table, 1)
    table.act(HOST, "undo")
    table.act(HOST, "wrong")
    table.slap(2)
    table.wait(0.5)
    table.act(HOST, "right")
    win_a_quiz(table, 1)
    assert remarks(table) == []
    win_a_quiz(table, 2)
    assert remarks(table) == [("champion", 2)]


def test_a_restart_forgets_no_win_and_counts_none_twice(plug_in):
    table = plug_in()
    table.order(Name(1, "Zoé"))
    win_a_quiz(table, 1)
    win_a_quiz(table, 1)
    table = plug_in()
    assert remarks(table) == []
    table.act(HOST, "undo")
    table = plug_in()
    table.act(HOST, "redo")
    win_a_quiz(table, 1)
    assert remarks(table) == [("second_win", 1), ("third_win", 1)]


def end_the_evening(table):
    table.box.evening.switch_off()
    table.box.refresh()
    table.wait(1)


def test_switching_off_ends_the_evening_and_its_record_stands(plug_in):
    table = plug_in()
    win_a_quiz(table, 1)
    win_a_quiz(table, 1)
    end_the_evening(table)
    plug_in().tap(1)
    table = plug_in()  # a power cut before the new evening's first game
    for _ in range(3):
        win_a_quiz(table, 1)
    assert remarks(table) == [("second_win", 1), ("most_wins", 1)]


def test_a_box_that_was_only_unplugged_starts_afresh_the_next_day(plug_in, monkeypatch):
    table = plug_in()
    win_a_quiz(table, 1)
    table.act(HOST, "quit")
    with monkeypatch.context() as next_day:
        next_day.setattr("firmware.storage.evenings.A_NIGHT", timedelta(0))
        win_a_quiz(plug_in(), 1)
    table = plug_in()
    win_a_quiz(table, 1)
    assert remarks(table) == [("second_win", 1)]


def drill(table, seconds):
    table.start("reflex", [1], tries=1)
    table.slap(1)
    signals = table.sounds.count("open")
    while table.sounds.count("open") == signals:
        table.wait(0.02)
    table.wait(seconds)
    table.slap(1)
    table.listen()
    table.hold(LID)


def test_the_drills_record_outlasts_the_evenings(plug_in):
    told = []
    for seconds in (0.4, 0.6, 0.5, 0.3):
        table = plug_in({"box.coaching": "always"})
        drill(table, seconds)
        told.append(remarks(table))
        end_the_evening(table)
    assert told == [[], [], [], [("record",)]]


def test_records_as_they_are_stored_still_stand(plug_in, state_dir):
    stored = Path(__file__).parents[2] / "stored/format-3/guests-with-records.json"
    state_dir.mkdir(exist_ok=True)
    shutil.copy(stored, state_dir / "guests.json")
    table = plug_in({"box.coaching": "always"})
    drill(table, 0.5)
    assert remarks(table) == []
    drill(table, 0.3)
    assert remarks(table) == [("record",)]
