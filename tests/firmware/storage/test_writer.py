"""Errors that nothing expects, in the writer's own thread."""

import pytest

from firmware.settings.values import build
from firmware.storage.journal import Journal
from firmware.storage.preferences import Preferences
from firmware.storage.recordings import Recordings
from firmware.storage.writer import Writer


def crash(*_):
    raise RuntimeError("a bug")


@pytest.fixture
def saved(plug_in, tmp_path):
    table = plug_in()
    table.start("quiz", [1, 2])
    table.switch_off()
    return Journal(next(tmp_path.rglob("games.sqlite")).parent).last_game()


def troubles_of_an_evening(state_dir, saved):
    troubles = []
    preferences = Preferences(state_dir, build({}))
    writer = Writer(state_dir, preferences, lambda *told: troubles.append(told), in_background=True)
    store = writer.store()
    for _ in range(2):
        store.record(saved.key, "")
        store.keep_setting("sound.volume", 20)
        store.save(saved)
    writer.close()
    assert not store.saving()
    return troubles


@pytest.mark.parametrize(
    ("owner", "chore"),
    [(Journal, "write"), (Recordings, "append"), (Recordings, "sync"), (Preferences, "keep")],
)
def test_it_is_logged_once_and_the_disk_stays_reported(
    owner, chore, saved, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(owner, chore, crash)
    troubles = troubles_of_an_evening(tmp_path / "another", saved)
    assert set(troubles[troubles.index(("disk", True)) :]) == {("disk", True)}
    assert [str(record.exc_info[1]) for record in caplog.records] == ["a bug"]


def test_with_no_error_nothing_is_reported(saved, tmp_path, caplog):
    assert set(troubles_of_an_evening(tmp_path / "another", saved)) == {("disk", False)}
    assert caplog.records == []
