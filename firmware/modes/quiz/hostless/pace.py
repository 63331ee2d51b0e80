"""How long each seat is given to slap on a choice.

A slap that misses its choice looks like a quick slap on the next. So the box starts patient, and
however quick a seat has been, it keeps the time that an ordinary guest may need.
"""

from collections import Counter
from collections.abc import Iterable

from firmware.base.clock import seconds
from firmware.modes.quiz.hostless.picks import Picks
from firmware.modes.quiz.settings import USUAL_WAIT
from game.seats import Seat

# The other waits, also as multiples of `quiz.choice_seconds`
BRIEF = 0.3  # when everyone has slapped
LONG = 2.5

SLOW = 1.4  # a slap that takes longer came close to missing the usual wait
TRIAL_QUESTIONS = 2  # of long waits, for a seat that has not slapped yet
SLOW_QUESTIONS = 3  # of long waits, after a slow slap
MOST_FIDGETS = 1  # with more, a seat slaps at random, and its late slaps mean nothing


class Pace:
    def __init__(self, choice_seconds: float) -> None:
        self._choice_seconds = choice_seconds
        self._long_waits: dict[Seat, int] = {}  # questions left, for seats that have slapped
        self._untimed_questions: Counter[Seat] = Counter()  # so far, for those that have not
        self._fidgets: Counter[Seat] = Counter()  # questions with slaps, but no single pick

    def wait_ns(self, undecided: Iterable[Seat]) -> int:
        """From the end of a choice's words, for the slowest of those who have yet to slap."""
        waits = (LONG if self._may_be_slow(seat) else USUAL_WAIT for seat in undecided)
        return seconds(self._choice_seconds * max(waits, default=BRIEF))

    def learn(self, picks: Picks, players: Iterable[Seat]) -> None:
        """After each question."""
        for seat in players:
            pick = picks.of(seat)
            if pick == "several" or (pick is None and seat in picks.early):
                self._fidgets[seat] += 1
            if picks.delay_ns(seat) > seconds(self._choice_seconds * SLOW):
                self.slow_down_for(seat)
            elif picks.has_slapped(seat) or seat in self._long_waits:
                self._long_waits[seat] = max(0, self._long_waits.get(seat, 0) - 1)
            else:
                self._untimed_questions[seat] += 1

    def slow_down_for(self, seat: Seat) -> None:
        self._long_waits[seat] = SLOW_QUESTIONS

    def _may_be_slow(self, seat: Seat) -> bool:
        if self._fidgets[seat] > MOST_FIDGETS:
            return False
        if seat in self._long_waits:
            return self._long_waits[seat] > 0
        return self._untimed_questions[seat] < TRIAL_QUESTIONS
