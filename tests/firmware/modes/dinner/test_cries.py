"""A verdict opens with a few words that fit it, and seldom the same ones."""

from collections import Counter

import pytest

from benchmarks.playtesters.evening import play_a_game
from benchmarks.playtesters.habits import CAREFUL
from firmware.base.clock import ms
from firmware.modes.framework.wordings import phrase_of
from firmware.settings.values import build


def cries(table):
    keys = [said.key for show in table.shows for said in show.speech]
    return [phrase_of(key).removeprefix("dinner.cry_") for key in keys if ".cry_" in key]


def lose_red(table, sleeper, next_master):
    table.listen()
    others = [seat for seat in table.state.players if seat != sleeper]
    table.slap(*others, sleeper)
    table.tap(table.state.master, times=3)
    table.listen()
    table.hold(next_master)


def test_the_first_card_a_photo_finish_and_the_win_each_have_their_own_words(table):
    table.win_blue(2)
    table.win_blue(3)
    table.listen()
    table.slap(2, 4, apart=ms(12))
    table.tap(3)
    table.listen()
    table.slap(4, 3, apart=ms(30))
    table.tap(2)
    table.win_blue(2)
    assert cries(table) == ["first", "blue", "close", "blue", "winning"]


def test_red_cards_are_counted_and_a_blue_one_after_them_is_a_comeback(table):
    for _ in range(3):
        lose_red(table, 4, next_master=2)
        table.win_blue(3 if table.scores[3] < 2 else 1)
    table.win_blue(4)
    assert cries(table) == ["red", "blue", "red_again", "blue", "red_third", "blue", "comeback"]


def test_a_red_card_that_was_undone_is_not_held_against_anyone(table):
    table.slap(2, 3, 4)
    table.tap(1, times=3)
    table.undo()
    table.listen()
    table.tap(1, times=3)
    assert cries(table) == ["red", "red"]


@pytest.mark.slow
def test_no_opening_serves_over_a_quarter_of_the_verdicts_of_six_dinners():
    openings = Counter()
    for seed in range(6):
        played = play_a_game(build({}), "dinner.title", 4 + seed, CAREFUL, seed)
        for speech in played.party.senses.speeches:
            if speech.find("dinner.verdict_") and not speech.find("dinner.overruled"):
                openings[speech.lines[0].key] += 1
    assert openings.total() > 40
    assert max(openings.values()) <= openings.total() / 4
