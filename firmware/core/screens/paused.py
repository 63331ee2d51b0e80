"""A game with every timer frozen."""

from collections.abc import Hashable
from functools import partial

from msgspec import structs

from firmware.base.words import Line, line
from firmware.core.screens.playing import Playing
from firmware.core.screens.requests import Go
from firmware.core.screens.screen import Context, Screen
from firmware.model.edges import LID, Button
from firmware.model.guest_list import GuestId
from firmware.model.page import HOST, Hand, Table
from firmware.model.scene import WHITE, Scene, Wash
from firmware.modes.framework.stage import Action
from firmware.presses.gestures import Controls


class Paused(Screen):
    def __init__(self, context: Context, playing: Playing) -> None:
        super().__init__(context)
        self._playing = playing

    def open(self) -> None:
        self.stage.sound("tick")
        self.stage.emit("pause")
        self.stage.say(line("box.paused"))
        for tip in (*self._playing.presenter.pause_tips(), line("box.tip_quit")):
            self.stage.teach(tip)

    def _resume(self) -> None:
        self._leave_pause()
        self.stage.sound("tick")
        self.stage.say(line("box.play_on"))

    def _leave_pause(self) -> None:
        self.ask(Go.BACK)
        self.stage.emit("resume")

    def lid_failed(self) -> None:
        self._resume()

    def controls(self, button: Button) -> Controls:
        mode = self._playing.mode
        if button != LID:
            if not (move := self._playing.seating_move(button)):
                return self._playing.buttons.paused_controls(button)
            if button in mode.away and not self._playing.is_taken_out(button):
                return Controls(slap=lambda _: self._seat(move))
            return structs.replace(
                self._playing.buttons.paused_controls(button), hold=partial(self._seat, move)
            )
        quit_seconds = self.stage.settings.gestures.quit_seconds
        return Controls(
            tap=self._resume,
            long_hold=(quit_seconds, self._quit),
            near_miss=lambda: self.stage.say(self.prompt(), line("box.tip_quit")),
        )

    def _quit(self) -> None:
        mode = self._playing.mode
        if move := mode.ending_move:
            self._leave_pause()
            mode.play(move)
        else:
            self.ask(Go.LOBBY)

    def _seat(self, move: object) -> None:
        self._playing.mode.play(move)
        self.stage.reply(self.prompt())

    def actions(self, by: GuestId) -> dict[str, Action]:
        mode = self._playing.mode
        if by != HOST:
            if by in mode.chairs:
                return self._playing.pages.paused_actions(mode.chairs[by])
            return self._playing.actions(by)
        offers = {"resume": Action(line("box.resume"), self._resume)}
        offers |= self._playing.undo_actions()
        offers["quit"] = Action(
            line("box.quit"), self.going(Go.LOBBY), question=line("box.quit_sure")
        )
        of_the_game = self._playing.pages.paused_actions(HOST) | self._playing.guest_actions()
        for name, action in of_the_game.items():
            offers[name] = structs.replace(action, run=partial(self._run, action))
        return offers

    def _run(self, action: Action, *numbers: int) -> None:
        """A game that the host has ended has nothing left to pause."""
        action.run(*numbers)
        if self._playing.mode.over:
            self._leave_pause()

    def situation(self) -> Hashable:
        return self, self._playing.mode.step

    def prompt(self) -> Line:
        return line("box.prompt_paused")

    def scene(self) -> Scene:
        return Scene(Wash(WHITE, bands=2))

    def table(self) -> Table:
        return structs.replace(
            self._playing.table(), screen="paused", prompt=self.prompt(), timer=None
        )

    def hand(self, by: GuestId) -> Hand:
        prompt = line("box.paused_host" if by == HOST else "box.paused_guest")
        return structs.replace(self._playing.hand(by), timer=None, prompt=prompt)
