"""A real box, with its loop and its writer's thread, that plays flat out until it is killed."""

import time
from contextlib import closing
from itertools import cycle, islice
from random import Random
from zlib import crc32

from firmware.audio.lengths import estimated_seconds
from firmware.base.clock import seconds
from firmware.core import box as box_module
from firmware.core.box import Box
from firmware.core.power_on import take_up_evening
from firmware.inputs.loop import Loop
from firmware.inputs.mock import MockButtons
from firmware.model.inputs import Inputs
from firmware.model.scene import DARK
from firmware.model.show import Show
from firmware.settings.values import build
from firmware.storage.journal import Journal
from firmware.storage.lock import claim
from firmware.storage.preferences import Preferences
from firmware.storage.writer import Writer
from tests.endurance.mashing import TABLES, whim

SETTINGS = build({"buttons.confirm_ms": 1, "buttons.release_ms": 1, "dinner.straggler_seconds": 0})


def position(box):
    """Tells one game, with its whole history, from any other."""
    if not (playing := box.evening.playing):
        return "lobby"
    history = playing.mode.history
    return crc32(repr((playing.mode.setup.seed, history.done, history.undone)).encode())


def only_acknowledges_a_buzz(show, last):
    """Lamps and a buzzer's sound, with no word, no event and no change of picture."""
    buzzes = all(sound.startswith(("note", "doubt", "refusal")) for sound in show.sounds)
    unchanged = (show.scene.strip, show.ambience) == (last.scene.strip, last.ambience)
    return buzzes and unchanged and not (show.speech or show.events)


def tables_in_turn(state_dir):
    """Goes on from earlier lives. So few games are started that luck could leave one out."""
    with closing(Journal(state_dir)) as journal:
        return islice(cycle(TABLES.values()), journal.last_number() or 0, None)


def play(state_dir, seed, report):
    """Reports each position that it comes back to, reaches, and announces."""
    box_module.DISK_PATIENCE_NS = seconds(60)  # a busy test machine is not a failed disk
    rng, pins = Random(seed), MockButtons(SETTINGS.buttons)
    last = Show(at_ns=0, scene=DARK)

    def fidget():
        if store.saving() and rng.random() < 0.7:  # or the box would never get a word in
            return
        if not box.evening.playing or rng.random() < 0.01:
            box.evening.start(*next(tables))
            box.refresh()
        if rng.random() < 0.5:
            pins.set(rng.randint(1, 5), rng.random() < 0.5, time.monotonic_ns())
        box.order(whim(box, rng))

    def save(saved):
        report.send(("reached", position(box) if saved.on_table else "lobby"))
        really_save(saved)

    def announce(show):
        nonlocal last
        if not only_acknowledges_a_buzz(show, last):
            report.send(("announced", position(box)))
        last = show

    with claim(state_dir):
        loop = Loop(pins, heartbeat=fidget)
        preferences = Preferences(state_dir, SETTINGS)
        writer = Writer(state_dir, preferences, lambda *_: loop.post(list), in_background=True)
        store = writer.store()
        box = Box(
            SETTINGS,
            Inputs.of(pins),
            [announce],
            store,
            time.monotonic_ns(),
            seed,
            measure=estimated_seconds,
        )
        take_up_evening(box, writer.recall(), writer.give_up_game)
        report.send(("came back to", position(box)))
        tables = tables_in_turn(state_dir)
        really_save, store.save = store.save, save
        loop.run(box)
