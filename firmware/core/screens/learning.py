"""A game's lesson. Nothing of it is saved, so a box that restarts is back in its lobby."""

from collections.abc import Callable, Hashable
from functools import partial

from msgspec import structs

from firmware.base.clock import ms, seconds, soonest
from firmware.base.timers import Timers
from firmware.base.words import Line, line
from firmware.core.screens.playing import Playing
from firmware.core.screens.requests import StartGame
from firmware.core.screens.screen import Context, Screen
from firmware.model.edges import LID, Button
from firmware.model.guest_list import GuestId
from firmware.model.page import HOST, Hand, Table
from firmware.model.saves import Saved, Setup
from firmware.model.scene import Scene
from firmware.modes.framework.lesson import AnyLesson, PracticeStage, Until
from firmware.modes.framework.stage import Action
from firmware.presses.gestures import NOTHING, Controls

GLANCE_NS = ms(100)  # at speech that has not begun yet, or is running late
SPEAKER_PATIENCE_NS = seconds(5)
GESTURES = ("press", "slap", "tap", "count", "hold", "let_go", "near_miss")


class LessonTimers(Timers):
    """The lesson's own, and those of its practice game, which clears its timers as it likes."""

    def __init__(self, clock: Callable[[], int], practice: Callable[[], Timers]) -> None:
        super().__init__(clock)
        self._practice = practice
        self.after_each: Callable[[], None] = lambda: None

    @property
    def next_at(self) -> int | None:
        return soonest(super().next_at, self._practice().next_at)

    def fire_next(self) -> None:
        if self.next_at == self._practice().next_at:
            self._practice().fire_next()
        else:
            super().fire_next()
        self.after_each()


class Learning(Screen):
    def __init__(
        self,
        context: Context,
        kind: type[AnyLesson],
        setup: Setup,
        then: StartGame,
        speaking: Callable[[], bool],
    ) -> None:
        super().__init__(context)
        self._context = context._replace(stage=PracticeStage(self.stage))
        self.is_finished = False  # and not skipped
        self._then = then
        self._speaking = speaking
        self.lesson = kind(self.stage, setup, self._lay_out)
        self.timers = timers = LessonTimers(lambda: self.stage.now, lambda: self._practice.timers)
        timers.after_each = self._go_on
        self._script = self.lesson.script()
        self._wait = Until(lambda: True, 0)

    def _lay_out(self, setup: Setup) -> Playing:
        self._practice = Playing(self._context, Saved(key="", setup=setup), is_first=False)
        return self._practice

    def open(self) -> None:
        self.stage.sound("tick")
        self.stage.emit("lesson", game=self._then.game)
        if LID not in self.stage.faults:
            self.stage.say(line("lobby.lesson_begins"))
        self._go_on()

    def _go_on(self) -> None:
        """Runs the script up to the next thing that has not happened yet."""
        while self.is_showing and self._wait.happened():
            if (wait := next(self._script, None)) is None:
                self.is_finished = True
                self.ask(self._then)
            else:
                self._wait = wait
                self._await_quiet()

    def _await_quiet(self) -> None:
        speech, now = self.stage.speech, self.stage.now
        is_late = self._speaking() and now < speech.end_ns + SPEAKER_PATIENCE_NS
        if is_late or not speech.is_quiet(now):
            self.timers.start("wait", max(speech.end_ns - now, GLANCE_NS), self._await_quiet)
        else:
            patience = self._wait.patience * self.stage.settings.box.wait_scale
            self.timers.start("wait", seconds(patience), self._give_up)

    def _give_up(self) -> None:
        self._wait = Until(lambda: True, 0)

    def _and_go_on(self, do: Callable[..., object], *given: object) -> None:
        do(*given)
        self._go_on()

    def _skip(self) -> None:
        self.stage.speech.hush()
        self.ask(self._then)

    def controls(self, button: Button) -> Controls:
        if button == LID:
            return Controls(tap=self._skip, hold=self._skip, near_miss=self._skip, silent=True)
        if button not in self.lesson.seats:
            return NOTHING
        controls = self.lesson.controls(button)
        meanings = {name: getattr(controls, name) for name in GESTURES}
        return structs.replace(
            controls, **{name: partial(self._and_go_on, do) for name, do in meanings.items() if do}
        )

    def step(self, button: Button) -> Hashable:
        if button == LID or not self.lesson.is_playing:
            return None
        return self._practice, self._practice.step(button)

    def situation(self) -> Hashable:
        return self, self.lesson.is_playing and self._practice.situation()

    def actions(self, by: GuestId) -> dict[str, Action]:
        if by != HOST and by not in self.lesson.seats:
            return {}
        offers = {
            name: structs.replace(action, run=partial(self._and_go_on, action.run))
            for name, action in self.lesson.actions(by).items()
        }
        if by == HOST or self.stage.guests.at(by).phone:  # a shared screen needs only one
            offers["skip"] = Action(line("lobby.lesson_skip"), self._skip)
        return offers

    def hand(self, by: GuestId) -> Hand:
        if by != HOST and by not in self.lesson.seats:
            return Hand(seat=by, sitting_out=True, prompt=self.prompt())
        return structs.replace(self._practice.hand(by), prompt=self.prompt(), note=None)

    def prompt(self) -> Line:
        return self.lesson.prompt

    def coaches(self, prompt: Line) -> bool:
        return False

    def scene(self) -> Scene:
        return self.lesson.scene()

    def ambience(self) -> str | None:
        return self.lesson.ambience()

    def music(self) -> str | None:
        return self._practice.music() if self.lesson.is_playing else None

    def table(self) -> Table:
        return structs.replace(
            self._practice.table(),
            title=line(f"{self._then.game}.title_lesson"),
            prompt=self.prompt(),
            cards=self.lesson.cards(),
        )
