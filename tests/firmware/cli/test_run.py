"""The command itself, as a process."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack

import pytest

from firmware.lights.wire import StripEncoder
from firmware.settings.values import build

# A Pi with mock pins, whose SPI device is a file that holds every frame.
ON_A_PI = """
import os, pathlib, sys, periphery
from firmware.inputs import sources
from firmware.cli import main

class Spi:
    def __init__(self, *_): self.fd = os.open("spi", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    def __enter__(self): pass
    def __exit__(self, *_): pass

periphery.SPI = Spi
sources.has_real_buttons = lambda settings: True
"""
MOCK_PINS = 'buttons.backend = "mock"\n'


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(*args, config="", on_a_pi=None, browser=False):
            """`on_a_pi` is code to run first, which can stand in for more of the Pi."""
            program = (
                ["-m", "firmware"] if on_a_pi is None else ["-c", f"{ON_A_PI}{on_a_pi}\nmain()"]
            )
            (tmp_path / "box.toml").write_text(config)
            options = ["--config", "box.toml", "--state-dir", "state"]
            options += [] if browser else ["--no-browser"]
            command = [sys.executable, "-u", *program, "--port", "0", *options, *args]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            box = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, text=True, **pipes))
            stack.callback(box.kill)
            return box

        yield start


def hear(stream, text):
    return next(line for line in stream if text in line)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_the_strip_dark(start, tmp_path, how):
    box = start(config=MOCK_PINS, on_a_pi="")
    hear(box.stdout, "The table is at")
    box.send_signal(how)
    assert box.wait(30) == 0
    sent, dark = (tmp_path / "spi").read_bytes(), StripEncoder(build({})).dark
    assert sent.endswith(dark)
    assert not sent.endswith(2 * dark)


def test_a_second_box_is_refused_and_the_first_plays_on(start):
    first = start()
    hear(first.stdout, "The table is at")
    second = start()
    assert second.wait(30) == 2
    assert second.stderr.read().startswith("dodobox: another box is using state;")
    assert first.poll() is None


def test_buttons_that_fail_never_turn_into_the_virtual_table(start):
    box = start(config='buttons.backend = "gpiod"\nbuttons.chip = "no-such-chip"')
    assert (box.wait(30), box.stdout.read()) == (2, "")
    assert "no-such-chip does not exist" in box.stderr.read()


def test_a_port_in_use_gets_one_line(start):
    with socket.create_server(("127.0.0.1", 0)) as other:
        box = start("--port", str(other.getsockname()[1]))
        assert box.wait(30) == 2
    assert "in use; choose another with --port" in box.stderr.read().splitlines()[-1]


def test_with_a_bad_config_the_service_says_so_and_runs_on_the_last_good_one(start):
    box = start("--service", config='box.language = "fr"')
    hear(box.stdout, "The table is at")
    box.terminate()
    box.wait(30)
    box = start("--service", config="box.language = “en”")
    assert "réglages" in box.stdout.readline()
    assert "curly" in box.stderr.readline()


def test_with_json_standard_output_has_nothing_else(start):
    box = start("--json")
    hear(box.stderr, "The table is at")
    greeting = json.loads(box.stdout.readline())
    box.terminate()
    assert box.stdout.read() == ""  # nobody has played
    assert (greeting["event"], greeting["text"][:6]) == ("say", "Hello!")
    assert box.wait(30) == 0


def test_the_table_opens_in_a_browser(start, tmp_path, monkeypatch):
    os.mkfifo(opened := tmp_path / "opened")
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {opened}')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    box = start(browser=True)
    assert hear(box.stdout, "The table is at").endswith(f" {opened.read_text()}")


def test_the_loop_feeds_the_watchdog(start, monkeypatch):
    with (
        tempfile.TemporaryDirectory() as short,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{short}/notify")
        systemd.settimeout(30)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{short}/notify")
        monkeypatch.setenv("WATCHDOG_USEC", "1000")
        start()
        assert [systemd.recv(99) for _ in range(2)] == [b"READY=1", b"WATCHDOG=1"]


def test_holding_the_lid_at_power_on_runs_the_self_test_first(start):
    held = """
from firmware.inputs.mock import MockButtons
from firmware.builder.selftest import run
MockButtons.closed_buttons = lambda self: frozenset([0])
run.run_selftest = lambda *_: print("the self-test")
"""
    box = start(config=MOCK_PINS, on_a_pi=held)
    assert box.stdout.readline() == "the self-test\n"
    assert "Who wants to play?" in box.stdout.readline()


def test_the_service_says_aloud_that_its_buttons_failed(start):
    listen = """
from firmware.audio.output import Speaker
Speaker.show = lambda self, show: print(*(said.key for said in show.speech))
"""
    box = start("--service", config='buttons.chip = "no-such-chip"', on_a_pi=listen)
    assert (box.stdout.read(), box.wait(30)) == ("box.no_buttons\n", 2)


def test_the_service_says_aloud_that_its_wireless_port_is_taken(start):
    listen = """
from firmware.audio.output import Speaker
Speaker.show = lambda self, show: print(*(said.key for said in show.speech))
"""
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        config = f"buttons.wireless = [2]\nbuttons.wireless_port = {taken.getsockname()[1]}"
        box = start("--service", config=f"{config}\n{MOCK_PINS}", on_a_pi=listen)
        assert (box.stdout.read(), box.wait(30)) == ("box.no_buttons\n", 2)


def test_the_box_says_that_its_wireless_buttons_have_lost_their_keys(start, tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state/wireless.json").write_text('{"vers')
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        config = f"buttons.wireless = [2]\nbuttons.wireless_port = {probe.getsockname()[1]}"
    box = start(config=f"{config}\n{MOCK_PINS}", on_a_pi="")
    greeting = hear(box.stdout, "Who wants to play?")
    assert "The wireless buttons must be set up again." in greeting


def test_the_lid_can_ask_for_the_codes_and_switch_the_pi_off(start):
    use = """
from firmware.app import live
from firmware.cli import run
live.power_off = lambda: print("power off")
live.GOODBYE_SECONDS = 0
greet, served = run._greet, []
run._greet = lambda box, *rest: (greet(box, *rest), served.append(box.machine))
run._welcome = lambda *_, **__: (print(served[0].invitation()), served[0].power_off())
"""
    box = start(config=f"{MOCK_PINS}web.phones = true", on_a_pi=use)
    assert "guest_code" in hear(box.stdout, "Invitation")
    assert box.stdout.readline() == "power off\n"
