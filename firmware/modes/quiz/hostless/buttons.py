"""Every seat picks a choice, and the lid repeats the question."""

from collections.abc import Hashable

from msgspec import structs

from firmware.base.words import Line
from firmware.model.edges import Press
from firmware.modes.quiz.base_buttons import QuizButtonsBase
from firmware.modes.quiz.hostless.mode import HostlessQuiz
from firmware.presses.gestures import Controls


class HostlessButtons(QuizButtonsBase[HostlessQuiz]):
    def answer(self, press: Press) -> None:
        self.mode.slap(press)

    def lid(self, usual: Controls) -> tuple[Controls, Hashable]:
        mode = self.mode

        def count(taps: int) -> None:
            if taps == 1 and mode.phase != "between":
                mode.go_on()
            elif usual.count:
                usual.count(taps)
                mode.resumed()

        return structs.replace(usual, press=lambda _: mode.lid_pressed(), count=count), None

    def edges_lost(self, since_ns: int) -> None:
        picks = self.mode.picks
        picks.incomplete |= picks.opened_ns is not None

    def advise_later(self, advice: Line) -> None:
        self.mode.advice = advice

    @property
    def racing(self) -> bool:
        return self.mode.is_reading
