"""How reflex looks and sounds as it stands."""

from collections.abc import Sequence

from firmware.base.clock import MILLISECOND
from firmware.base.words import Line
from firmware.model import scene as lights
from firmware.model.page import Story
from firmware.modes.framework.parts import Presenter
from firmware.modes.reflex.game import GAME
from firmware.modes.reflex.mode import Phase, Reflex
from game import reflex

COLOUR = GAME.colour


class ReflexPresenter(Presenter[Reflex, reflex.Move, reflex.Event]):
    def status(self) -> list[Line]:
        mode = self.mode
        left = len(mode.state.waits_ns) - len(mode.state.times_ns)
        return [mode.phrase("tries_left", n=left)] if left else [mode.result()]

    def undone(self, move: reflex.Move, events: Sequence[reflex.Event]) -> list[Line]:
        return [self.mode.phrase("undone"), self.prompt()]

    def prompt(self) -> Line:
        return self.mode.phrase("prompt_idle" if self.mode.phase is Phase.IDLE else "prompt")

    def scene(self) -> lights.Scene:
        mode = self.mode
        seat = mode.state.seat
        if mode.over:
            return lights.Scene(lights.Victory(mode.ended_ns))
        if mode.phase is Phase.GO:
            return lights.Scene(lights.Wash(lights.WHITE), {seat: lights.Steady(lights.WHITE)})
        done = len(mode.state.times_ns) / len(mode.state.waits_ns)
        lamps = {seat: lights.Blink(COLOUR)} if mode.phase is Phase.IDLE else {}
        return lights.Scene(lights.Gauge(COLOUR, done), lamps)

    def story(self) -> Story:
        times = tuple(time and time // MILLISECOND for time in self.mode.state.times_ns)
        return Story((), times, chart_title=self.mode.phrase("chart"))

    def ending(self) -> Line:
        return self.mode.result()
