"""All that an order changes is done, undone and redone together, or refused with a reason."""

import pytest

from firmware.model.edges import LID
from firmware.model.page import HOST, Act, Free, Sit

PHONES = {"web.phones": True}
NAMES = ("Ana", "Bo", "Cy", "Di", "Ed")


def dinner(table):
    for seat, name in enumerate(NAMES, 1):
        table.order(Sit(seat, f"{name}'s phone", name))
    table.act(HOST, "start")
    return table


def leave_the_game(table):
    table.act(HOST, "pause")
    table.act(HOST, "quit")


@pytest.fixture
def table(plug_in):
    return dinner(plug_in(PHONES))


@pytest.fixture(params=["at once", "after a restart"])
def later(request, table, plug_in):
    return lambda: table if request.param == "at once" else plug_in(PHONES)


def test_making_a_master_is_one_step(table, later):
    table.act(HOST, "lead.3")
    table = later()
    table.act(HOST, "undo")
    assert table.state.master == 1
    table.act(HOST, "redo")
    assert table.state.master == 3


@pytest.mark.parametrize("already_away", [False, True])
def test_undoing_a_taking_out_gives_back_the_seat_and_keeps_the_verdict(table, later, already_away):
    table.win_blue(2)
    if already_away:
        table.act(HOST, "away.3")
    before = table.page.guests
    table.act(HOST, "take_out.3")
    after = table.page.guests
    table = later()
    table.act(HOST, "undo")
    assert (table.page.guests, table.scores[2]) == (before, 1)
    table.act(HOST, "redo")
    assert (table.page.guests, after.at(3).phone) == (after, None)


def test_taking_out_an_onlooker_is_a_step_that_a_replay_takes_too(plug_in, dodobox, state_dir):
    table = plug_in(PHONES)
    table.start("dragon", [1, 2])
    table.hold(1)
    table.order(Sit(7, "Gil's phone", "Gil"))
    table.act(HOST, "take_out.7")
    table.act(HOST, "undo")
    assert (table.page.guests.at(7).phone, table.state.phase) == ("Gil's phone", "search")
    table.act(HOST, "redo")
    table.switch_off()
    (table := plug_in(PHONES)).act(HOST, "undo")
    table.hold(1)
    table.hold(1)
    table.switch_off()
    recording = next(state_dir.glob("recordings/*.csv"))
    assert '"event": "check"' in dodobox("replay", recording, "--json").stdout
    assert "Gil" not in recording.read_text()


def test_an_undo_takes_no_seat_or_phone_from_whoever_has_it_now(plug_in):
    table = plug_in(PHONES)
    table.start("dragon", [1, 2])
    table.order(Sit(7, "Gil's phone", "Gil"))
    table.act(HOST, "take_out.7")
    table.order(Sit(8, "Gil's phone", "Gil"))
    table.act(HOST, "undo")
    assert [guest.seat for guest in table.page.guests if guest.phone or guest.name] == [8]


def test_a_newcomer_can_have_the_seat_of_a_guest_who_was_taken_out(table):
    table.act(HOST, "take_out.3")
    table.order(Sit(3, "Flo's phone", "Flo"))
    assert (table.page.guests.at(3).name, table.state.away) == ("Flo", set())
    leave_the_game(table)
    assert table.page.guests.with_phone("Flo's phone").joined


def test_an_order_that_comes_too_late_is_refused_but_a_double_tap_is_not(table):
    step = table.page.hands[HOST].step
    for action in ("lead.3", "lead.3", "lead.4"):
        table.order(Act(HOST, action, (), step))
    assert (table.state.master, table.refusals) == (3, [("lead.4", "box.moved_on")])


@pytest.mark.parametrize("in_the_lobby", [False, True])
def test_going_on_leaves_out_whoever_was_taken_out(table, later, in_the_lobby):
    if in_the_lobby:
        leave_the_game(table)
    table.act(HOST, "take_out.3")
    if not in_the_lobby:
        leave_the_game(table)
    table = later()
    table.act(HOST, "take_up")
    assert table.state.away == {3}
    leave_the_game(table)
    assert table.page.guests.joined == [1, 2, 4, 5]


def test_going_on_waits_for_a_guest_who_has_changed_seats(table):
    leave_the_game(table)
    table.order(Sit(8, "Bo's phone", ""))
    table.act(HOST, "take_up")
    assert (table.screen, table.refusals) == ("lobby", [("take_up", "lobby.changed_seats")])
    table.order(Sit(2, "Bo's phone", ""))
    table.act(HOST, "take_up")
    assert (table.screen, table.state.away) == ("game", set())


def test_a_game_that_nobody_can_leave_does_not_go_on_without_them(plug_in):
    table = plug_in(PHONES)
    table.start("dragon", [1, 2])
    leave_the_game(table)
    table.order(Free(2))
    table.act(HOST, "take_up")
    assert (table.screen, table.refusals) == ("lobby", [("take_up", "lobby.needed")])
    table.slap(2)
    table.act(HOST, "take_up")
    assert table.screen == "game"


def test_a_deck_that_is_too_small_leaves_everyone_in_the_lobby(set_table, tmp_path):
    blue = "".join(f"blue,Cue {n},Answer {n}\n" for n in range(13))
    red = "".join(f"red,Sign {n},Reply {n}\n" for n in range(4))
    (deck := tmp_path / "deck.csv").write_text(f"colour,trigger,response\n{blue}{red}")
    table = dinner(set_table(PHONES | {"dinner.deck": str(deck)}))
    assert table.refusals == [("start", "dinner.refused_too_few_cards")]
    assert table.page.guests.joined == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("presses", [(0.1, 0.1, 0.1), (4,), (4, 0.1), (8, 8), (1, 1), (4, 4)])
def test_no_fidget_takes_a_guest_out_of_the_lobby(set_table, presses):
    table = set_table()
    table.hold(2, 4)
    for length in presses:
        table.wait(2)
        table.hold(2, length)
    assert table.page.guests.joined == [2]


@pytest.mark.parametrize(("apart", "joined"), [(4, []), (15, [2])])
def test_a_guest_leaves_the_lobby_by_holding_twice(set_table, apart, joined):
    table = set_table()
    table.tap(2)
    table.hold(2)
    assert table.shows[-1].speech[0].key == "lobby.hold_again"
    table.wait(apart)
    table.hold(2)
    table.tap(LID)
    assert table.page.guests.joined == joined


def test_only_a_hold_in_a_pause_brings_back_a_seat_that_was_taken_out(table, later):
    table.act(HOST, "take_out.3")
    table = later()
    table.tap(3)
    table.act(HOST, "pause")
    table.tap(3)
    assert table.state.away == {3}
    table.hold(3)
    assert (table.state.away, table.page.guests.at(3).freed) == (set(), False)


def test_a_redo_does_not_send_a_newcomers_phone_away(table):
    table.act(HOST, "take_out.3")
    table.order(Sit(3, "Flo's phone", "Flo"))
    for action in ("undo", "undo", "redo", "redo"):
        table.act(HOST, action)
    assert (table.page.guests.at(3).phone, table.state.away) == ("Flo's phone", set())


def test_a_game_goes_on_with_a_newcomer_in_a_freed_seat(table):
    leave_the_game(table)
    table.act(HOST, "take_out.3")
    table.order(Sit(3, "Flo's phone", "Flo"))
    table.act(HOST, "take_up")
    assert (table.screen, table.page.guests.at(3).name) == ("game", "Flo")
