"""Every small file is written, checked, recovered and reported in the same way."""

import errno
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import structs

from firmware.base import kept
from firmware.base.errors import UserError
from firmware.base.kept import LOSSES, MENDED, KeptFile
from firmware.base.words import line
from firmware.model.page import Configure, Name
from firmware.modes.dinner.decks import builtin_deck, read_deck, write_deck
from firmware.modes.dinner.decks.shelf import Shelf
from firmware.modes.quiz.shelf import read_questions
from firmware.settings.values import build
from firmware.storage import writer
from firmware.storage.copies import Copies
from firmware.storage.database import Database, Reader
from firmware.storage.pairing import keep_pairing, load_pairing
from firmware.storage.preferences import Preferences
from firmware.storage.used import read_used
from firmware.web.admission import Admission

STORED = Path(__file__).parents[2] / "stored"
BANK, DECK = "banks/0dae374398d320cc.dodobank", "decks/saved_1.csv"
FILES = {name: f"format-2/{name}" for name in (*LOSSES, BANK, DECK) if "*" not in name} | {
    "deck.csv": f"format-2/{DECK}",
    "retired.json": "format-3/retired.json",
}
CANNOT_SAVE = line("box.trouble_disk")


def change_a_byte(path):
    data = bytearray(path.read_bytes())
    data[-6] ^= 1
    path.write_bytes(data)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-20])


def warnings(table):
    table.wait(0.1)
    return table.page.table.warnings


def times_said(table, phrase):
    return sum(show.speech.count(phrase) for show in table.shows if show.speech)


@pytest.fixture
def upgraded(plug_in, state_dir):
    """The files of release 1.1, after one start."""
    for name, source in FILES.items():
        (state_dir / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(STORED / source, state_dir / name)
    table = plug_in()
    assert not warnings(table)
    table.switch_off()


@pytest.fixture
def full_disk(monkeypatch):
    """Gives the function that makes room again."""

    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    write = kept.write_whole
    monkeypatch.setattr(kept, "write_whole", refuse)
    return lambda: monkeypatch.setattr(kept, "write_whole", write)


@pytest.mark.parametrize("harm", [change_a_byte, cut_short])
@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_comes_back_and_is_told_of_once(upgraded, plug_in, state_dir, name, harm):
    whole = (state_dir / name).read_bytes()
    harm(state_dir / name)
    table = plug_in()
    assert (state_dir / name).read_bytes() == whole
    assert (warnings(table), times_said(table, line(MENDED))) == ((line(MENDED),), 1)
    assert not warnings(plug_in())


@pytest.mark.parametrize("name", FILES)
def test_with_its_spare_damaged_too_it_is_said_to_be_lost(upgraded, plug_in, state_dir, name):
    for file in state_dir.rglob(f"{Path(name).name}*"):
        change_a_byte(file)
    loss = next(line(key) for pattern, key in LOSSES.items() if Path(name).match(pattern))
    table = plug_in()
    assert (warnings(table), times_said(table, loss)) == ((loss,), 1)
    assert (state_dir / f"{name}.unreadable-1").exists()
    assert not warnings(plug_in())


def test_a_damaged_spare_is_made_again(upgraded, plug_in, state_dir):
    (spare,) = state_dir.glob("spares/used.json*")
    spare.write_bytes(b"")
    assert not warnings(plug_in())
    assert spare.read_bytes() == (state_dir / "used.json").read_bytes()


def test_damage_under_a_running_box_is_never_served(upgraded, plug_in, state_dir):
    table = plug_in()
    whole = read_deck(state_dir / DECK), read_questions(state_dir / BANK)
    cut_short(state_dir / DECK)
    change_a_byte(state_dir / BANK)
    assert (read_deck(state_dir / DECK), read_questions(state_dir / BANK)) == whole
    assert (warnings(table), times_said(table, line(MENDED))) == ((line(MENDED),), 1)


def test_a_bank_that_was_damaged_before_it_had_a_spare_is_refused(tmp_path):
    bank = Path(shutil.copy(STORED / FILES[BANK], tmp_path))
    bank.write_bytes(bank.read_bytes().replace(b'"answer":"', b'"answer":"x', 1))
    with pytest.raises(UserError, match="damaged"):
        read_questions(bank)


def test_the_owners_own_deck_is_theirs_to_edit(plug_in, tmp_path):
    plug_in()
    for name in ("classic", "young"):
        (tmp_path / "deck.csv").write_bytes(write_deck(builtin_deck(name, "en")))
        assert read_deck(tmp_path / "deck.csv") == builtin_deck(name, "en")
    assert not (tmp_path / "spares").exists()


def test_the_first_format_of_spare_is_read(tmp_path):
    shutil.copytree(STORED / "format-3/spares", tmp_path / "spares")
    (tmp_path / "used.json").write_text('{"version":1,"games":{}}')
    assert read_used(tmp_path) == read_used(STORED / "format-2") != {}


def test_a_plug_pulled_between_the_spare_and_the_file_is_no_damage(tmp_path, monkeypatch):
    file, write = KeptFile(tmp_path / "deck.csv", bytes), kept.write_whole
    file.write(b"old")

    def write_only_the_spare(path, data, mode):
        if path == file.path:
            raise SystemExit
        write(path, data, mode=mode)

    monkeypatch.setattr(kept, "write_whole", write_only_the_spare)
    with pytest.raises(SystemExit):
        file.write(b"new")
    assert file.load() == b"old"


def test_the_spare_of_the_keys_is_as_private_as_they_are(tmp_path):
    load_pairing(tmp_path)
    assert [file.stat().st_mode & 0o077 for file in tmp_path.rglob("wireless.json*")] == [0, 0]


CHANGES = {
    "preferences.json": lambda table, _: table.order(Configure("sound.volume", 30)),
    "guests.json": lambda table, _: table.order(Name(2, "Zoë")),
    "phones.json": lambda _, folder: Admission(folder).change_codes(""),
    "wireless.json": lambda _, folder: keep_pairing(folder, load_pairing(folder).seated(b"1", 2)),
    "decks/index.json": lambda _, folder: Shelf(folder, "en").delete("saved_1", in_use=False),
    "used.json": lambda table, _: table.box.store.keep_used({"quiz": ("a",)}),
    "switches.json": lambda table, _: table.box.store.keep_switches({}),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_full_disk_is_told_of_and_caught_up_with(plug_in, state_dir, full_disk, name):
    table = plug_in()
    CHANGES[name](table, state_dir)
    assert (warnings(table), times_said(table, CANNOT_SAVE)) == ((CANNOT_SAVE,), 1)
    assert not (state_dir / name).exists()
    full_disk()
    table.switch_off()
    assert (state_dir / name).exists()


def test_a_saved_move_does_not_hide_an_unsaved_setting(plug_in, full_disk):
    table = plug_in()
    table.order(Configure("sound.volume", 30))
    table.start("dinner", [1, 2, 3, 4])
    assert CANNOT_SAVE in warnings(table)
    full_disk()
    table.win_blue(2)
    assert not warnings(table)
    assert plug_in().page.settings.sound.volume == 30


@pytest.fixture
def in_background(state_dir, monkeypatch):
    """A writer, and for each kind of report on the disk, an event that it sets."""
    monkeypatch.setattr(writer, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(writer, "AUDIT_AFTER_SECONDS", 0.01)
    told, opened = {True: threading.Event(), False: threading.Event()}, []

    def start():
        preferences = Preferences(state_dir, build({}))
        one = writer.Writer(state_dir, preferences, lambda _, x: told[x].set(), in_background=True)
        opened.append(one)
        return one, told

    yield start
    for one in opened:
        one.close()


def test_an_idle_box_catches_up_by_itself(in_background, state_dir, full_disk):
    box, told = in_background()
    box.recall()
    box.store().keep_setting("sound.volume", 30)
    assert told[True].wait(10)
    full_disk()
    assert told[False].wait(10)
    assert (state_dir / "preferences.json").exists()


def test_damage_to_an_old_game_is_mended_after_the_start(plug_in, in_background, state_dir):
    table = plug_in()
    table.start("quiz", [1, 2])
    table.switch_off()
    first, path = Copies(state_dir).read(1), state_dir / "games.sqlite"
    games = [structs.replace(first, number=n, key=f"{n:032x}") for n in range(2, 40)]
    with closing(Database(path)) as database:
        database.write(games)
    for game in games:
        Copies(state_dir).write(game)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM games WHERE number = 3")

    box, told = in_background()
    assert box.recall().losses == ()
    assert told[False].wait(10)
    assert box.store().take_news() == ["box.save_mended"]
    with closing(Reader(path)) as reader:
        assert reader.read(3) == games[1]
