"""How dinner looks and sounds as it stands."""

from collections.abc import Sequence

from firmware.base.clock import seconds
from firmware.base.words import Line, line
from firmware.model import scene as lights
from firmware.model.page import Story
from firmware.modes.dinner.mode import Dinner
from firmware.modes.framework.parts import Presenter
from firmware.modes.framework.races import order_lamps
from game import dinner
from game.dinner.state import TARGET

STRAIGHT_AFTER_NS = seconds(8)


class DinnerPresenter(Presenter[Dinner, dinner.Move, dinner.Event]):
    def status(self) -> list[Line]:
        mode = self.mode
        return [*([] if mode.over else mode.voice.cards(mode.state)), *mode.voice.table(mode.state)]

    def undone(self, move: dinner.Move, events: Sequence[dinner.Event]) -> list[Line]:
        mode = self.mode
        return [
            mode.voice.undone(move, events, mode.state),
            *([self.prompt()] if mode.picker else []),
        ]

    def prompt(self) -> Line:
        return self.mode.waiting_for()

    def pause_tips(self) -> tuple[Line, ...]:
        return line("box.tip_come_and_go"), self.mode.phrase("tip_replace")

    def ending(self) -> Line:
        return self.mode.voice.ending(self.mode.state)

    def story(self) -> Story:
        mode = self.mode
        return mode.voice.story(mode.match.events, mode.state)

    def scene(self) -> lights.Scene:
        mode = self.mode
        state = mode.state
        scores = lights.Scores(tuple(state.scores.values()), TARGET)
        strip: lights.Picture = scores
        lamps = order_lamps(mode.race.order) if mode.umpire.ignores_presses else {}
        if mode.verdict:
            verdict, at_ns = mode.verdict
            colour = lights.BLUE if verdict.card.colour == "blue" else lights.RED
            strip = lights.Verdict(scores, state.seats.index(verdict.seat), colour, at_ns)
            if state.winner:
                strip = lights.Victory(at_ns)
        if state.master:
            lamps[state.master] = lights.Steady(lights.GOLD)
        if state.namer:
            lamps[state.namer] = lights.Blink(lights.VIOLET)
        return lights.Scene(strip, lamps | (mode.picker.lamps() if mode.picker else {}))

    def reminder(self) -> list[Line]:
        """The three cards. Straight after them, the master and the scores."""
        mode, speech = self.mode, self.stage.speech
        cards = mode.voice.cards(mode.state)
        if cards and speech.has_just_said(tuple(cards), self.stage.now - STRAIGHT_AFTER_NS):
            return [*mode.voice.table(mode.state), self.prompt()]
        return cards
