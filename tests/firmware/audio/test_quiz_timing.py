"""A live box reads a question out, and the real mixer's tape says when each choice was heard."""

import time

import numpy as np
import pytest

from firmware.app.live import Live
from firmware.audio import svox
from firmware.audio.mixer import RATE
from firmware.base.clock import SECOND
from firmware.core.world import Store
from firmware.inputs.loop import Loop
from firmware.settings.values import build
from tests.needs import needs

YEARS = "Question,Answer,Wrong 1,Wrong 2\nWhich is nearest to 1777?,1789,1497,1967\n"
PAUSE = 1.0
LOUD = 0.002


def read_one_question(studio, questions):
    """For each choice: how long after the box's time it was heard, and the silence before it."""
    config = {"box.coaching": "never", "quiz.asked_by": "box", "quiz.choice_seconds": PAUSE}
    events, clock, tape = [], [], []

    def heartbeat():
        clock.append(time.monotonic_ns())
        tape.append(studio.tape.stat().st_size / 2 if studio.tape.exists() else 0)
        if any(event["event"] == "tally" for event in events) or clock[-1] > give_up_at:
            loop.stop()
        time.sleep(0.002)
        loop.wake()

    with Live(build(config | {"quiz.questions": questions}), studio.folder, virtual=True) as live:
        source = live.open_buttons(mock=True)
        box = live.build(Store(), as_json=False, seed=1)
        studio.speaker, loop = live.speaker, Loop(source, heartbeat)
        box.announcer.outputs.append(lambda show: events.extend(show.events))
        box.evening.start("quiz", [1, 2])
        give_up_at = time.monotonic_ns() + 60 * SECOND
        loop.run(box)

    loud = np.flatnonzero(np.abs(studio.heard()) > LOUD)
    loud_ns = np.interp(loud, *np.array([(size, clock[i]) for size, i in first_seen(tape)]).T)
    timings = []
    for event in (each for each in events if each["event"] == "choice"):
        onset = np.searchsorted(loud_ns, event["at_ns"] - 0.3 * SECOND)
        late = (loud_ns[onset] - event["at_ns"]) / SECOND
        timings.append((late, (loud[onset] - loud[onset - 1]) / RATE))
    return timings


def first_seen(sizes):
    return zip(*np.unique(sizes, return_index=True), strict=True)


@pytest.mark.slow
@pytest.mark.parametrize("bank", ["family", "a file, with a slow SVOX"])
def test_each_choice_is_heard_when_the_box_says_it_is(studio, monkeypatch, bank):
    if bank != "family":
        needs(svox.installed(), "SVOX (libttspico-utils)")
        say = svox.say
        monkeypatch.setattr(svox, "say", lambda *what: time.sleep(2.5) or say(*what))
        (file := studio.folder / "years.csv").write_text(YEARS)
        bank = str(file)
    timings = read_one_question(studio, bank)
    print("late by, and silence before:", np.round(timings, 3).tolist())
    assert len(timings) == 3
    # Far wider than the mixer's buffer, and far less than a rendering or a wrong guess of length.
    assert all(abs(late) < 0.25 for late, _ in timings)
    assert all(silence > PAUSE for _, silence in timings[1:])
