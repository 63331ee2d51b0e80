"""wireless.json holds the secret behind every button's key, and each one's seat."""

import shutil
from pathlib import Path

import pytest

from firmware.base.errors import UserError
from firmware.storage.pairing import FILE, keep_pairing, load_pairing

STORED = Path(__file__).parents[2] / "stored/format-2" / FILE
BUTTON = bytes.fromhex("0123456789abcdef")


def test_what_release_1_1_stored_gives_the_same_seats_and_keys(tmp_path):
    shutil.copy(STORED, tmp_path)
    pairing = load_pairing(tmp_path)
    assert (sorted(pairing.seats), pairing.seat_of(BUTTON)) == ([5], 5)
    assert pairing.key_for(BUTTON).hex() == (
        "5bb1ef93888227e2e83691de2504db341e618bce91c3c4f97f9d23a54cdac825"
    )


def test_each_box_makes_its_own_secret_once_and_keeps_it_private(tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    assert load_pairing(ours) == load_pairing(ours) != load_pairing(theirs)
    assert (ours / FILE).stat().st_mode & 0o077 == 0


def test_a_button_that_moves_keeps_only_its_new_seat(tmp_path):
    keep_pairing(tmp_path, load_pairing(tmp_path).seated(BUTTON, 2).seated(BUTTON, 3))
    assert load_pairing(tmp_path).seats == {3: BUTTON.hex()}


@pytest.mark.parametrize("spoilt", [b"", b"\xff\xfe", b'{"secret": "c2hvcnQ="}', b'{"version": 2}'])
def test_an_unreadable_file_is_kept_and_explained(tmp_path, caplog, spoilt):
    (tmp_path / FILE).write_bytes(spoilt)
    assert load_pairing(tmp_path).seats == {}
    assert (tmp_path / f"{FILE}.unreadable-1").read_bytes() == spoilt
    assert "set up each wireless button again" in caplog.text


def test_a_disk_that_cannot_be_written_stops_no_game(tmp_path, caplog):
    pairing = load_pairing(tmp_path)
    with pytest.raises(UserError, match="cannot use"):
        load_pairing(tmp_path / FILE)  # a file where its folder should be
    keep_pairing(tmp_path / FILE, pairing)
    assert "cannot save" in caplog.text
