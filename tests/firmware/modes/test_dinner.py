import pytest

from firmware.buttons.edges import LID
from firmware.clock import MICROSECOND, ms
from firmware.lights.scene import GOLD, Blink, Scores, Steady, Victory

NO_POINTS = {1: 0, 2: 0, 3: 0, 4: 0}


@pytest.fixture
def table(table):
    table.start("dinner", [1, 2, 3, 4])
    return table


def win_blue(table, seat):
    table.wait(3)
    table.slap(seat)
    table.tap(table.state.master)


def test_the_first_to_answer_a_blue_card_takes_it_and_becomes_master(table):
    table.slap(3, 2, 4)
    table.tap(1, times=2)
    assert table.scores == {1: 0, 2: 0, 3: 1, 4: 0}
    assert table.said.startswith("Seat 3 was first! By 40 thousandths of a second.")
    assert "A new card! Card two, blue. When the master" in table.said
    assert table.scene.lamps[3] == Steady(GOLD)
    assert table.scene.strip.scores == Scores((0, 0, 1, 0), 3)


def test_the_verdict_shows_the_whole_order_and_the_margins(table):
    table.slap(4, 2, 3, apart=ms(12))
    table.tap(1)
    race = [(placing.seat, placing.behind_us) for placing in table.page.table.race]
    assert race == [(4, 0), (2, 12_000), (3, 24_000)]
    assert table.scene.lamps[2].level > table.scene.lamps[3].level


def test_the_last_to_answer_a_red_card_takes_it_and_names_the_next_master(table):
    table.slap(3, 2, 4)
    table.tap(1, times=3)
    assert table.scores == {1: 0, 2: 0, 3: 0, 4: -1}
    assert "Seat 4 was asleep" in table.said
    assert table.state.master is None
    table.hold(2)
    assert table.state.master == 2


def test_dinner_is_silent_and_still_before_a_verdict(table):
    shows, public = len(table.shows), table.page.table
    hands = {by: table.page.hands[by] for by in (0, 2, 3, 4)}
    table.tap(1)  # nobody noticed
    table.slap(2)
    table.wait(9)  # a false alarm
    table.slap(3)
    table.hold(1)  # and another
    table.tap(1, times=3)
    table.wait(11)  # a red call that lapses
    table.slap(4)
    table.tap(1, times=3)
    table.wait(5)
    assert len(table.shows) == shows
    assert all(p.table == public for p in table.pages[1:])
    assert all(page.hands[by] == hand for page in table.pages[1:] for by, hand in hands.items())
    table.slap(2)
    assert table.sounds[-1] == "red"


def test_pressing_again_changes_nothing(table):
    table.slap(2, 3, 4)
    table.slap(2)
    table.tap(1, times=3)
    assert table.scores[4] == -1


@pytest.mark.parametrize(("quiet", "points"), [(7.5, 1), (8.1, 0)])
def test_a_race_that_nobody_calls_is_dropped(table, quiet, points):
    table.slap(2)
    table.wait(quiet)
    table.tap(1)
    assert table.scores[2] == points


def test_each_new_seat_keeps_a_race_open(table):
    table.slap(2)
    table.wait(7)
    table.slap(3)
    table.wait(7)
    table.tap(1)
    assert table.scores[2] == 1


def test_the_master_drops_a_false_alarm_with_a_hold(table):
    table.slap(2)
    table.hold(1)
    table.slap(3)
    table.tap(1)
    assert table.scores == {1: 0, 2: 0, 3: 1, 4: 0}


def test_the_third_unanswered_trigger_wins_the_card_but_only_five_seconds_apart(table):
    for _ in range(3):
        table.tap(1)
    assert table.state.unanswered[0] == 1
    for _ in range(2):
        table.wait(5)
        table.tap(1)
    assert (table.scores[1], table.state.master) == (1, 1)
    assert "nobody noticed" in table.said


def test_a_red_call_is_settled_when_one_sleeper_is_left(table):
    table.tap(1, times=3)
    table.wait(8.5)
    table.slap(4)
    assert table.scores == NO_POINTS
    table.slap(2)
    assert table.scores[3] == -1


def test_several_sleepers_are_a_doubt_that_the_master_settles(table):
    table.slap(3)
    table.tap(1, times=3)
    table.wait(10)
    assert table.events("doubt")[-1]["seats"] == (2, 4)
    assert isinstance(table.scene.lamps[2], Blink)
    assert table.scene.lamps[2].level > table.scene.lamps[4].level
    table.slap(4)  # too late to answer
    table.tap(1)
    assert table.scene.lamps[4].level > table.scene.lamps[2].level
    table.hold(1)
    assert table.scores[4] == -1


@pytest.mark.parametrize(("apart", "doubts"), [(99, 1), (101, 0)])
def test_a_photo_finish_for_blue_is_a_doubt(table, apart, doubts):
    table.slap(4, 2, apart=apart * MICROSECOND)
    table.tap(1)
    assert (len(table.events("doubt")), table.scores[4]) == (doubts, 1 - doubts)


def test_the_last_two_sleepers_waking_together_is_a_doubt(table):
    table.slap(2)
    table.tap(1, times=3)
    table.slap(4, 3, apart=50 * MICROSECOND)
    assert table.events("doubt")[-1]["seats"] == (3, 4)


def test_a_tie_that_does_not_matter_is_no_doubt(table):
    table.slap(2)
    table.slap(3, 4, apart=10 * MICROSECOND)
    table.tap(1)
    assert table.scores[2] == 1


def test_red_after_red_is_refused_aloud_and_its_race_dropped(table):
    table.slap(2, 3, 4)
    table.tap(1, times=3)
    table.hold(4)
    table.wait(2)
    table.slap(1, 2, 3)
    table.tap(4, times=3)
    assert (table.sounds[-1], table.said[:11]) == ("refusal", "No red card")
    table.tap(4)
    assert table.scores == {1: 0, 2: 0, 3: 0, 4: -1}


def test_stragglers_open_no_race_and_call_no_card(table):
    table.slap(3)
    table.tap(1)
    table.slap(2, 4)
    table.wait(2.5)
    table.tap(3, times=3)  # begun too soon, though it ends in time
    table.wait(1)
    table.slap(4)
    table.tap(3)
    assert table.scores == {1: 0, 2: 0, 3: 1, 4: 1}


def test_an_overruled_blue_goes_to_the_next_in_line_and_then_to_nobody(table):
    table.slap(3, 2)
    table.tap(1)
    table.hold(1)
    assert (table.scores, table.state.master) == ({1: 0, 2: 1, 3: 0, 4: 0}, 2)
    table.hold(1)
    assert (table.scores, table.state.master) == (NO_POINTS, 1)
    assert "Nobody takes it" in table.said


def test_an_overruled_red_is_a_doubt_among_all_even_if_the_role_is_taken_meanwhile(table):
    table.slap(2, 3, 4)
    table.tap(1, times=3)
    table.down(4)
    table.wait(0.5)
    table.hold(1)
    table.up(4)
    assert table.events("doubt")[-1]["seats"] == (2, 3, 4)
    assert (table.scores, table.state.master) == (NO_POINTS, 1)


@pytest.mark.parametrize(("after", "points", "away"), [(9.5, 0, set()), (10.1, 1, {1})])
def test_an_overrule_must_begin_within_ten_seconds(table, after, points, away):
    table.slap(3)
    table.tap(1)
    table.wait(after)
    table.hold(1)
    assert (table.scores[3], table.state.away) == (points, away)


def test_a_player_leaves_with_a_hold_and_returns_with_a_tap_that_is_no_answer(table):
    table.hold(4)
    assert "Seat 4 has left" in table.said
    table.tap(4)
    assert table.state.away == set()
    table.slap(2)
    table.tap(1)
    assert table.scores[2] == 1


def test_a_player_who_is_away_cannot_get_the_red_card(table):
    table.hold(4)
    table.slap(3)
    table.tap(1, times=3)
    assert table.scores[2] == -1


def test_nobody_can_leave_to_dodge_a_race(table):
    table.slap(2)
    table.hold(4)
    assert table.state.away == set()


def test_the_master_hands_over_with_four_taps_and_cancels_with_another(table):
    table.tap(1, times=4)
    table.tap(1)
    assert table.state.master == 1
    table.tap(1, times=4)
    table.hold(1)
    assert "cannot be named again" in table.said
    table.hold(3)
    assert table.state.master == 3


def test_a_call_while_paused_replaces_the_card(table):
    before = table.state.cards
    table.hold(LID)
    table.tap(1, times=2)
    assert [old == new for old, new in zip(before, table.state.cards, strict=True)] == [1, 0, 1]


def test_three_points_win_and_the_story_is_told(table):
    table.slap(3, 2, 4, apart=ms(7))
    table.tap(1, times=3)
    table.hold(4)
    for seat in (2, 3, 2, 3, 2):
        win_blue(table, seat)
    assert isinstance(table.scene.strip, Victory)
    assert "Seat 2 wins" in table.said
    assert "closest finish: Seat 2 and Seat 4, with 7 thousandths of a second" in table.said
    assert "soundest sleep: Seat 4, with one red card" in table.said
    assert len(table.page.table.story.lines) == 2
    table.hold(3)
    assert table.state.winner is None


def test_with_its_own_cards_the_box_speaks_only_of_numbers_and_colours(set_table):
    table = set_table({"dinner.deck": "own"})
    table.start("dinner", [1, 2, 3, 4])
    assert "Keep 4 red cards" in table.said
    table.slap(2)
    table.tap(1, times=2)
    assert "Card two, blue" in table.said
    assert "When the master" not in table.said


def test_a_deck_that_cannot_be_read_is_replaced_aloud(set_table, tmp_path):
    table = set_table({"dinner.deck": str(tmp_path / "gone.csv")})
    table.start("dinner", [1, 2, 3, 4])
    assert "I cannot read your cards" in table.said
    assert "When the master" in table.said


def test_a_stuck_button_is_reported_with_the_next_verdict_and_blocks_nobody(table):
    table.slap(2)
    table.down(4)
    shows = len(table.shows)
    table.wait(16)
    assert not any(show.speech or show.sounds for show in table.shows[shows:])
    table.slap(3)
    table.tap(1)
    assert table.scores[3] == 1
    assert "Seat 4: the button is stuck." in table.said


def test_a_player_with_a_stuck_button_is_not_taken_for_asleep(table):
    table.slap(2)
    table.down(4)
    table.wait(16)
    table.slap(2, 3)
    table.tap(1, times=3)
    assert table.events("doubt")[-1]["seats"] == (3, 4)


def test_a_master_with_a_stuck_button_hands_over(table):
    table.down(1)
    table.wait(16)
    table.hold(2)
    assert table.state.master == 2


def test_the_masters_phone_calls_cards_and_alone_sees_the_unanswered_ones(table):
    table.act(1, "call.2")
    assert table.page.hands[1].view.unanswered == (0, 1, 0)
    assert table.page.hands[2].view.unanswered is None
    assert "call.1" not in table.offers(2)
    table.slap(4)
    table.act(1, "call.1")
    assert table.scores[4] == 1


def test_anyone_can_take_the_role_from_a_master_who_is_still_stuck(table):
    table.down(1)
    table.wait(16)
    table.undo()
    table.hold(3)
    assert (table.state.master, table.state.away) == (3, set())


def test_anyone_can_settle_a_doubt_for_a_stuck_master(table):
    table.slap(2, 3, apart=20 * MICROSECOND)
    table.tap(1)
    table.down(1)
    table.wait(16)
    table.hold(4)
    assert table.scores[2] == 1


def test_one_scratchy_press_changes_no_page_and_costs_the_master_nothing(table):
    pages = len(table.pages)
    table.slap(3)
    table.scratch(1)
    table.wait(2)
    assert len(table.pages) == pages
    table.tap(1)
    assert table.scores[3] == 1
    assert "Seat 1: the button has a loose contact." in table.said


def test_a_player_whose_slap_was_scratchy_is_not_taken_for_asleep(table):
    table.scratch(4)
    table.slap(2, 3)
    table.tap(1, times=3)
    assert table.events("doubt")[-1]["seats"] == (3, 4)


def test_a_player_who_returns_in_mid_race_is_not_taken_for_asleep(table):
    table.hold(4)
    table.slap(2, 3)
    table.tap(4)
    table.tap(1, times=3)
    assert table.scores == NO_POINTS
    assert table.events("doubt")[-1]["seats"] == (3, 4)


def test_nobody_can_leave_to_dodge_a_red_call(table):
    table.tap(1, times=3)
    table.hold(4)
    assert table.state.away == set()


def test_lost_edges_before_the_first_answer_make_a_doubt(table):
    table.overflow(2)
    table.tap(1)
    assert table.events("doubt")[-1]["seats"] == (2, 3, 4)


def test_the_new_red_card_is_read_once_there_is_a_master_to_hear_it(table):
    table.slap(2, 3, 4)
    table.tap(1, times=3)
    assert "When the master" not in table.said
    table.hold(2)
    assert table.said.startswith("Seat 2 is master. Card three, red. When the master")


def test_after_a_hand_over_the_last_masters_hold_is_no_overrule(table):
    win_blue(table, 2)
    table.wait(3)
    table.tap(2, times=4)
    table.hold(1)
    assert (table.state.master, table.scores[2]) == (1, 1)


def test_the_trigger_that_takes_a_card_is_five_seconds_from_the_next_too(table):
    for _ in range(3):
        table.wait(5)
        table.tap(1)
    table.wait(3)
    table.tap(1)
    assert (table.scores[1], table.state.unanswered) == (1, (0, 0, 0))


def test_a_lid_hold_is_dropped_when_the_game_ends_under_it(table):
    for seat in (2, 3, 2, 3):
        win_blue(table, seat)
    table.wait(3)
    table.slap(2)
    table.down(LID)
    table.tap(3)
    table.wait(1)
    assert (table.state.winner, table.screen) == (2, "game")


def test_a_doubt_can_be_settled_by_ear(table):
    table.slap(2, 3, apart=20 * MICROSECOND)
    table.tap(1)
    assert "hold your button to choose Seat 2" in table.said
    table.tap(1)
    assert table.said.startswith("Seat 3?")
