"""Does all of the box's writing, in order and off its loop. A failing disk never stops play."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec import structs

from firmware.base.files import times_set_aside
from firmware.core.world import Store
from firmware.model.guest_list import GuestList
from firmware.model.saves import Recalled, Saved
from firmware.model.show import Trouble
from firmware.model.wear import Switches
from firmware.settings.values import dotted
from firmware.storage.guest_list import read_guests, write_guests
from firmware.storage.journal import Journal, Unreadable
from firmware.storage.preferences import Preferences
from firmware.storage.recordings import GAMES_KEPT, Recordings
from firmware.storage.rescue import find_damage, rescue
from firmware.storage.switches import recall_switches, write_switches
from firmware.storage.used import read_used, write_used

log = logging.getLogger(__name__)


class Writer:
    """Calls `trouble` after every save, which is also how the loop learns that it is done."""

    def __init__(
        self, state_dir: Path, preferences: Preferences, trouble: Trouble, *, in_background: bool
    ) -> None:
        self._state_dir = state_dir
        self._journal = Journal(state_dir)
        self._recordings = Recordings(state_dir)
        self._preferences = preferences
        self._trouble = trouble
        self._thread = ThreadPoolExecutor(1, "writer") if in_background else None
        self._asked = self._answered = 0
        self._backlog: dict[str, Saved] = {}  # what the disk has refused so far, by game
        self._latest_key: str | None = None
        self._uncopied: list[int] | None = None
        self._may_prune = True  # not while a recording may be all that is left of its game
        self._warned = False
        self._crashes: set[type[BaseException]] = set()  # the kinds of error that nothing expects

    def store(self) -> Store:
        return Store(
            save=self._ask_to_save,
            saving=lambda: self._asked != self._answered,
            record=partial(self._do, self._recordings.append),
            keep_guests=partial(self._do, write_guests, self._state_dir),
            keep_switches=partial(self._do, write_switches, self._state_dir),
            keep_used=partial(self._do, write_used, self._state_dir),
            keep_setting=partial(self._do, self._preferences.save),
            configured=lambda: dotted(self._preferences.configured),
        )

    def recall(self, *, resume: bool = True) -> Recalled:
        """All that was kept. Without `resume`, the last evening's guests and game are left out."""
        losses = ["preferences_lost"] if self._preferences.lost else []
        switches: Switches = {}
        with suppress(OSError):  # it is soon learnt again
            switches = recall_switches(self._state_dir)
        earlier = times_set_aside(self._state_dir / "guests.json")
        guests = read_guests(self._state_dir) if resume else GuestList()
        if times_set_aside(self._state_dir / "guests.json") > earlier:
            losses.append("guests_lost")
        with self._minding_the_disk():
            if damage := find_damage(self._state_dir):
                losses.append(self._rescue(damage))
        saved = None
        try:
            if resume and (saved := self._journal.last_game()):
                saved = structs.replace(saved, recorded_until_ns=self._mend(saved.key))
        except Unreadable as error:
            losses += self.give_up_game(str(error))
        return Recalled(
            guests=guests,
            switches=switches,
            used=read_used(self._state_dir),
            finished=tuple(self._journal.finished_games()),
            last_game=saved,
            losses=tuple(losses),
        )

    def give_up_game(self, cause: str) -> list[str]:
        """Sets the last game aside, and returns what was lost."""
        with self._minding_the_disk():
            return [self._rescue(cause, without=self._journal.last_number())]
        return []

    def _rescue(self, cause: str, without: int | None = None) -> str:
        self._journal.close()
        return f"save_{rescue(self._state_dir, cause, without=without)}"

    @contextmanager
    def _minding_the_disk(self) -> Iterator[None]:
        try:
            yield
        except (OSError, Unreadable) as error:  # what is there may be good, so it stays
            self._may_prune = False
            self._warn(error)
            self._trouble("disk", True)

    def close(self) -> None:
        self._do(self._catch_up)  # one last chance for a disk that was full
        self._do(self._journal.copy)
        if self._thread:
            self._thread.shutdown()
        self._journal.close()

    def _do(self, chore: Callable[..., None], *details: object) -> None:
        if self._thread:
            self._thread.submit(self._attempt, chore, *details).add_done_callback(self._report)
        else:
            self._attempt(chore, *details)

    def _attempt(self, chore: Callable[..., None], *details: object) -> None:
        try:
            chore(*details)
        except (OSError, Unreadable) as error:
            self._warn(error)

    def _report(self, chore: Future[None]) -> None:
        """Nobody knows what such an error has lost, so the disk stays reported as failing."""
        if error := chore.exception():
            if type(error) not in self._crashes:
                log.error("cannot save in %s", self._journal.path.parent, exc_info=error)
            self._crashes.add(type(error))
            self._trouble("disk", True)

    def _ask_to_save(self, saved: Saved) -> None:
        self._asked += 1
        self._do(self._save, saved)

    def _save(self, saved: Saved) -> None:
        self._backlog[saved.key] = saved
        try:
            self._catch_up()
        finally:
            self._answered += 1
            self._trouble("disk", bool(self._backlog or self._crashes))
        # The rest can wait until the move has been announced.
        self._recordings.sync(saved.key)
        if self._asked == self._answered:  # or else a newer move is waiting
            self._journal.copy()
        if saved.over or not saved.on_table:
            self._journal.checkpoint()
        if saved.key != self._latest_key and self._may_prune:
            self._latest_key = saved.key
            self._recordings.keep_only(self._journal.latest_keys(GAMES_KEPT))
        if self._uncopied is None:
            self._uncopied = self._journal.uncopied()
            self._copy_old_games()

    def _copy_old_games(self) -> None:
        """One game a turn, so that no move waits for more than one."""
        while self._uncopied:
            self._journal.copy_old_game(self._uncopied.pop())
            if self._thread:
                with suppress(RuntimeError):  # the box is closing, and its next start goes on
                    self._do(self._copy_old_games)
                return

    def _catch_up(self) -> None:
        for key, saved in list(self._backlog.items()):
            try:
                self._journal.write(saved)
            except OSError:
                self._journal.close()  # what was opened read-only would stay so
                raise
            del self._backlog[key]

    def _mend(self, key: str) -> int:
        with suppress(OSError):
            return self._recordings.mend(key)
        return 0

    def _warn(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            log.warning("playing on without saving in %s: %s", self._journal.path.parent, error)
