"""A `say` event's length is the length of what the real mixer plays."""

import numpy as np
import pytest
from msgspec.structs import replace

from firmware.audio import svox
from firmware.audio.lengths import estimated_seconds, rendered_seconds
from firmware.audio.mixer import RATE
from firmware.base.clock import SECOND
from firmware.base.words import LINE_PAUSE, Fragment, Who, line
from firmware.core.box import Box
from firmware.model.inputs import TRACE_INPUTS
from firmware.model.sounds import ATTACK_SECONDS
from firmware.settings.values import build
from tests.needs import needs

NAME = "Bartholomew Alexander"


@pytest.fixture
def svox_present(request, monkeypatch):
    if request.param:
        needs(svox.installed(), "SVOX (libttspico-utils)")
    else:
        monkeypatch.setenv("PATH", "")
    rendered_seconds.cache_clear()
    yield request.param
    rendered_seconds.cache_clear()


def announced(*lines, language="en", sound=None):
    """The show with which a box says these lines, and its `say` event."""
    shows = []
    box = Box(
        build({"box.language": language}), TRACE_INPUTS, [shows.append], measure=rendered_seconds
    )
    box.stage.speech.hush()
    box.stage.cues.uncoached = True
    box.stage.say(*lines)
    if sound:
        box.stage.sound(sound)
    box.advance(0)
    (event,) = (event for event in shows[-1].events if event["event"] == "say")
    return shows[-1], event


@pytest.mark.parametrize(
    ("name", "language", "svox_present"),
    [("", "fr", False), (NAME, "en", True), (NAME, "en", False)],
    indirect=["svox_present"],
)
def test_a_say_event_lasts_as_long_as_what_is_heard(studio, name, language, svox_present):
    lines = line("lobby.joined", who=Who(6, name)), line("box.paused")
    show, event = announced(*lines, language=language)
    studio.roll()
    studio.speaker.show(replace(show, music=None))  # or the lullaby would count as speech
    loud = np.flatnonzero(np.abs(studio.cut()) > 0.002)
    assert name in event["text"]
    assert (loud[-1] - loud[0]) / RATE + LINE_PAUSE == pytest.approx(event["seconds"], abs=0.3)


def test_a_say_event_begins_after_the_effects_attack():
    _, plain = announced(line("box.paused"))
    _, heralded = announced(line("box.paused"), sound="victory")
    assert heralded["at_ns"] - plain["at_ns"] == ATTACK_SECONDS["victory"] * SECOND
    assert heralded["seconds"] == plain["seconds"]


@pytest.mark.parametrize("svox_present", [True], indirect=True)
def test_a_name_is_measured_as_svox_says_it_and_guessed_closely_without_waiting(svox_present):
    name = Fragment(NAME, ("Fox",))
    assert rendered_seconds(name) > rendered_seconds(Fragment("Fox")) + 0.5
    assert estimated_seconds(name) == pytest.approx(rendered_seconds(name), abs=0.5)
