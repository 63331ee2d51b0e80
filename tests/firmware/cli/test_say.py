"""The `say` events of --json."""

import json
from pathlib import Path

import pytest

from firmware.app.terminal import Terminal
from firmware.base.clock import SECOND
from firmware.model.edges import LID
from firmware.model.page import Invitation
from tests.table import Table

TRACE = Path(__file__).parents[2] / "traces/dinner-blue-then-red.csv"
DINNER = ("--game", "dinner", "--seats", "1,2,3,4")


def says(stdout):
    return [event for event in map(json.loads, stdout.splitlines()) if event["event"] == "say"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_replay_has_an_event_for_each_thing_that_it_says(dodobox, tmp_path, language):
    (config := tmp_path / "box.toml").write_text(f'box.language = "{language}"')
    command = ("replay", TRACE, *DINNER, "--config", config)
    events = says(dodobox(*command, "--json").stdout)
    in_words = [row for row in dodobox(*command).stdout.splitlines() if row[:2] not in ("  ", "--")]
    assert len(events) > 3
    assert [event["text"] for event in events] == in_words
    for event in events:
        assert event.keys() == {"event", "text", "voice", "at_ns", "seconds"}
        assert type(event["at_ns"]) is int
        assert 0.03 < event["seconds"] / len(event["text"]) < 0.2


def test_what_waits_its_turn_starts_as_the_last_thing_ends_even_after_the_trace(dodobox):
    *_, before, tip = says(dodobox("replay", TRACE, *DINNER, "--json").stdout)
    assert tip["at_ns"] / SECOND == pytest.approx(
        before["at_ns"] / SECOND + before["seconds"], abs=0.002
    )


def test_a_name_is_in_the_text_as_it_was_typed(dodobox, tmp_path):
    name = 'Zoë "{n}"'
    (config := tmp_path / "box.toml").write_text(f"box.names = ['', '', '{name}']", "utf-8")
    events = says(dodobox("replay", TRACE, *DINNER, "--config", config, "--json").stdout)
    assert any(name in event["text"] for event in events)
    assert not any("Panda" in event["text"] for event in events)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_room_hears_the_codes_and_no_event_or_page_has_them(capsys, language):
    invitation = Invitation("10.0.0.2:8642", "7391", "957315")
    table = Table({"box.language": language}, invitation=lambda: invitation)
    table.box.announcer.outputs.append(Terminal(as_json=True))
    while table.page.table.game != "menu":
        table.tap(LID)
    table.hold(LID)
    heard = []
    for _ in range(6):
        table.tap(LID)
        heard.append(table.said)
        table.tap(1)  # which has a code said again
    table.hold(LID)
    table.listen()

    texts = [event["text"] for event in says(capsys.readouterr().out)]
    for code in ("7 3 9 1", "9 5 7 3 1 5"):
        (reading,) = (said for said in heard if code in said)
        assert texts.count(reading.replace(code, "…")) == 2
        assert not any(code in text for text in texts)
    assert "Secret" not in repr(table.pages)
