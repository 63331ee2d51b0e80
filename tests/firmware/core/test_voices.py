"""Who speaks, as `say` events tell it."""

import pytest

from firmware.base import words
from firmware.base.clock import SECOND
from firmware.base.words import LINE_PAUSE, line
from firmware.core.box import Box
from firmware.model.inputs import TRACE_INPUTS
from firmware.settings.values import build

PHRASES = """
[say]
hush.en = "Hush"
yawn.voice = "dragon"
yawn.en = "Yawn"
"""


def test_each_stretch_of_one_voice_is_an_event_that_begins_as_the_last_ends(tmp_path, monkeypatch):
    (tmp_path / "bedtime.toml").write_text(PHRASES)
    monkeypatch.setitem(words._phrase_files(), "bedtime", [tmp_path / "bedtime.toml"])
    shows = []
    box = Box(build({}), TRACE_INPUTS, [shows.append], measure=lambda fragment: 1 - LINE_PAUSE)
    box.stage.speech.hush()
    box.stage.cues.uncoached = True
    box.stage.say(*(line(f"bedtime.{key}") for key in ("hush", "yawn", "yawn", "hush")))
    box.advance(0)
    says = [event for event in shows[-1].events if event["event"] == "say"]
    assert [(say["voice"], say["text"], say["seconds"]) for say in says] == [
        ("narrator", "Hush", 1),
        ("dragon", "Yawn Yawn", 2),
        ("narrator", "Hush", 1),
    ]
    starts = [(say["at_ns"] - says[0]["at_ns"]) / SECOND for say in says]
    assert starts == pytest.approx([0, 1, 3])
