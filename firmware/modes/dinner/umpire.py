"""The race that nobody has heard of yet, from its first slap until a call settles it."""

from collections.abc import Callable
from dataclasses import replace

from firmware.buttons.edges import Press
from firmware.clock import ms, seconds
from firmware.modes.dinner.settings import DinnerSettings
from firmware.modes.races import answer
from firmware.timers import Timers
from game import Race
from game.seats import Seat

PHOTO_FINISH_NS = ms(20)  # before the last sleeper is named, in case they too have just pressed


class Umpire:
    def __init__(
        self,
        settings: DinnerSettings,
        timers: Timers,
        players: Callable[[], tuple[Seat, ...]],
        settle_red: Callable[[Race], None],
    ) -> None:
        self.race = Race()
        self._settings = settings
        self._timers = timers
        self._players = players
        self._settle_red = settle_red

    @property
    def red_called(self) -> bool:
        return "red" in self._timers

    def slap(self, press: Press) -> None:
        if press.button not in self.race.order:
            self.race = self.race.joined_by(answer(press))
            self.keep_open()
            self._watch_sleepers()

    def edges_lost(self, since_ns: int) -> None:
        if self.race.lost_ns is None:
            self.race = replace(self.race, lost_ns=since_ns)
        self.keep_open()

    def keep_open(self) -> None:
        if self.race != Race() and not self.red_called:
            self._timers.start("alarm", seconds(self._settings.false_alarm_seconds), self.take)

    def call_red(self) -> None:
        if not self.red_called:
            self._timers.cancel("alarm")
            self._timers.start("red", seconds(self._settings.red_seconds), self._close_red)
            self._watch_sleepers()

    def is_alone(self, seat: Seat) -> bool:
        return not self.red_called and set(self.race.order) <= {seat}

    def take(self) -> Race:
        """Ends the race, and hands it over."""
        race, self.race = self.race, Race()
        self._timers.cancel("alarm", "red", "photo finish")
        return race

    def _watch_sleepers(self) -> None:
        sleepers = set(self._players()) - set(self.race.order)
        if self.red_called and len(sleepers) <= 1 and "photo finish" not in self._timers:
            self._timers.start("photo finish", PHOTO_FINISH_NS, self._close_red)

    def _close_red(self) -> None:
        if (race := self.take()) != Race():
            self._settle_red(race)
