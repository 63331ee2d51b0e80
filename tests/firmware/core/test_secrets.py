"""Nobody gets another's seat, the host's code or an owner's private text."""

import json
from types import SimpleNamespace

import pytest

from firmware.model.edges import LID
from firmware.model.page import HOST, Act, Configure, Free, Invitation, Name, Sit
from firmware.web.admission import Visitor
from firmware.web.rights import rights

PHONES = {"web.phones": True}
INVITATION = Invitation("10.0.0.2:8642", "7391", "957315")
HOST_CODE = "9 5 7 3 1 5"
MARKER = "Zebulon"


def ask_for(table, seat, phone="a phone"):
    table.order(Sit(seat, phone, "", as_them=True))


def phone_at(table, seat):
    return table.page.guests.at(seat).phone


def spoken(table):
    return [said.key for show in table.shows for said in show.speech]


def tap_and_wait(table, seat, times):
    table.tap(seat, times)
    table.wait(2)


def pause(table):
    table.act(HOST, "pause")


def leave(table):
    pause(table)
    table.act(HOST, "quit")


def test_the_box_says_whose_seat_a_phone_took_in_the_lobby(table):
    table.slap(2)
    ask_for(table, 2)
    assert (phone_at(table, 2), "lobby.has_a_phone" in spoken(table)) == ("a phone", True)


@pytest.mark.parametrize("game", ["dinner", "dragon", "quiz", "reflex"])
@pytest.mark.parametrize("seat", [1, 2])
def test_five_taps_in_a_pause_confirm_a_phone_and_change_no_game(table, game, seat):
    table.start(game, [seat] if game == "reflex" else [1, 2, 3, 4])
    ask_for(table, seat)
    pause(table)
    before = table.state
    tap_and_wait(table, 3, 5)
    assert (phone_at(table, seat), "lobby.claimed" in spoken(table)) == (None, True)
    tap_and_wait(table, seat, 5)
    table.listen()
    assert (phone_at(table, seat), table.state) == ("a phone", before)
    assert "lobby.has_a_phone" in spoken(table)


def test_a_waiting_phone_is_told_what_to_do_and_nothing_else(table):
    table.start("dragon", [1, 2], hoard="screen")
    ask_for(table, 1)
    client = SimpleNamespace(kind="phone", phone="a phone", local=False, borrowed=None)
    may = rights(client, Visitor(), table.page, virtual=True)
    (hand,) = may.hands.values()
    assert (hand.prompt.key, hand.view, hand.offers) == ("lobby.await_seat", None, ())
    assert not (may.acts_for or may.buttons or may.secret_lamps)


def test_a_slap_in_play_counts_and_a_claim_betrays_no_race(table):
    table.start("dinner", [1, 2, 3, 4])
    shows = len(table.shows)
    ask_for(table, 2)
    table.slap(2)
    assert phone_at(table, 2) is None
    table.act(HOST, "grant.2")
    assert (phone_at(table, 2), len(table.shows)) == ("a phone", shows)
    table.tap(1)
    table.wait(3)
    assert [seat for seat, _ in table.state.taken] == [2]
    assert "lobby.has_a_phone" in spoken(table)


@pytest.mark.parametrize(("paused", "taps"), [(False, 5), (True, 1), (True, 3), (True, 9)])
def test_other_presses_confirm_nothing(table, paused, taps):
    table.start("dinner", [1, 2, 3, 4])
    ask_for(table, 2)
    if paused:
        pause(table)
    tap_and_wait(table, 2, taps)
    assert phone_at(table, 2) is None


def test_a_claim_keeps_out_others_until_it_is_refused_or_lapses(table):
    table.start("dragon", [1, 2])
    ask_for(table, 1)
    ask_for(table, 1, "another")
    assert table.refusals == [(None, "lobby.already_claimed")]
    table.act(HOST, "refuse.1")
    ask_for(table, 1, "another")
    assert table.page.hands[1].claimant == "another"
    pause(table)
    table.wait(121)
    assert "grant.1" not in table.offers(HOST)
    tap_and_wait(table, 1, 5)
    assert phone_at(table, 1) is None


@pytest.mark.parametrize("how", ["pause", "menu", "freed", "taken out"])
def test_there_is_no_other_way_to_a_seat(table, how):
    table.start("dragon", [1, 2])
    {
        "pause": lambda: pause(table),
        "menu": lambda: table.tap(LID, times=4),
        "freed": lambda: table.order(Free(1)),
        "taken out": lambda: table.act(HOST, "take_out.1"),
    }[how]()
    ask_for(table, 1)
    assert phone_at(table, 1) is None


@pytest.mark.parametrize("restart", [False, True])
def test_a_phone_that_sat_down_while_a_game_was_left_must_ask(plug_in, restart):
    table = plug_in(PHONES)
    ask_for(table, 2, "her own")
    table.start("dragon", [1, 2])
    leave(table)
    ask_for(table, 1)
    table = plug_in(PHONES) if restart else table
    table.act(HOST, "take_up")
    assert (phone_at(table, 1), phone_at(table, 2)) == (None, None if restart else "her own")


def turn_to_the_hosts_code(table):
    if table.screen == "lobby":
        while table.page.table.game != "menu":
            table.tap(LID)
        table.hold(LID)
    else:
        table.tap(LID, times=4)
    for _ in range(5):
        table.tap(LID)


def test_the_hosts_code_is_not_said_in_a_game_and_costs_one_that_was_left(set_table):
    table = set_table(invitation=lambda: INVITATION)
    table.start("dinner", [1, 2, 3, 4])
    turn_to_the_hosts_code(table)
    table.hold(2, 5)
    assert "menu.code_after_game" in spoken(table)
    table.hold(LID)
    leave(table)
    turn_to_the_hosts_code(table)
    table.tap(2)
    table.hold(2, 2)
    assert "menu.code_costs_game" in spoken(table)
    assert "menu.host_code" not in spoken(table)
    table.hold(2, 4.2)
    assert HOST_CODE in table.said
    table.hold(LID)
    assert "take_up" not in table.offers(HOST)


def test_a_game_that_was_given_up_stays_so_after_a_restart(plug_in):
    table = plug_in(PHONES)
    table.box.evening._machine = SimpleNamespace(invitation=lambda: INVITATION, says_any_text=bool)
    table.start("dinner", [1, 2, 3, 4])
    leave(table)
    turn_to_the_hosts_code(table)
    table.hold(2, 4.2)
    assert "take_up" not in plug_in(PHONES).offers(HOST)


@pytest.mark.parametrize("game", ["dinner", "quiz"])
def test_a_recording_holds_no_private_text_and_replays_the_same(
    plug_in, dodobox, state_dir, tmp_path, game
):
    bank, deck = tmp_path / f"{MARKER}-bank.csv", tmp_path / f"{MARKER}-deck.csv"
    bank.write_text("question,answer\n" + f"Who is {MARKER}?,{MARKER}\nAnd {MARKER} 2?,Me\n")
    dodobox("deck", "young", "--export", deck)
    deck.write_text(deck.read_text("utf-8").replace("cat", MARKER), "utf-8")
    devices = ("buttons.chip", "buttons.device", "strip.device", "sound.device")
    config = dict.fromkeys(devices, f"/dev/{MARKER}") | {"box.names": [MARKER]}
    config |= {"quiz.questions": str(bank), "dinner.deck": str(deck)}
    table = plug_in(config)
    table.start(game, [1, 2, 3, 4, 5])
    assert MARKER in repr(table.box.evening.playing.mode.setup.kit)
    table.order(Name(5, f"{MARKER} 5"))
    table.act(HOST, "take_out.5")
    table = plug_in(config)
    table.listen()
    for key in ("quiz.questions", "sound.device", "box.language", MARKER):
        table.order(Configure(key, f"/home/{MARKER}"))
    table.order(Act(HOST, MARKER))
    ask_for(table, 2, f"{MARKER}'s phone")
    ask_for(table, 3, f"{MARKER}'s tablet")
    table.act(HOST, "grant.3")
    pause(table)
    tap_and_wait(table, 2, 5)
    table.act(HOST, "resume")
    if game == "quiz":
        table.act(HOST, "open")
    table.win_blue(2) if game == "dinner" else table.slap(2)
    table.hold(1)  # after a restart, dinner asks
    table.wait(3)
    table.box.close()

    (kept,) = (state_dir / "recordings").glob("*.csv")
    assert MARKER not in kept.read_text("utf-8")
    dodobox("export", "--state-dir", state_dir, "-o", tape := tmp_path / "game.csv")
    events = map(json.loads, dodobox("replay", tape, "--json").stdout.splitlines())
    (compared,) = (event for event in events if event["event"] == "compared")
    assert compared["same"] == compared["recorded"] > 0

    # As an earlier release wrote it, and with a note that a disk has spoilt
    older = kept.read_text("utf-8").replace('"private"', f'"/home/{MARKER}"')
    older = older.replace('"text ', f'"{MARKER} ')
    kept.write_text(older, "utf-8")
    assert MARKER in older
    assert dodobox("export", "--state-dir", state_dir).stdout == tape.read_text("utf-8")
    kept.write_text(older.replace('"setup":', "", 1), "utf-8")
    assert MARKER not in dodobox("export", "--state-dir", state_dir).stdout
