"""Packets that no button of this box has just sent make no press, and unseat nobody."""

import secrets
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.radio.air import DEAD, HEALTHY, Path, steady
from benchmarks.radio.button import SimulatedButton
from benchmarks.radio.room import Room
from firmware.base.clock import ms, seconds
from firmware.inputs.wireless import protocol
from firmware.inputs.wireless.buttons import MOST_LINKS
from firmware.inputs.wireless.protocol import EDGE, HEADER, REPORT, SIGNATURE_BYTES, Kind
from firmware.model.edges import Edge

AT_ONCE = Path(steady(0))
ELSEWHERE = ("a phone", 1)


def send(room, *packets, sender=ELSEWHERE):
    for packet in packets:
        room.air.to_box(packet, sender, AT_ONCE)
    room.run_until(room.now + ms(1))


def signed(body, key):
    return body + protocol.signature(body, key)


def with_a_press(report):
    """The same report, unsigned, with one edge more."""
    poll, polled, sent, millivolts, total, _ = REPORT.unpack_from(report, HEADER.size)
    head = REPORT.pack(poll, polled, sent, millivolts, total + 1, total)
    return report[: HEADER.size] + head + EDGE.pack(sent, True)


def assert_nothing_came_of_it(table):
    table.wait(4)
    assert (table.heard.edges, table.heard.receptions) == ([], [])
    table.slap(2)
    assert {edge.button for edge in table.heard.edges} == {2}


@pytest.mark.parametrize(("keys_seat", "presses"), [(2, 1), (4, 0), (None, 0)])
def test_only_its_own_key_speaks_for_a_button(mixed, keys_seat, presses):
    table = mixed()
    buttons = table.room.buttons
    key = buttons[keys_seat].key if keys_seat else bytes(32)
    send(table.room, signed(with_a_press(buttons[2].sent[-1]), key))
    assert len(table.heard.edges) == presses


@pytest.mark.parametrize("keys_seat", [4, None])
def test_an_impostor_gets_no_link(mixed, keys_seat):
    table = mixed()
    room = table.room
    key = room.buttons[keys_seat].key if keys_seat else bytes(32)
    impostor = SimulatedButton(room.air, room.buttons[2].id, key)
    impostor.switch_on()
    impostor.move(True, table.now + seconds(1))
    assert_nothing_came_of_it(table)
    assert {packet[1] for packet in impostor.sent} == {Kind.HELLO}


@pytest.mark.parametrize("since", ["nothing", "a reboot", "a restart of the box"])
def test_all_that_a_button_has_sent_can_be_replayed_in_vain(mixed, since):
    table = mixed()
    button = table.room.buttons[2]
    table.slap(2)
    overheard = list(button.sent)
    if since == "a reboot":
        button.switch_on()
        table.wait(0.5)
    elif since == "a restart of the box":
        table.room.restart()
        table.wait(4)
    table.heard.edges.clear()
    table.heard.receptions.clear()
    for _ in range(2):
        send(table.room, *overheard, sender=button.address)
        table.wait(0.1)
    assert_nothing_came_of_it(table)


def test_a_replayed_hello_does_not_bring_back_a_press_that_was_never_acked(mixed, monkeypatch):
    table = mixed(seated=[2])
    monkeypatch.setattr(secrets, "randbits", lambda _: 2**63)  # so the button takes the new polls
    button = table.room.buttons[2]
    button.down = DEAD
    table.slap(2)
    table.heard.edges.clear()
    table.room.restart()
    button.down = HEALTHY
    send(table.room, button.sent[0], sender=button.address)
    table.wait(1)
    assert table.heard.edges == []


def test_replayed_reports_do_not_keep_a_dead_button_alive(mixed):
    table = mixed()
    button = table.room.buttons[2]
    button.switch_off()
    for _ in range(38):
        send(table.room, button.sent[-1])
        table.wait(0.1)
    assert table.heard.receptions[-1] == (2, "lost")


def test_a_report_that_was_held_up_from_before_a_reboot_unseats_nobody(mixed):
    table = mixed(path=Path(steady(2)))
    button = table.room.buttons[2]
    button.switch_on()
    button.up = Path(steady(1000))  # for all but its hello
    table.wait(0.1)
    button.up = HEALTHY
    button.switch_on()
    table.wait(0.5)
    table.heard.receptions.clear()
    assert_nothing_came_of_it(table)


def test_one_buttons_old_hellos_leave_room_for_another(mixed):
    table = mixed()
    room, hellos = table.room, []
    for _ in range(MOST_LINKS):
        room.buttons[2].switch_on()
        hellos.append(room.buttons[2].sent[-1])
    send(room, *hellos)
    table.wait(0.1)
    room.buttons[4].switch_on()
    table.wait(0.3)
    assert (4, "heard") in table.heard.receptions


class Notebook:
    """A core that only keeps what it is told."""

    wake_at = None

    def __init__(self):
        self.told = []
        self.feed = self.told.append

    def advance(self, now):
        pass


def linked():
    notebook = Notebook()
    room = Room(notebook, [2], Random(1))
    room.seat_button(2).switch_on()
    room.run_until(seconds(1))
    notebook.told.clear()
    return room, room.buttons[2], notebook.told


@given(noise=st.binary(max_size=700), place=st.integers(0, 64), flip=st.integers(1, 255))
def test_random_cut_padded_and_damaged_packets_are_ignored(noise, place, flip):
    room, button, told = linked()
    whole = signed(with_a_press(button.sent[-1]), button.key)
    damaged = bytearray(whole)
    damaged[place] ^= flip
    send(room, noise, whole[:place], whole + b"\0" + noise, bytes(damaged))
    assert told == []
    send(room, whole)
    assert [type(each) for each in told] == [Edge]


@given(
    kind=st.integers(0, 4),
    ticks=st.lists(st.integers(0, 2**32 - 1), min_size=2, max_size=9),
    tail=st.binary(max_size=6),
)
def test_a_button_that_signs_nonsense_puts_nothing_in_the_future_and_is_still_lost(
    kind, ticks, tail
):
    room, button, told = linked()
    button.switch_off()
    polled, sent, *edges = ticks
    body = bytearray(button.sent[-1][:-SIGNATURE_BYTES])
    poll, *_ = REPORT.unpack_from(body, HEADER.size)
    body[1], body[HEADER.size :] = kind, REPORT.pack(poll, polled, sent, 0, len(edges), 0)
    body += b"".join(EDGE.pack(each, True) for each in edges) + tail
    send(room, signed(bytes(body), button.key))
    assert all(each.time_ns + getattr(each, "width_ns", 0) <= room.now for each in told)
    room.run_until(room.now + seconds(4))
    assert told[-1].state == "lost"
