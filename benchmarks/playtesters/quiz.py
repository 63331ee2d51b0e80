"""Unruly quizzes, in which each buzz and each pick is scored against what was meant."""

from collections.abc import Mapping, Sequence
from typing import Any

from benchmarks.playtesters.habits import UnrulyHabits
from benchmarks.playtesters.unruly import Ruling, Unruly
from firmware.model.edges import LID
from firmware.model.show import Show
from firmware.modes.framework.hands import Script
from firmware.modes.framework.playtesters.senses import Heard, Senses
from firmware.modes.quiz.hostless.playtesters import HostlessParty
from firmware.modes.quiz.playtesters import QuizParty
from game.seats import Seat


class UnrulyQuiz(Unruly, QuizParty):
    def between_turns(self) -> Script[None]:
        yield from self.welcome_a_late_guest()
        if len(self.seats) > 2 and self.slip("vanished guest"):
            seat = self.rng.choice([seat for seat in self.seats if seat != self.child])
            self.seats.remove(seat)
            yield from self.tell_of(seat)
        yield from self.play_with_an_empty_seat()

    def _give_the_floor(self, first: Seat) -> Script[None]:
        if self.child and self.senses.gold == self.child:  # who buzzed too
            return
        ruling = Ruling("buzz", self.now, first, asked=bool(self.senses.candidates))
        yield from super()._give_the_floor(first)
        ruling.given = ruling.final = self.senses.gold
        self.rulings.append(ruling)


class TallyingSenses(Senses):
    """The tallies are kept to check the box by. No playtester acts on them."""

    def __init__(self) -> None:
        super().__init__()
        self.tallies: list[Mapping[str, Any]] = []

    def __call__(self, show: Show) -> None:
        super().__call__(show)
        self.tallies += (each for each in show.events if each["event"] == "tally")


class UnrulyHostless(Unruly, HostlessParty):
    """In its rulings, `truth` and `given` are choices, from 1, rather than seats."""

    senses: TallyingSenses

    def __init__(self, seats: Sequence[Seat], habits: UnrulyHabits, seed: int) -> None:
        super().__init__(seats, habits, seed)
        self.senses = TallyingSenses()
        self._meant: dict[Seat, Ruling] = {}
        self._choices_heard = 0
        self._odd_guest = seats[0]  # who is never the child

    def _time_to_answer(self, seat: Seat) -> float:
        own = self.habits.one_guest_answers if seat == self._odd_guest else None
        return self.draw(own or self.habits.answer)

    def _hear_question(self, speech: Heard) -> None:
        self._choices_heard = 0
        super()._hear_question(speech)

    def _hear_choice(self, speech: Heard) -> None:
        self._choices_heard += 1
        super()._hear_choice(speech)

    def _pick(self, seat: Seat, after: float) -> None:
        first_slip = len(self.slips)
        super()._pick(seat, after)
        slips = set(self.slips[first_slip:])
        self._meant[seat] = Ruling("pick", self.now, self._choices_heard, slips)

    def _hear_answer(self) -> None:
        super()._hear_answer()
        picks = self.senses.tallies[-1]["picks"]
        for seat, ruling in self._meant.items():
            ruling.given = ruling.final = picks.get(seat)
            self.rulings.append(ruling)
        self._meant = {}

    def between_turns(self) -> Script[None]:
        yield from self.welcome_a_late_guest()
        if len(self.alert) > 2 and self.slip("vanished guest"):
            self.seats.remove(self.rng.choice(self.alert))  # without a word
        if self.slip("lid"):
            yield from self.listen()
            yield from self.tap(LID)
