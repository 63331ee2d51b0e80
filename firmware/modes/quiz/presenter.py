"""How a hosted quiz looks and sounds as it stands."""

from collections.abc import Sequence

from firmware.base.words import Line
from firmware.model import scene as lights
from firmware.modes.framework import races
from firmware.modes.quiz.base_presenter import COLOUR, QuizPresenterBase
from firmware.modes.quiz.mode import Quiz, Wait
from firmware.modes.quiz.pictures import OpenBuzzers
from game import quiz


class QuizPresenter(QuizPresenterBase[Quiz]):
    def status(self) -> list[Line]:
        mode = self.mode
        status = super().status() + mode.reader.question_lines()
        if mode.answering and not mode.over:
            status.append(mode.phrase("answering", who=self.stage.who(mode.answering)))
        return status

    def undone(self, move: quiz.Move, events: Sequence[quiz.Event]) -> list[Line]:
        again = self.mode.reader.question_lines() if isinstance(move, quiz.Skip) else []
        return super().undone(move, events) + again

    def prompt(self) -> Line:
        mode = self.mode
        if mode.picker:
            return mode.phrase("prompt_tie", who=self.stage.who(mode.picker.chosen))
        if mode.answering:
            return mode.phrase("prompt_answer")
        if mode.is_open or mode.opens_itself:
            return mode.phrase("prompt_others" if mode.state.missed else "prompt_open")
        is_read = mode.reader.is_on and mode.index_of(mode.state.question) is not None
        return mode.phrase("prompt_signal" if is_read else "prompt_closed")

    def scene(self) -> lights.Scene:
        mode = self.mode
        if mode.over:
            return self.final_scene()
        state, lamps = mode.state, self.side_lamps()
        strip: lights.Picture = self.scores_picture()
        if sand := mode.timers.get(Wait.SAND):
            strip = lights.Sand(sand.start_ns, sand.end_ns)
        elif unused := mode.timers.get(Wait.UNUSED):
            strip = OpenBuzzers(COLOUR, lights.Sand(unused.start_ns, unused.end_ns))
        elif mode.opened_ns is not None and not mode.in_line:
            strip = lights.Wash(COLOUR)
        elif mode.opened_ns is None and mode.judged:
            strip = self.verdict_picture(*mode.judged)
        for seat in state.seats:
            if (Wait.LOCKED, seat) in mode.timers:
                lamps[seat] = lights.Blink(lights.RED)
        if mode.answering:
            lamps |= races.order_lamps(mode.race.among(state.players).order)
            lamps[mode.answering] = lights.Steady(lights.GOLD)
        return lights.Scene(strip, lamps | (mode.picker.lamps() if mode.picker else {}))

    def ambience(self) -> str | None:
        return "sand" if Wait.SAND in self.mode.timers else None
