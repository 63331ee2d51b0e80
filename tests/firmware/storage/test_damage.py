"""A card goes bad under a box that was unplugged."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from msgspec import structs

from firmware.model.edges import LID
from firmware.model.page import Configure, Name
from firmware.modes.dinner.decks.shelf import Shelf
from firmware.storage.copies import Copies
from firmware.storage.database import Database, Reader
from firmware.storage.journal import Journal
from firmware.storage.last_good import load_or_last_good
from firmware.storage.rescue import find_damage
from firmware.web.admission import Admission
from tests.saved_games import entries_in
from tests.table import SavingTable

STORED = Path(__file__).parents[2] / "stored"
LOSS = ("could not get them back", "could not read the saved games")


def win_a_quiz(table):
    table.start("quiz", [1, 2], target=1)
    table.tap(LID)
    table.slap(2)
    table.tap(LID)
    table.hold(LID)


@pytest.fixture(scope="module")
def unplugged(tmp_path_factory):
    """Three quizzes and two cards of a dinner, as kill -9 leaves them."""
    live, left = tmp_path_factory.mktemp("live"), tmp_path_factory.mktemp("left") / "state"
    shutil.copytree(STORED / "format-2/decks", live / "decks")
    shutil.copy(STORED / "format-2/phones.json", live)
    load_or_last_good(None, live)
    table = SavingTable(live)
    table.order(Name(2, "Zoë"))
    table.order(Configure("sound.volume", 30))
    for _ in range(3):
        win_a_quiz(table)
    table.start("dinner", [1, 2, 3, 4])
    table.win_blue(2)
    table.win_blue(3)
    shutil.copytree(live, left)
    entries = entries_in(live)
    table.switch_off()
    return left, table.state, entries


@pytest.fixture
def dinner(unplugged, state_dir):
    shutil.copytree(unplugged[0], state_dir)
    return unplugged[1]


def numbers(state_dir):
    return [entry.number for entry in entries_in(state_dir)]


def overwrite(path, start, data):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(data)


def spoil(state_dir, number):
    with closing(sqlite3.connect(state_dir / "games.sqlite")) as database, database:
        database.execute("UPDATE games SET setup = 'crumbs' WHERE number = ?", [number])
    (state_dir / f"copies/game-{number}.json.gz").unlink(missing_ok=True)


def test_a_finished_game_is_not_left_in_the_log(plug_in, state_dir):
    win_a_quiz(plug_in())
    assert (state_dir / "games.sqlite-wal").stat().st_size == 0


def test_a_damaged_log_loses_no_move_and_is_kept(dinner, plug_in, state_dir):
    overwrite(state_dir / "games.sqlite-wal", 100, bytes(range(64)))
    log = (state_dir / "games.sqlite-wal").read_bytes()
    table = plug_in()
    assert (table.state, numbers(state_dir)) == (dinner, [1, 2, 3, 4])
    assert "spare copy" in table.said
    assert (state_dir / "games.sqlite.unreadable-1-wal").read_bytes() == log


def test_a_damaged_log_with_no_copies_is_a_loss_that_is_said(dinner, plug_in, state_dir):
    overwrite(state_dir / "games.sqlite-wal", 100, bytes(range(64)))
    shutil.rmtree(state_dir / "copies", ignore_errors=True)
    assert LOSS[0] in plug_in().said
    assert numbers(state_dir) == [1, 2, 3]
    assert not any(show.speech for show in plug_in().shows)  # it is said once


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_log_outlives_its_database(dinner, plug_in, dodobox, state_dir, harm):
    harm(state_dir / "games.sqlite")
    log = (state_dir / "games.sqlite-wal").read_bytes()
    assert len(dodobox("history", "--state-dir", state_dir).stdout.splitlines()) == 4
    assert plug_in().state == dinner
    assert (state_dir / "games.sqlite.unreadable-1-wal").read_bytes() == log


def test_release_1_0s_games_are_read_from_their_log_alone(plug_in, state_dir, tmp_path):
    state_dir.mkdir()
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.executescript((STORED / "format-1/games.sql").read_text("utf-8"))
        shutil.copy(tmp_path / "old.sqlite-wal", state_dir / "games.sqlite-wal")
    (state_dir / "games.sqlite").touch()
    assert "Zoë has 1 point." in plug_in().said
    assert numbers(state_dir) == [1, 2, 3, 4, 5, 6]


def test_games_that_have_no_copy_get_one(dinner, plug_in, state_dir):
    shutil.rmtree(state_dir / "copies", ignore_errors=True)
    plug_in().switch_off()
    (state_dir / "games.sqlite").write_text("crumbs")
    assert (plug_in().state, numbers(state_dir)) == (dinner, [1, 2, 3, 4])


def test_the_games_of_another_database_join_those_of_the_copies(dinner, plug_in, state_dir):
    for file in state_dir.glob("games.sqlite*"):
        file.unlink()
    with closing(sqlite3.connect(state_dir / "games.sqlite")) as database:
        database.executescript((STORED / "format-1/games.sql").read_text("utf-8"))
    plug_in()
    assert len({entry.key for entry in entries_in(state_dir)}) == 4 + 6


def test_one_damaged_game_blocks_no_other(dinner, plug_in, dodobox, state_dir):
    spoil(state_dir, 2)
    history = dodobox("history", "--state-dir", state_dir)
    assert [row.split()[0] for row in history.stdout.splitlines()] == ["1", "3", "4"]
    assert "game 2 is damaged" in history.stderr
    codes = [dodobox("export", n, "--state-dir", state_dir).exit_code for n in "1234"]
    assert codes == [0, 2, 0, 0]
    table = plug_in()
    assert (table.state, LOSS[0] in table.said) == (dinner, True)


def test_a_start_reads_no_more_games_of_a_larger_archive(dinner, state_dir, monkeypatch):
    """Even though the recordings are those of its oldest games."""
    quiz, read, seen = Copies(state_dir).read(1), Reader.read, []
    monkeypatch.setattr(Reader, "read", lambda self, n: seen.append(n) or read(self, n))

    def games_read_after_adding(numbers):
        with closing(Database(state_dir / "games.sqlite")) as database:
            database.write(structs.replace(quiz, number=n, key=f"{n:032x}") for n in numbers)
        seen.clear()
        assert find_damage(state_dir) is None
        return len(seen)

    assert games_read_after_adding(range(5, 50)) == games_read_after_adding(range(50, 500))


def test_the_recordings_of_lost_games_are_never_pruned(dinner, plug_in, state_dir):
    recordings = {file.read_bytes() for file in state_dir.glob("recordings/*.csv")}
    shutil.rmtree(state_dir / "copies", ignore_errors=True)
    (state_dir / "games.sqlite-wal").unlink()
    (state_dir / "games.sqlite").write_text("crumbs" * 999)
    win_a_quiz(plug_in())
    assert {file.read_bytes() for file in state_dir.glob("recordings/lost/*")} == recordings


def test_a_recording_with_a_hole_is_kept_whole(dinner, plug_in, dodobox, state_dir):
    tape = state_dir / f"recordings/{Journal(state_dir).latest_keys(1)[0]}.csv"
    overwrite(tape, tape.stat().st_size - 400, b"\0")
    damaged = tape.read_bytes()
    assert "cut short" in dodobox("export", "--state-dir", state_dir).stderr
    plug_in()
    assert Path(f"{tape}.unreadable-1").read_bytes() == damaged


def test_damaged_preferences_come_back_or_are_said_to_be_lost(dinner, plug_in, state_dir):
    (state_dir / "preferences.json").write_text("{")
    table = plug_in()
    assert table.page.settings.sound.volume == 30
    table.switch_off()
    for file in state_dir.rglob("preferences.json*"):
        file.write_text("{")
    assert "I have lost the settings" in plug_in().said


def test_a_lost_guest_list_is_said(dinner, plug_in, state_dir):
    for file in state_dir.rglob("guests.json*"):
        file.write_text("{")
    assert "I have lost the guest list." in plug_in().said


def harm_at_random(file, rng):
    data = bytearray(file.read_bytes())
    match rng.choice(["flip", "flip", "overwrite", "cut", "empty", "remove"]):
        case "remove":
            return file.unlink()
        case "flip" if data:
            for _ in range(rng.choice([1, 3, 30])):
                data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        case "overwrite" if data:
            start = rng.randrange(min(len(data), rng.choice([100, len(data)])))
            data[start : start + 64] = rng.randbytes(64)
        case "cut":
            del data[rng.randrange(len(data) + 1) :]
        case "empty":
            data.clear()
    return file.write_bytes(data)


@pytest.mark.parametrize("seed", range(80))
def test_random_damage(dinner, unplugged, plug_in, dodobox, state_dir, seed):
    """A game is lost only if both its places are harmed, and then the box says so."""
    rng = Random(seed)
    files = sorted(file for file in state_dir.rglob("*") if file.is_file())
    harmed = {rng.choice(sorted(state_dir.glob("games.sqlite*")))}
    harmed |= set(rng.sample(files, rng.choice([0, 1, 3, 8, len(files)])))
    for file in sorted(harmed):
        harm_at_random(file, rng)
    recorded = {file.stem for file in state_dir.glob("recordings/*") if file.stat().st_size}

    for command in (["history"], ["history", "--csv"], ["export"]):
        assert dodobox(*command, "--state-dir", state_dir).exit_code in (0, 2)
    load_or_last_good(state_dir / "missing.toml", state_dir)
    Admission(state_dir)
    Shelf(state_dir, "en").names()
    table = plug_in()

    kept = {entry.key: entry for entry in entries_in(state_dir)}
    for entry in unplugged[2]:
        if state_dir / f"copies/game-{entry.number}.json.gz" not in harmed:
            assert (kept[entry.key].number, kept[entry.key].setup) == (entry.number, entry.setup)
            assert kept[entry.key].standing.summary == entry.standing.summary
        elif entry.key not in kept and entry.key in recorded:
            assert any(words in table.said for words in LOSS)
    if state_dir / "copies/game-4.json.gz" not in harmed:
        assert table.state == dinner

    table.start("quiz", [1, 2])
    again = plug_in()
    assert again.state == table.state
    assert again.said.startswith("Welcome back!")
