"""A game on the table, with all that every game gets: undo, redo, pause, saving and a story."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from msgspec import structs

from firmware.buttons.edges import LID, Button
from firmware.buttons.gestures import NOTHING, Controls
from firmware.clock import MICROSECOND
from firmware.lights.scene import Scene
from firmware.modes import GAMES
from firmware.page import HOST, Hand, Place, Placing, Table
from firmware.screens.menu import Menu
from firmware.screens.paused import Paused
from firmware.screens.screen import Screen
from firmware.stage import Action
from firmware.state.saves import Saved
from firmware.words import Line, line

if TYPE_CHECKING:
    from firmware.screens.evening import Evening


class Playing(Screen):
    def __init__(self, evening: Evening, saved: Saved) -> None:
        super().__init__(evening)
        self.mode = GAMES[saved.setup.game](self.stage, saved.setup)
        self.timers = self.mode.timers
        self._saved = saved
        self._first_of_its_kind = saved.setup.game not in evening.house.played
        for move in saved.moves:
            self.mode.match.play(move)
        for _ in saved.moves[saved.done :]:
            self.mode.match.undo()
        self.mode.reset()
        self._was_over = self.mode.over

    @property
    def unsaved(self) -> bool:
        match, saved = self.mode.match, self._saved
        rest = (saved.moves[saved.done :], saved.names)
        return match.state is not self._saved_state or (match.undone, self._names()) != rest

    def save(self, on_table: bool = True) -> None:
        mode, stage = self.mode, self.stage
        self._saved_state, done = mode.state, mode.match.moves
        self._saved = structs.replace(
            self._saved,
            moves=done + mode.match.undone,
            done=len(done),
            names=self._names(),
            bots=frozenset(stage.bots),
            summary=self.summary(),
            over=mode.over,
            on_table=on_table,
        )
        self.evening.house.save(self._saved)

    def _names(self) -> dict[int, str]:
        seats = self.mode.setup.seats
        return {seat: name for seat, name in self.stage.names.items() if seat in seats}

    def notice_the_end(self) -> None:
        if self.mode.over and not self._was_over:
            self.evening.house.played.add(self.mode.name)
            self.stage.say(*self.mode.story().lines)
        self._was_over = self.mode.over

    def summary(self) -> dict[str, object]:
        return {"game": self.mode.name, **self.mode.summary()}

    def repeat(self) -> None:
        story = self.mode.story().lines if self.mode.over else ()
        self.stage.say(*self.mode.status(), *story, self.prompt())

    def undo(self) -> None:
        match, minor = self.mode.match, self.mode.minor_moves
        if not match.moves:
            return self.stage.refuse(line("box.nothing_to_undo"))
        while isinstance(move := match.undo(), minor):
            pass
        self.mode.rewound(move)
        self.stage.sound("undo")
        self.stage.emit("undo")
        return self.stage.say(line("box.undone"), *self.mode.status())

    def redo(self) -> None:
        match = self.mode.match
        if not match.undone:
            return self.stage.refuse(line("box.nothing_to_redo"))
        self.stage.emit("redo")
        self.stage.say(line("box.redone"))
        while True:
            for event in match.redo():
                self.mode.tell(event)
            if not match.undone or not isinstance(match.undone[0], self.mode.minor_moves):
                return None

    def controls(self, button: Button) -> Controls:
        if button == LID:
            return self._lid()[0]
        alone = self.mode.setup.seats == (button,)  # such a box may have no lid button
        if self.mode.over and (alone or LID in self.stage.faults):
            return Controls(hold=self.evening.leave_game)
        return self.mode.controls(button) if button in self.mode.setup.seats else NOTHING

    def step(self, button: Button) -> Hashable:
        return self._lid()[1] if button == LID else self.mode.step_of(button)

    def _lid(self) -> tuple[Controls, Hashable]:
        hold = self.evening.leave_game if self.mode.over else self._pause
        return self.mode.lid(Controls(count=self._lid_taps, hold=hold))

    def _lid_taps(self, taps: int) -> None:
        meanings = {1: self.repeat, 2: self.undo, 3: self.redo, 4: Menu(self.evening).open}
        meanings.get(taps, self.repeat)()

    def _pause(self) -> None:
        Paused(self.evening, self).open()

    def actions(self, by: int) -> dict[str, Action]:
        if by != HOST:
            playing = by in self.mode.setup.seats
            return self.mode.actions(self.mode.seat_now(by)) if playing else {}
        # Undo is on offer even with nothing to undo, or its appearing would betray a silent move.
        usual = {"repeat": self.repeat, "undo": self.undo, "redo": self.redo}
        usual |= {"quit": self.evening.leave_game} if self.mode.over else {"pause": self._pause}
        offers = {name: Action(line(f"box.{name}"), run) for name, run in usual.items()}
        return self.mode.actions(HOST) | offers

    def hand(self, by: int) -> Hand:
        playing = by in self.mode.setup.seats
        return self.mode.hand(self.mode.seat_now(by)) if playing else Hand(seat=by)

    def prompt(self) -> Line:
        if not self.mode.over:
            return self.mode.prompt()
        return line(
            "box.prompt_over_alone" if len(self.mode.setup.seats) == 1 else "box.prompt_over"
        )

    def coached(self) -> bool:
        coaching = self.stage.settings.box.coaching
        return coaching == "always" or (coaching == "first" and self._first_of_its_kind)

    def scene(self) -> Scene:
        return self.mode.scene()

    def ambience(self) -> str | None:
        return self.mode.ambience()

    def loudness(self) -> float:
        return self.mode.loudness()

    def table(self) -> Table:
        mode, race = self.mode, self.mode.race
        tied = {seat for group in race.ties() for seat in group}
        level = mode.setup.settings.get("level")
        return Table(
            screen="game",
            game=mode.name,
            title=mode.phrase(f"title_{level}" if level else "title"),
            prompt=self.prompt(),
            places=self._places(),
            cards=() if mode.over else mode.cards(),
            race=tuple(
                Placing(
                    each.seat,
                    (each.time_ns - race.answers[0].time_ns) // MICROSECOND,
                    each.seat in tied,
                )
                for each in race.answers
            ),
            ending=mode.ending() if mode.over else None,
            story=mode.story() if mode.over else None,
            view=mode.rules.view(mode.state),
        )

    def _places(self) -> tuple[Place, ...]:
        guests = {self.mode.seat_now(guest): guest for guest in self.mode.setup.seats}
        return tuple(
            self.mode.place(structs.replace(self.stage.place(seat, guests[seat]), playing=True))
            if seat in guests
            else self.stage.place(seat)
            for seat in sorted({*self.stage.settings.buttons.seat_numbers, *guests})
        )
