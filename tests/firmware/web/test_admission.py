import pytest

from firmware.model.page import Free, Name, Sit
from firmware.settings.values import build
from firmware.web import admission
from firmware.web.admission import Admission, TooManyGuesses, WrongCode, phone_of
from firmware.web.routes import NEEDS_A_CODE


@pytest.mark.parametrize("kind", ["table", "screen", "host", "phone"])
def test_no_code_opens_no_page(virtual, kind):
    assert virtual.browser().open(kind).close_code() == NEEDS_A_CODE


@pytest.mark.parametrize("kind", ["table", "host"])
def test_the_guests_code_opens_neither_the_hosts_page_nor_the_table(virtual, kind):
    assert virtual.guest(kind).close_code() == NEEDS_A_CODE


def test_the_qr_code_is_only_for_those_who_are_in(wired):
    assert wired.browser().ask("GET", "/invitation.svg").status == 403
    assert b"<svg" in wired.guest().ask("GET", "/invitation.svg").data


def test_the_hosts_code_works_once(wired):
    code = wired.web.invitation().host_code
    assert wired.browser().enter(f"{code[:3]} {code[3:]}\n") == 204
    assert wired.browser().enter(code) == 403


def test_a_guest_who_becomes_host_keeps_their_seat(wired):
    phone = wired.seated(2)
    phone.enter(wired.web.invitation().host_code)
    assert phone.look()["you"]["seat"] == 2
    assert phone.open("host").look()["you"]["host"]


def test_after_five_wrong_guesses_even_the_right_code_must_wait(wired):
    browser = wired.browser()
    assert [browser.enter(guess) for guess in ("", "é", b"\xff", "1", "2")] == [403] * 5
    reply = browser.ask("POST", "/enter", data=wired.web.invitation().guest_code)
    assert reply.status == 429
    assert 0 < int(reply.headers["Retry-After"]) <= 30


def guesses_in_an_hour(entry, address_at):
    judged = 0
    for second in range(3600):
        with pytest.raises((WrongCode, TooManyGuesses)) as refusal:
            entry.enter("wrong", "", address_at(second), second)
        judged += refusal.type is WrongCode
    return judged


def test_guesses_are_limited_for_each_address_and_for_all(tmp_path):
    assert guesses_in_an_hour(Admission(tmp_path), lambda _: "one") == 124
    assert guesses_in_an_hour(Admission(tmp_path), str) == 749


def test_one_guesser_does_not_lock_out_the_rest(tmp_path):
    entry = Admission(tmp_path)
    guesses_in_an_hour(entry, lambda _: "cheat")
    assert entry.find(entry.enter(entry.codes[0], "", "guest", 3600))


def test_a_crowd_of_visitors_never_pushes_out_a_seated_guest(tmp_path, monkeypatch):
    monkeypatch.setattr(admission, "MAX_VISITORS", 4)
    entry = Admission(tmp_path)
    seated = entry.enter(entry.codes[0], "", "a", 0)
    crowd = [entry.enter(entry.codes[0], "", "b", 0, [phone_of(seated)]) for _ in range(10)]
    assert entry.find(seated)
    assert [bool(entry.find(token)) for token in crowd] == [False] * 7 + [True] * 3


def test_the_box_is_told_a_phones_name_and_never_its_token(wired):
    phone = wired.guest()
    phone.send("sit", seat=3, name="Zoé")
    [cookie] = phone.session.cookie_jar
    assert wired.orders == [Sit(3, phone_of(cookie.value), "Zoé")]


def test_a_phone_is_asked_before_it_becomes_a_guest_who_has_none(wired):
    wired.guests = wired.guests.changed(3, name="Ada", joined=True)
    wired.put(language="fr")
    phone = wired.guest()
    assert "Ada" in phone.send("sit", seat=3, name="Sam")["notice"]
    assert wired.orders == []
    assert phone.send("sit", seat=3, name="", as_them=True)["you"]["seat"] == 3


def test_two_guests_cannot_both_be_sam(wired):
    wired.guest().send("sit", seat=1, name="Sam")
    other = wired.seated(2)
    assert "Sam" in other.send("rename", seat=2, name=" sam")["notice"]
    assert "Sam" in wired.guest().send("sit", seat=3, name="SAM")["notice"]
    other.send("rename", seat=2, name="Samuel")
    assert wired.orders == [Name(2, "Samuel")]


def test_a_long_name_is_refused_with_the_limit(wired):
    state = wired.guest().send("sit", seat=3, name="x" * 21)
    assert "20" in state["notice"]
    assert (state["you"]["seat"], wired.orders) == (None, [])


def test_a_seat_cannot_be_stolen_even_while_its_phone_sleeps(wired):
    owner, thief = wired.seated(2), wired.guest()
    owner.leave()
    assert "taken" in thief.send("sit", seat=2, name="Thief")["notice"]
    assert thief.send("free", seat=2)["phones"] == [2]
    assert wired.orders == []
    assert owner.open("phone").look()["you"]["seat"] == 2


@pytest.mark.parametrize("seat", [3, 9])
def test_nobody_sits_on_a_bot_or_where_nothing_is_wired(wired, seat):
    wired.settings = build({"web.phones": True, "buttons.seats": [4, 5, 6, 12]})
    wired.put(bots=[3])
    assert wired.guest().send("sit", seat=seat, name="")["you"]["seat"] is None


def test_nobody_changes_seats_during_a_game(wired):
    phone = wired.seated(2)
    wired.put(screen="game")
    phone.send("free", seat=2)
    assert phone.send("sit", seat=1, name="")["you"]["seat"] == 2


def test_giving_up_a_seat_leaves_it_as_it_was_found(wired):
    assert wired.seated(2).send("free", seat=2)["phones"] == []
    assert wired.orders == [Free(2)]


def test_the_host_frees_a_seat_for_another_phone(wired):
    flat_battery = wired.seated(2)
    wired.put(screen="game")
    wired.host().send("free", seat=2)
    assert flat_battery.look()["hands"] == {}
    assert wired.seated(2).look()["hands"].keys() == {"2"}


def test_changing_the_codes_sends_everyone_else_away(wired):
    phone, host = wired.seated(2), wired.seated(1)
    host.enter(wired.web.invitation().host_code)
    assert host.open("host").send("relock")["phones"] == [1]
    assert wired.orders == [Free(2)]
    phone.close_code()
    assert phone.open("phone").close_code() == NEEDS_A_CODE


def test_a_phone_gets_its_seat_back_after_a_restart(wired):
    phone = wired.seated(2)
    code = wired.web.invitation().guest_code
    wired.start()
    assert wired.web.invitation().guest_code == code
    assert wired.guest().send("sit", seat=2, name="")["you"]["seat"] is None
    assert phone.open("phone").look()["you"]["seat"] == 2


@pytest.mark.parametrize("content", [b"", b"\xff", b'{"version": 2}'])
def test_an_unreadable_list_of_phones_is_kept_aside(tmp_path, content):
    (tmp_path / "phones.json").write_bytes(content)
    admission = Admission(tmp_path)
    assert admission.find("any") is None
    admission.change_codes(keeping="any")
    assert (tmp_path / "phones.json.unreadable-1").read_bytes() == content


def test_phones_still_join_when_nothing_can_be_saved(server):
    server.state_dir.write_text("a file where the folder should be")
    assert server.start().seated(1).look()["phones"] == [1]
