"""Saving on a real file system that fills up, or is read-only."""

import subprocess
from contextlib import suppress

import pytest

from tests.table import SavingTable


@pytest.fixture
def disk(tmp_path):
    mount("-t", "tmpfs", "-o", "size=1m", "tmpfs", tmp_path)
    return tmp_path


def mount(*args):
    subprocess.run(["mount", *args], check=True)


def win_blue(table, seat):
    table.slap(seat)
    table.tap(table.state.master)
    table.wait(11)
    assert table.events("verdict")[-1]["seat"] == seat


def fill(disk):
    with suppress(OSError):
        (disk / "filler").write_bytes(bytes(2**20))


def warnings(table):
    return sum(said.key == "box.trouble_disk" for show in table.shows for said in show.speech)


def test_a_disk_that_fills_up_stops_no_game_and_catches_up(disk):
    table = SavingTable(disk)
    table.start("dinner", [1, 2, 3, 4])
    fill(disk)
    for seat in (2, 3, 4):
        win_blue(table, seat)
    assert warnings(table) == 1
    (disk / "filler").unlink()
    win_blue(table, 1)
    assert SavingTable(disk).scores == {1: 1, 2: 1, 3: 1, 4: 1}


@pytest.mark.parametrize("spoil", [fill, lambda disk: mount("-o", "remount,ro", disk)])
def test_a_box_that_starts_on_a_bad_disk_takes_up_its_game(disk, spoil):
    table = SavingTable(disk)
    table.start("dinner", [1, 2, 3, 4])
    win_blue(table, 2)
    table.switch_off()
    spoil(disk)
    again = SavingTable(disk)
    again.wait(60)  # a race any sooner may have been broken
    win_blue(again, 3)
    assert again.scores == {1: 0, 2: 1, 3: 1, 4: 0}
    assert warnings(again) == 1
    assert not list(disk.glob("*unreadable*"))
