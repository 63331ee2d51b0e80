"""What a seat's button means in either kind of quiz."""

from abc import abstractmethod

from firmware.model.edges import Press
from firmware.modes.framework.parts import Buttons
from firmware.modes.quiz.base_presenter import QuizT
from firmware.presses.gestures import NOTHING, Controls
from game import quiz
from game.seats import Seat


class QuizButtonsBase(Buttons[QuizT]):
    @abstractmethod
    def answer(self, press: Press) -> None: ...

    def controls(self, seat: Seat) -> Controls:
        mode = self.mode
        if mode.over:
            return NOTHING
        if seat in mode.away:
            return Controls(slap=lambda _: mode.play(quiz.Return(seat)))
        return Controls(press=self.answer)

    def seating_move(self, seat: Seat) -> quiz.Move:
        if seat not in self.mode.state.seats:
            return quiz.Join(seat)
        return quiz.Return(seat) if seat in self.mode.away else quiz.Leave(seat)
