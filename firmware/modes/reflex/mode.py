"""The reflex drill at the box. It needs one button."""

from collections.abc import Hashable
from enum import Enum

from firmware.base.clock import MILLISECOND, ms, seconds
from firmware.base.words import Line
from firmware.model.edges import Press, moment_of
from firmware.modes.framework.mode import Mode
from firmware.modes.framework.races import duration
from firmware.modes.framework.wordings import Wordings
from firmware.modes.reflex.settings import ReflexSettings
from game import reflex

PATIENCE_NS = seconds(3)
REST_NS = seconds(2)  # to hear a time, and for a second press to mean nothing
ROUGHEST_NS = ms(50)  # a press that is known less exactly than this has no time worth telling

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
        tried = len(self.state.times_ns)
        self.stage.say(Wordings(self.setup.seed).at(tried, "reflex.ready"))
        wait_ns = self.state.waits_ns[tried]
        self._began_ns = self.stage.now
        self.timers.start(Phase.WAIT, wait_ns, self._signal)

    def _signal(self) -> None:
        self.stage.sound("open")
        self.timers.start(Phase.GO, PATIENCE_NS, self._time_up)

    def react(self, press: Press) -> None:
        signal, wait = self.timers.get(Phase.GO), self.timers.get(Phase.WAIT)
        deadlines = (signal.start_ns, signal.end_ns) if signal else (wait.end_ns,) if wait else ()
        is_across = any(moment_of(press) < each <= press.time_ns for each in deadlines)
        if is_across or press.early_ns > ROUGHEST_NS or self.unvouched(self._began_ns):
            self._call_off()
        else:
            self.play(reflex.React(press.time_ns - signal.start_ns if signal else -1))

    def _time_up(self) -> None:
        if self.unvouched(self._began_ns) or self.state.seat in self.stage.faults:
            self._call_off()
        else:
            self.play(reflex.React(None))

    def _call_off(self) -> None:
        """The try is not used up."""
        self.reset()
        self.stage.sound("doubt")
        self.stage.emit("doubt", seats=(self.state.seat,))
        self.say("called_off")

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
