"""The command itself, as a process."""

import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from firmware.lights.wire import Wire
from firmware.settings.load import build

# A Pi with mock pins, whose SPI device is a file that holds the last frame.
ON_A_PI = """
import pathlib, sys, periphery
from firmware.buttons import sources
from firmware.cli import main

class Spi:
    def __init__(self, *_): pass
    def __enter__(self): pass
    def __exit__(self, *_): pass
    def transfer(self, data):
        with pathlib.Path("spi").open("a") as spi:
            print(data.hex(), file=spi)

periphery.SPI = Spi
sources.has_real_buttons = lambda settings: True
main()
"""


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(*args, config="", program=("-m", "firmware")):
            (tmp_path / "box.toml").write_text(config)
            options = ["--config", "box.toml", "--state-dir", "state", "--no-browser"]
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
    box = start(config='buttons.backend = "mock"', program=("-c", ON_A_PI))
    hear(box.stdout, "The table is at")
    box.send_signal(how)
    assert box.wait(30) == 0
    *_, lit, last = map(bytes.fromhex, (tmp_path / "spi").read_text().split())
    assert last == Wire(build({})).dark != lit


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
    box.terminate()
    assert box.stdout.read() == ""  # nobody has played
    assert box.wait(30) == 0
