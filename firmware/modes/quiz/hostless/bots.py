"""Bots know about half the answers, so that a child can beat them."""

from firmware.model.edges import LID
from firmware.modes.framework.bots import BotHands
from firmware.modes.framework.hands import Script
from firmware.modes.quiz.hostless.mode import HostlessQuiz
from game.rules import shuffled
from game.seats import Seat


def play(mode: HostlessQuiz, hands: BotHands) -> Script[None]:
    if mode.phase == "choices":
        for seat in sorted(hands.seats.intersection(mode.answerers)):
            if _belief(mode, seat) == mode.choice and not mode.picks.has_slapped(seat):
                hands.tap(seat, after=hands.pause(0.1, 0.4) * mode.settings.choice_seconds)
        yield mode.settings.choice_seconds
    elif hands.alone and mode.phase in ("deserted", "undone"):
        yield hands.tap(LID)


def _belief(mode: HostlessQuiz, seat: Seat) -> int:
    """The same for each choice of a question, though a script lasts for only one."""
    asked = mode.asked
    lots = (*range(len(asked.choices)), asked.answer)
    return shuffled(lots, mode.setup.seed, f"bot {seat} on {asked.number}")[0]
