"""The reflex drill at the box. It needs one button."""

from collections.abc import Hashable
from enum import Enum
from functools import partial

from firmware.base.clock import MILLISECOND, seconds
from firmware.base.words import Line
from firmware.model.edges import Press
from firmware.modes.framework.mode import Mode
from firmware.modes.framework.races import duration
from firmware.modes.reflex.settings import ReflexSettings
from game import reflex

PATIENCE_NS = seconds(3)
REST_NS = seconds(2)  # to hear a time, and for a second press to mean nothing

Phase = Enum("Phase", "IDLE REST WAIT GO")  # each but the first lasts as long as its timer


class Reflex(Mode[ReflexSettings, reflex.State, reflex.Move, reflex.Event]):
    def _options(self) -> reflex.Options:
        return reflex.Options(self.settings.tries)

    def reset(self) -> None:
        self.timers.clear()
        self.ended_ns = self.stage.now

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def step(self) -> Hashable:
        return self.state, self.phase

    @property
    def phase(self) -> Phase:
        return next((phase for phase in Phase if phase in self.timers), Phase.IDLE)

    def wait(self) -> None:
        self.say("ready")
        self.timers.start(Phase.WAIT, self.state.waits_ns[len(self.state.times_ns)], self._signal)

    def _signal(self) -> None:
        self.stage.sound("open")
        self.timers.start(Phase.GO, PATIENCE_NS, partial(self.play, reflex.React(None)))

    def react(self, press: Press) -> None:
        signal = self.timers.get(Phase.GO)
        self.play(reflex.React(press.time_ns - signal.start_ns if signal else -1))

    def tell(self, event: reflex.Event) -> None:
        self.reset()
        match event:
            case reflex.Timed(time_ns, too_early):
                self.stage.emit("reaction", time_ns=time_ns, too_early=too_early)
                self.timers.start(Phase.REST, REST_NS, self.wait)
                if time_ns is None:
                    self.stage.refuse(self.phrase("too_early" if too_early else "too_late"))
                else:
                    self.stage.sound(f"note{self.state.seat}")
                    self.say("time", time=duration(time_ns))
            case reflex.Ended(best_ns):
                self.stage.sound("timeout" if best_ns is None else "victory")
                self.stage.say(self.result())

    def summary(self) -> dict[str, object]:
        """The score is the best time, in milliseconds."""
        seat, best = self.state.seat, self.state.best_ns
        scores = {seat: best // MILLISECOND} if best else {}
        return {"scores": scores, "winner": seat if self.over and best else None}

    def result(self) -> Line:
        best = self.state.best_ns
        return self.phrase("best", time=duration(best)) if best else self.phrase("no_time")
