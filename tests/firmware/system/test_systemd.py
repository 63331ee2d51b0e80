import socket
from contextlib import suppress

import pytest

from firmware.base.clock import ms
from firmware.base.errors import UserError
from firmware.system import systemd as service


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    """A stand-in for systemd's socket. Call it for the messages so far."""
    monkeypatch.chdir(tmp_path)  # a socket's path has to be short
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setenv("WATCHDOG_USEC", "20000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("notify")
        listener.setblocking(False)

        def messages():
            found = []
            with suppress(BlockingIOError):
                while True:
                    found.append(listener.recv(100).decode())
            return found

        yield messages


def run_for_21_seconds():
    turns = range(0, ms(21_000), ms(100))
    beat = service.heartbeat(iter(turns).__next__)
    for _ in turns:
        beat()


def test_it_says_ready_once_then_feeds_the_watchdog_four_times_a_timeout(systemd):
    run_for_21_seconds()
    assert systemd() == ["READY=1", *["WATCHDOG=1"] * 4]


def test_with_no_watchdog_it_only_says_ready(systemd, monkeypatch):
    monkeypatch.delenv("WATCHDOG_USEC")
    run_for_21_seconds()
    assert systemd() == ["READY=1"]


def test_outside_systemd_it_says_nothing(systemd, monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET")
    run_for_21_seconds()
    assert systemd() == []


def test_a_ready_that_was_not_heard_is_said_again(systemd, tmp_path):
    beat = service.heartbeat()
    (tmp_path / "notify").rename(tmp_path / "away")
    beat()
    (tmp_path / "away").rename(tmp_path / "notify")
    beat()
    assert systemd() == ["READY=1"]


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """Puts a stand-in alone on the PATH, so that nothing can really be shut down."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(service, "pi_model", lambda: "Raspberry Pi 4 Model B Rev 1.4")

    def behave(script):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "systemctl").chmod(0o755)

    return behave


def test_power_off_never_waits_for_a_password(systemctl, tmp_path):
    systemctl(f'echo "$@" > {tmp_path}/asked')
    service.power_off()
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"


def test_a_refused_power_off_gives_the_cause_and_the_fix(systemctl):
    systemctl("echo Access denied >&2; exit 1")
    with pytest.raises(UserError, match=r"Access denied.*install\.sh"):
        service.power_off()


def test_a_laptop_is_never_shut_down(systemctl, tmp_path, monkeypatch):
    systemctl(f"echo > {tmp_path}/asked")
    monkeypatch.setattr(service, "pi_model", lambda: None)
    with pytest.raises(UserError, match="not a Raspberry Pi"):
        service.power_off()
    assert not (tmp_path / "asked").exists()
