from contextlib import closing
from itertools import pairwise
from random import Random

import pytest

from firmware.base.clock import SECOND
from firmware.model.edges import LID
from firmware.model.page import HOST
from tests.table import SavingTable

SEATS = (1, 2, 3, 4)
RULES = {
    "card_1", "trigger", "blue_rule", "card_2", "hide", "unnoticed_rule", "card_3", "naming_rule",
    "red_rule", "goal", "for_real",
}  # fmt: skip
REQUESTS = {
    "welcome", "yawn", "call", "card_2", "chat", "keep_still", "card_3", "cough", "name", "ready",
}  # fmt: skip


def begin(table):
    table.slap(*SEATS)
    table.wait(1)
    table.hold(LID)
    return table


@pytest.fixture
def lesson(set_table):
    return begin(set_table(newcomers=True))


def heard(table):
    keys = [said.key for show in table.shows for said in show.speech]
    return [key.removeprefix("dinner.lesson_") for key in keys if key.startswith("dinner.lesson_")]


def hear(table, key):
    """Waits until the box has said this."""
    while key not in heard(table):
        assert not table.events("start"), heard(table)
        table.wait(0.2)
    table.wait((table.box.stage.speech.end_ns - table.now) / SECOND + 0.1)


def answer_to(table, asked):
    return heard(table)[heard(table).index(asked) + 1]


def follow(table):
    hear(table, "welcome")
    table.slap(*SEATS)
    hear(table, "yawn")
    table.slap(3, 2, 4)
    hear(table, "call")
    table.tap(1)
    hear(table, "card_2")
    table.slap(*SEATS)
    hear(table, "chat")
    table.wait(8)
    table.slap(2, 4)
    table.tap(3, times=2)
    hear(table, "keep_still")
    table.tap(2)
    hear(table, "card_3")
    table.slap(*SEATS)
    hear(table, "cough")
    table.slap(1, 3)
    table.tap(2, times=3)
    hear(table, "name")
    table.hold(1)
    hear(table, "ready")
    table.slap(*SEATS)


def sit_still(table):
    return


def dawdle(table):
    """Every step is done, at the last moment or too late."""
    hear(table, "yawn")
    table.wait(3.5)
    table.slap(3, 2)
    hear(table, "chat")
    table.wait(12)
    table.slap(3, 2)
    table.tap(1, times=2)
    hear(table, "cough")
    table.wait(3)
    table.slap(1, 2)
    table.tap(3, times=3)


def mash(table):
    rng = Random(1)
    while "for_real" not in heard(table):
        table.slap(*rng.sample(SEATS, rng.randint(1, 4)))
        if rng.random() < 0.1:
            table.hold(rng.choice(SEATS))
        table.wait(rng.choice((0.1, 0.5, 2.5)))


def finish(table):
    for _ in range(300):
        if not table.events("start"):
            table.wait(1)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("behave", [follow, sit_still, dawdle, mash])
def test_any_table_hears_every_rule_in_time_and_starts_with_no_points(set_table, language, behave):
    table = begin(set_table({"box.language": language}, newcomers=True))
    began = next(show.at_ns for show in table.shows if "lesson" in str(show.events))
    behave(table)
    finish(table)
    started = next(show.at_ns for show in table.shows if "start" in show.sounds)
    speeches = [each for each in table.events("say") if began <= each["at_ns"] < started]
    assert set(heard(table)) >= RULES
    assert started - began < 180 * SECOND
    assert max(stretches_of_talk(table, began, started)) <= 15
    for speech, following in pairwise(speeches):  # none is cut short
        assert speech["at_ns"] + speech["seconds"] * SECOND <= following["at_ns"] + SECOND / 100
    assert (table.events("verdict"), table.events("race"), table.events("master")) == ([], [], [])
    assert (table.state.master, table.state.taken, table.state.unanswered) == (1, (), (0, 0, 0))


def stretches_of_talk(table, since, until):
    """The seconds from the box's first word to its next request."""
    first = None
    for show in table.shows:
        for speech in (each for each in show.events if each["event"] == "say"):
            if since <= speech["at_ns"] < until:
                first = first or speech["at_ns"]
                if show.speech[-1].key.removeprefix("dinner.lesson_") in REQUESTS:
                    yield (speech["at_ns"] - first) / SECOND + speech["seconds"]
                    first = None


def test_the_referee_judges_the_practice(lesson):
    follow(lesson)
    lines = [said for show in lesson.shows for said in show.speech]
    named = [
        (said.key.removeprefix("dinner.lesson_"), said.words["who"].seat)
        for said in lines
        if said.key in ("dinner.lesson_first", "dinner.lesson_last", "dinner.lesson_master")
    ]
    assert named == [("master", 1), ("first", 3), ("first", 2), ("last", 4), ("master", 1)]
    assert answer_to(lesson, "keep_still") == "unnoticed"


@pytest.mark.parametrize(
    ("slaps", "apart", "taps", "answer"),
    [
        ((2, 3), 10**8, 2, "miscount"),
        ((2, 3), 10**8, 4, "miscount"),
        ((2, 3), 10**8, 0, "no_call"),
        ((2, 3), 0, 1, "doubt"),
        ((), 0, 1, "unnoticed"),
        ((), 0, 0, "no_slaps"),
    ],
)
def test_it_answers_what_happened(lesson, slaps, apart, taps, answer):
    hear(lesson, "yawn")
    lesson.slap(*slaps, apart=apart)
    hear(lesson, "call")
    lesson.tap(1, times=taps)
    hear(lesson, "blue_rule")
    assert answer_to(lesson, "call") == answer


def test_one_tap_of_the_lid_skips_it_and_the_rules_are_said_instead(lesson):
    lesson.tap(LID)
    assert [event["seats"] for event in lesson.events("start")] == [SEATS]
    assert lesson.shows[-1].speech[0].key == "dinner.rules"


def test_a_page_shows_its_words_and_its_card_and_can_skip(lesson):
    hear(lesson, "yawn")
    table = lesson.page.table
    assert (table.prompt.key, table.told[-1].key) == ("dinner.lesson_yawn",) * 2
    assert [card.title.key for card in table.cards] == ["dinner.lesson_trigger_1"]
    lesson.act(HOST, "skip")
    assert len(lesson.page.table.cards) == 3


def back_to_the_lobby(table):
    table.tap(LID)
    table.hold(LID)
    table.hold(LID, 4.2)


def test_it_comes_once_in_an_evening(lesson):
    back_to_the_lobby(lesson)
    lesson.hold(LID)
    assert (len(lesson.events("lesson")), len(lesson.events("start"))) == (1, 2)


def test_the_lid_and_the_hosts_page_can_ask_for_it_again(lesson):
    back_to_the_lobby(lesson)
    lesson.act(HOST, "lesson")
    back_to_the_lobby(lesson)
    for _ in range(20):
        if lesson.page.table.title.key != "dinner.title_lesson":
            lesson.tap(LID)
    lesson.hold(LID)
    assert (len(lesson.events("lesson")), len(lesson.events("start"))) == (3, 2)


def test_a_box_that_never_coaches_starts_without_it(set_table):
    table = begin(set_table({"box.coaching": "never"}, newcomers=True))
    assert (table.events("lesson"), len(table.events("start"))) == ([], 1)


def test_a_table_with_bots_starts_without_it(set_table):
    table = set_table(newcomers=True, has_bots=True)
    table.act(HOST, "try.dinner")
    assert (table.events("lesson"), len(table.events("start"))) == ([], 1)


def test_after_a_power_cut_the_guests_are_in_the_lobby_and_no_game_was_kept(state_dir):
    with closing((table := SavingTable(state_dir, newcomers=True)).pins):
        follow(begin(table))
    with closing((table := SavingTable(state_dir, newcomers=True)).pins):
        assert (table.screen, table.writer.recall().last_game) == ("lobby", None)
        table.hold(LID)
        assert len(table.events("lesson")) == 1


def test_the_practice_is_not_in_the_recording_of_the_game(state_dir, dodobox):
    with closing((table := SavingTable(state_dir, newcomers=True)).pins):
        follow(begin(table))
        finish(table)
        table.win_blue(2)
        table.switch_off()
    (recording,) = state_dir.rglob("*.csv")
    assert "1 of 1 recorded verdicts are the same" in dodobox("replay", recording).stdout
