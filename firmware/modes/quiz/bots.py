"""How bots buzz, and host a quiz that has nobody else."""

from firmware.model.edges import LID
from firmware.modes.framework.bots import BotHands
from firmware.modes.framework.hands import Script
from firmware.modes.quiz.mode import Quiz


def play(mode: Quiz, hands: BotHands) -> Script[None]:
    if mode.opened_ns is not None and not mode.in_line:
        for seat in sorted(hands.seats & set(mode.state.players)):
            hands.tap(seat, after=hands.pause(0.2, 0.8) if hands.alone else hands.pause(1.5, 4))
        yield 4
    elif hands.alone:
        if mode.in_line:  # the host hears the answer out
            yield mode.stage.settings.gestures.count_seconds
        wrong = mode.answering and hands.rng.random() < 0.3
        yield hands.hold(LID) if mode.picker or wrong else hands.tap(LID)
