"""Playtesters at a quiz, with a host who has the lid button."""

from firmware.model import scene as lights
from firmware.model.edges import LID
from firmware.modes.framework.hands import Script
from firmware.modes.framework.playtesters.party import ANSWER_SECONDS, Party
from firmware.modes.quiz.pictures import OpenBuzzers
from game.seats import SEATS, Seat

KNOWS = 0.6
IS_RIGHT = 0.7
BUZZ = (0.15, 3)  # from the host's press: the quickest watch the hand, not the box
TOO_EARLY = (1.5, 2.5)  # before it
FORGETS_TO_SKIP = 0.3
HOSTS_PATIENCE = 30


class QuizParty(Party):
    def play(self) -> Script[None]:
        yield from self.think()
        while not self.senses.ended:
            yield from self.resume()
            yield from self.between_turns()
            if not self._open and not self._buzzed:
                yield from self._ask()
            yield from self._judge()
            yield from self.think()

    @property
    def _open(self) -> bool:
        strip = self.senses.scene.strip
        return isinstance(strip, OpenBuzzers) or strip == lights.Wash(lights.CYAN)

    @property
    def _buzzed(self) -> bool:
        return bool(self.senses.gold or self.senses.candidates) and not self.senses.ended

    def _ask(self) -> Script[None]:
        players = self.alert
        reading = self.draw(self.habits.question)
        if self.slip("false start"):
            early = max(0, reading - self.draw(TOO_EARLY))
            self.hands.press(self.rng.choice(players), self.draw(self.habits.tap), early)
        yield from self.wait(reading)

        buzzes = {seat: self.draw(BUZZ) for seat in players if self.rng.random() < KNOWS}
        for seat, after in buzzes.items():
            self.slap(seat, after)
        yield from self.tap(LID)
        yield from self.until(lambda: self._buzzed, BUZZ[1] + ANSWER_SECONDS)
        if buzzes:
            yield from self._give_the_floor(min(buzzes, key=buzzes.__getitem__))

    def _give_the_floor(self, first: Seat) -> Script[None]:
        if self.senses.candidates:
            yield from self.choose(LID, first)

    def _judge(self) -> Script[None]:
        for _ in range(2 * len(SEATS)):
            if self.senses.candidates:
                yield from self.choose(LID, None)
            elif self._buzzed and self.senses.gold:
                yield from self._hear_out(self.senses.gold)
            elif self._open:
                yield from self._give_up()
            else:
                return

    def _hear_out(self, seat: Seat) -> Script[None]:
        def time_is_up() -> bool:
            return self.senses.gold != seat

        if (yield from self.until(time_is_up, self.draw(self.habits.reply))):
            return
        mark = self.senses.mark
        if seat in self.alert and self.rng.random() < IS_RIGHT:
            yield from self.command(LID)
            if not self.senses.heard(mark, "quiz.right"):
                self.surprised("a right answer did not score")
        else:
            yield from self.hold(LID)
            if self.senses.heard(mark, "quiz.right"):
                self.surprised("a wrong answer scored")
            if self.senses.paused:
                self.surprised("the hold for a wrong answer paused the quiz")
                yield from self.resume()

    def _give_up(self) -> Script[None]:
        forgets = self.rng.random() < FORGETS_TO_SKIP
        patience = HOSTS_PATIENCE if forgets else self.draw(self.habits.reply)
        if not (yield from self.until(lambda: not self._open, patience)):
            yield from self.command(LID)
