"""Does all of the box's writing, in order and off its loop. A failing disk never stops play."""

import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec import structs

from firmware.screens.evening import Evening, House
from firmware.show import Trouble
from firmware.state.journal import Journal, Unreadable
from firmware.state.preferences import Preferences
from firmware.state.saves import Saved
from firmware.state.tapes import GAMES_KEPT, Tapes
from firmware.words import line
from game import IllegalMove

log = logging.getLogger(__name__)


class Scribe:
    """Calls `trouble` after every save, which is also how the loop learns that it is done."""

    def __init__(
        self, state_dir: Path, preferences: Preferences, trouble: Trouble, *, in_background: bool
    ) -> None:
        self._journal = Journal(state_dir)
        self._tapes = Tapes(state_dir)
        self._preferences = preferences
        self._trouble = trouble
        self._thread = ThreadPoolExecutor(1, "scribe") if in_background else None
        self._asked = self._answered = 0
        self._backlog: dict[str, Saved] = {}  # what the disk has refused so far, by game
        self._broken_tape: str | None = None
        self._pruned_for: str | None = None
        self._warned = False

    def house(self) -> House:
        return House(
            save=self._save,
            saving=lambda: self._asked != self._answered,
            tape=lambda key, text: self._do(partial(self._append, key, text)),
            remember=lambda key, value: self._do(partial(self._remember, key, value)),
        )

    def restore(self, evening: Evening, *, resume: bool = True) -> None:
        """Lays the interrupted game back on the table, if there is one."""
        try:
            saved = self._journal.on_table()
            evening.house.played |= self._journal.finished_games()
            if saved and resume:
                evening.resume(structs.replace(saved, taped_until_ns=self._mend(saved.key)))
        except (Unreadable, IllegalMove, msgspec.ValidationError) as error:
            fate = "It cannot be renamed"
            with suppress(OSError):
                fate = f"It is kept as {self._journal.set_aside().name}"
            log.warning("Cannot read %s (%s). %s.", self._journal.path, error, fate)
            evening.stage.say(line("box.save_unreadable"))

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown()
        self._journal.close()

    def _do(self, chore: Callable[[], None]) -> None:
        if self._thread:
            self._thread.submit(chore)
        else:
            chore()

    def _save(self, saved: Saved) -> None:
        self._asked += 1
        self._do(partial(self._write, saved))

    def _write(self, saved: Saved) -> None:
        self._backlog[saved.key] = saved
        try:
            for key, game in list(self._backlog.items()):
                self._journal.write(game)
                del self._backlog[key]
        except (OSError, sqlite3.Error) as error:
            self._warn(error)
        finally:
            self._answered += 1
            self._trouble("disk", bool(self._backlog))

    def _append(self, key: str, text: str) -> None:
        # After a failure a recording just ends. With a hole in it, it would tell another story.
        if key == self._broken_tape:
            return
        try:
            self._tapes.append(key, text)
            if key != self._pruned_for:
                self._pruned_for = key
                self._tapes.keep_only({key, *self._journal.latest_keys(GAMES_KEPT)})
        except (OSError, Unreadable) as error:
            self._broken_tape = key
            self._warn(error)

    def _mend(self, key: str) -> int:
        try:
            return self._tapes.mend(key)
        except OSError:
            self._broken_tape = key
            return 0

    def _remember(self, key: str, value: object) -> None:
        try:
            self._preferences.save(key, value)
        except OSError as error:
            self._warn(error)

    def _warn(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            log.warning("playing on without saving: %s: %s", self._journal.path.parent, error)
