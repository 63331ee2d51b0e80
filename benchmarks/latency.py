"""From a press to its lamp's frame and the mixer's call, in real time and with saving on.

A buzz is timed from its last bounce. A dinner's verdict is timed from the end of the wait for
the master's next tap, and includes its save. Times are in ms, as median / p99.
"""

import io
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from queue import Queue
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click

from benchmarks.pages import open_pages
from benchmarks.pi import stand_in_for_devices, write_config
from benchmarks.races import print_table
from benchmarks.slow_disk import slow_syncs
from firmware.app.live import Live
from firmware.audio.mixer import Mixer
from firmware.base.clock import MILLISECOND, SECOND
from firmware.lights.strip import Strip
from firmware.model.frame import Frame
from firmware.model.page import HOST, Act
from firmware.model.show import Show
from firmware.presses.bounce import bouncy
from firmware.settings.config_file import load_settings
from firmware.settings.values import changed
from firmware.storage.preferences import Preferences
from firmware.storage.writer import Writer
from firmware.web.server import Web
from game.seats import SEATS, Seat

CROWDS = {1: {"reading": 1}, 30: {"busy": 20, "stalled": 10}}
HURRIED = {  # these shorten only the waits between one measure and the next
    "gestures.count_seconds": 0.1,
    "gestures.slap_seconds": 0,
    "dinner.straggler_seconds": 0,
    "dinner.fidget_slaps": 0,
}
PATIENCE_SECONDS = 10
SLOW_SYNC_MS = 50
HEADING = ("Feedback", "Sync delay", "Pages", "Times", "Mid-save", "Lamp", "Sound")


class Moments:
    """When things happened, by name, on whichever thread."""

    def __init__(self) -> None:
        self._queue: Queue[tuple[str, int]] = Queue()
        self._seen: dict[str, int] = {}

    def note(self, name: str, at_ns: int | None = None) -> None:
        self._queue.put((name, at_ns or time.monotonic_ns()))

    def wait_for(self, name: str) -> int:
        """Its latest time, which is then spent."""
        while name not in self._seen or not self._queue.empty():
            seen, at_ns = self._queue.get(timeout=PATIENCE_SECONDS)
            self._seen[seen] = at_ns
        return self._seen.pop(name)


@dataclass(frozen=True)
class Delay:
    lamp_ns: int
    sound_ns: int
    during_a_save: bool


class Players:
    """They play a running box from another thread, and watch its strip, mixer and events."""

    def __init__(self, live: Live, saving: Callable[[], bool]) -> None:
        self._live, self._saving = live, saving
        self._moments = moments = Moments()
        self._rng = Random(1)
        lit: set[Seat] = set()
        write, play = Strip.write, Mixer.play

        def timed_write(strip: Strip, frame: Frame, brightness: float) -> None:
            nonlocal lit
            write(strip, frame, brightness)
            for seat in frame.lamps.keys() - lit:
                moments.note(f"lamp {seat}")
            lit = set(frame.lamps)

        def timed_play(mixer: Mixer, effect: str) -> float:
            length = play(mixer, effect)
            moments.note(f"sound {effect}")
            return length

        def note_events(show: Show) -> None:
            for event in show.events:
                at_ns = event.get("at_ns")
                moments.note(str(event["event"]), at_ns if isinstance(at_ns, int) else None)

        live.enter_context(patch.object(Strip, "write", timed_write))
        live.enter_context(patch.object(Mixer, "play", timed_play))
        live.box.announcer.outputs.append(note_events)

    def buzzes(self) -> Iterator[Delay]:
        """Every answer is wrong, and the next seat buzzes hard on the judgement's heels."""
        while True:
            self._as_host("open")
            self._moments.wait_for("open")
            for seat in SEATS:
                time.sleep(self._rng.uniform(0.005, 0.1))
                delay = self._feedback(seat, f"note{seat}", self._press(seat))
                self._release(seat)
                if seat != SEATS[0]:
                    self._moments.wait_for("answer")
                self._as_host("wrong")
                yield delay
            self._moments.wait_for("answer")

    def verdicts(self) -> Iterator[Delay]:
        """Seat 2 answers, the master calls the first card, and the host takes it back."""
        while True:
            for seat in (2, 1):
                self._press(seat)
                time.sleep(0.03)
                self._release(seat)
            yield self._feedback(2, "blue", self._moments.wait_for("verdict"))
            self._as_host("undo")
            self._moments.wait_for("undo")
            time.sleep(0.03)

    def _feedback(self, seat: Seat, sound: str, since_ns: int) -> Delay:
        during_a_save = self._saving()
        lit_ns = self._moments.wait_for(f"lamp {seat}")
        sounded_ns = self._moments.wait_for(f"sound {sound}")
        assert min(lit_ns, sounded_ns) > since_ns, "the feedback was for something else"
        return Delay(lit_ns - since_ns, sounded_ns - since_ns, during_a_save)

    def _press(self, seat: Seat) -> int:
        """Returns the time of the last bounce. All go in at once, so a stall cannot split them."""
        assert self._live.pins
        edges = bouncy(seat, True, time.monotonic_ns(), self._rng)
        for edge in edges:
            self._live.pins.set(seat, edge.closed, edge.time_ns)
        time.sleep(max(0, edges[-1].time_ns - time.monotonic_ns()) / SECOND)
        return edges[-1].time_ns

    def _release(self, seat: Seat) -> None:
        assert self._live.pins
        self._live.pins.set(seat, False, time.monotonic_ns())

    def _as_host(self, action: str) -> None:
        self._live._order(Act(HOST, action))


def measure(game: str, sync_ms: int, pages: int, times: int) -> list[Delay]:
    delays: list[Delay] = []

    def on_serving(web: Web) -> None:
        try:
            with open_pages(web.url, **CROWDS[pages]):
                time.sleep(1)
                plays = players.buzzes() if game == "quiz" else players.verdicts()
                delays.extend(islice(plays, times))
        finally:
            live.stop()

    with TemporaryDirectory() as scratch, slow_syncs(sync_ms), redirect_stdout(io.StringIO()):
        state_dir = Path(scratch)
        settings = changed(load_settings(write_config(state_dir)), HURRIED)
        with Live(settings, state_dir, virtual=False) as live:
            preferences = Preferences(state_dir, settings)
            writer = Writer(state_dir, preferences, live.trouble, in_background=True)
            live.callback(writer.close)
            live.open_buttons(mock=True)
            box = live.build(store := writer.store(), as_json=False, seed=1)
            players = Players(live, store.saving)
            box.evening.start(game, SEATS)
            live.run(port=0, on_serving=on_serving, heartbeat=lambda: None, core=box)
    if len(delays) < times or "disk" in box.announcer.warnings:
        raise click.ClickException(f"the {game} was not played and saved to the end")
    return delays


def spread(delays_ns: list[int]) -> str:
    cuts = quantiles(delays_ns, n=100, method="inclusive")
    return f"{cuts[49] / MILLISECOND:.1f} / {cuts[98] / MILLISECOND:.1f}"


def row(game: str, sync_ms: int, pages: int, times: int) -> list[object]:
    delays = measure(game, sync_ms, pages, times)
    is_quiz = game == "quiz"
    return [
        "Buzz" if is_quiz else "Verdict",
        sync_ms,
        pages,
        times,
        sum(delay.during_a_save for delay in delays) if is_quiz else "",
        spread([delay.lamp_ns for delay in delays]),
        spread([delay.sound_ns for delay in delays]),
    ]


@click.command(help=__doc__)
@click.option("--presses", type=click.IntRange(10), default=300, help="Buzzes for each row.")
@click.option("--verdicts", type=click.IntRange(10), default=50, help="For each row.")
def main(presses: int, verdicts: int) -> None:
    stand_in_for_devices()
    cases = [
        ("quiz", 0, 1, presses),
        ("quiz", SLOW_SYNC_MS, 1, presses),
        ("quiz", SLOW_SYNC_MS, 30, presses),
        ("dinner", 0, 1, verdicts),
        ("dinner", SLOW_SYNC_MS, 1, verdicts),
    ]
    print_table(HEADING, (row(*case) for case in cases))


if __name__ == "__main__":
    main()
