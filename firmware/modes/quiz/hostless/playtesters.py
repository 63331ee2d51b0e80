"""Playtesters at a quiz with no host. They know some family questions, and guess at the rest."""

from collections.abc import Sequence
from functools import cache

from firmware.base.clock import SECOND
from firmware.base.languages import FALLBACK
from firmware.base.words import written
from firmware.model.edges import LID
from firmware.modes.framework.hands import Script
from firmware.modes.framework.playtesters.habits import Habits
from firmware.modes.framework.playtesters.party import Party
from firmware.modes.framework.playtesters.senses import Heard, seats_named
from firmware.modes.quiz.banks.family import family_questions
from game.seats import Seat

KNOWS = 0.6
COPIES = 0.3  # of those who do not know: they follow the first slap that they see
GUESSES = 0.4  # at each choice, and surely at the last
PATIENCE = 20  # with a box that has fallen silent, before someone taps the lid


@cache
def _general_knowledge() -> dict[str, str]:
    return {each.question: each.answer for each in family_questions()[FALLBACK]}


def _text(speech: Heard, *keys: str) -> str | None:
    said = speech.find(*keys)
    return written(said.words["text"], FALLBACK) if said else None


class HostlessParty(Party):
    def __init__(self, seats: Sequence[Seat], habits: Habits, seed: int) -> None:
        super().__init__(seats, habits, seed)
        self._picked: set[Seat] = set()
        self._known_answer: str | None = None
        self._knowers: set[Seat] = set()
        self._copiers: set[Seat] = set()
        self._only_for: list[Seat] = []

    def play(self) -> Script[None]:
        heard = 0
        while heard < self.senses.mark or not self.senses.ended:
            if heard == self.senses.mark:
                yield from self._wait_for_more(heard)
                continue
            speech, heard = self.senses.speeches[heard], heard + 1
            if speech.find("hostless.question"):
                self._hear_question(speech)
            elif speech.find("hostless.choice", "hostless.last_choice"):
                self._hear_choice(speech)
            elif speech.find("hostless.answer"):
                self._hear_answer()
                if heard == self.senses.mark and not self.senses.ended:
                    yield from self.between_turns()

    def _wait_for_more(self, heard: int) -> Script[None]:
        patience = max(0, self.senses.quiet_at - self.now) / SECOND + PATIENCE
        if not (yield from self.until(lambda: self.senses.mark > heard, patience)):
            if not self.senses.speeches[-1].find("hostless.prompt_", "box.", "hostless.tip_"):
                self.surprised("the box fell silent without saying what to do")
            yield from self.tap(LID)

    def _hear_question(self, speech: Heard) -> None:
        only_for = speech.find("hostless.only_for")
        self._only_for = seats_named(only_for) if only_for else []
        self._known_answer = _general_knowledge().get(_text(speech, "hostless.question") or "")
        chance = KNOWS if self._known_answer else 0
        self._knowers = {seat for seat in self.alert if self.rng.random() < chance}
        self._copiers = {
            seat for seat in self.alert if seat not in self._knowers and self.rng.random() < COPIES
        }
        if self.slip("false start"):
            self.hands.press(self.rng.choice(self.alert), 0.1, self.draw((0, speech.seconds)))

    def _hear_choice(self, speech: Heard) -> None:
        if speech.cut or self.now > speech.ends_ns:  # the table was busy with something else
            return
        is_right = _text(speech, "hostless.choice", "hostless.last_choice") == self._known_answer
        guesses = 1 if speech.find("hostless.last_choice") else GUESSES
        said_in = (speech.ends_ns - self.now) / SECOND
        asked = [seat for seat in self.alert if seat in (self._only_for or self.seats)]
        undecided = [seat for seat in asked if seat not in self._picked]
        delays = {
            seat: said_in + self._time_to_answer(seat)
            for seat in undecided
            if seat not in self._copiers
            and (is_right if seat in self._knowers else self.rng.random() < guesses)
        }
        if delays:
            first = min(delays.values())
            followers = [seat for seat in undecided if seat in self._copiers]
            delays |= {seat: first + self.draw(self.habits.copy) for seat in followers}
        for seat, after in delays.items():
            self._pick(seat, after)

    def _time_to_answer(self, seat: Seat) -> float:
        return self.draw(self.habits.answer)

    def _pick(self, seat: Seat, after: float) -> None:
        if self.slip("lean"):
            self.hands.press(seat, self.habits.lean, after)
        else:
            self.slap(seat, after)
        self._picked.add(seat)

    def _hear_answer(self) -> None:
        self._picked.clear()
