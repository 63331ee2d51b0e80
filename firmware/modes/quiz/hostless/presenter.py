"""Each choice has its colour and its count of bands, and those who were right turn green."""

from collections.abc import Sequence

from firmware.base.words import Line, line
from firmware.model import scene as lights
from firmware.modes.quiz.base_presenter import COLOUR, GLOW, QuizPresenterBase
from firmware.modes.quiz.hostless.mode import HostlessQuiz
from game import quiz
from game.seats import Seat

GREEN: lights.Colour = (40, 230, 60)
CHOICE_COLOURS = (lights.BLUE, lights.ORANGE, lights.VIOLET)  # none that looks right or wrong


class HostlessPresenter(QuizPresenterBase[HostlessQuiz]):
    def prompt(self) -> Line:
        phase = self.mode.phase
        if phase in ("deserted", "undone"):
            return line(f"hostless.prompt_{phase}")
        return line("hostless.quickest" if self.mode.is_a_race else "hostless.prompt")

    def undone(self, move: quiz.Move, events: Sequence[quiz.Event]) -> list[Line]:
        if isinstance(move, quiz.Tally | quiz.Skip):
            return [line("hostless.undone"), *self.status(), self.prompt()]
        return super().undone(move, events)

    def upcoming(self) -> tuple[Line, ...]:
        return () if self.mode.over else self.mode.asked.lines()

    def scene(self) -> lights.Scene:
        mode = self.mode
        if mode.over:
            return self.final_scene()
        if not mode.is_reading:
            strip = self.verdict_picture(*mode.judged) if mode.judged else self.scores_picture()
            return lights.Scene(strip, self.side_lamps() | self._cheering_lamps())
        if mode.choice is None:
            return lights.Scene(lights.Wash(COLOUR), self.side_lamps() | self._picked_lamps())
        colour = CHOICE_COLOURS[mode.choice % len(CHOICE_COLOURS)]
        lamps = dict.fromkeys(mode.answerers, lights.Steady(colour, GLOW))
        return lights.Scene(lights.Wash(colour, mode.choice + 1), lamps | self._picked_lamps())

    def _picked_lamps(self) -> dict[Seat, lights.Lamp]:
        picked = [seat for seat in self.mode.state.players if self.mode.picks.has_slapped(seat)]
        return dict.fromkeys(picked, lights.Steady(lights.WHITE))

    def _cheering_lamps(self) -> dict[Seat, lights.Lamp]:
        return dict.fromkeys(self.mode.were_right, lights.Blink(GREEN))
