"""A game on the table, with all that every game gets: undo, redo, pause, saving and a story."""

from collections import Counter
from collections.abc import Hashable
from functools import partial

import msgspec
from msgspec import structs

from firmware.base.clock import MICROSECOND
from firmware.base.words import Line, line
from firmware.core.screens.requests import Go
from firmware.core.screens.screen import Context, Screen, take_out
from firmware.model.edges import LID, Button
from firmware.model.guest_list import GuestId
from firmware.model.page import HOST, Hand, Placing, SeatView, Table
from firmware.model.saves import Saved
from firmware.model.scene import Scene
from firmware.modes.framework.mode import AnyMode
from firmware.modes.framework.stage import Action
from firmware.modes.registry import GAMES, components_of
from firmware.presses.gestures import NOTHING, Controls
from game.seats import Seat

TIMES_COACHED = 3  # for each prompt, in a first game


class Playing(Screen):
    in_play = True

    def __init__(self, context: Context, saved: Saved) -> None:
        super().__init__(context)
        self.game = game = GAMES[saved.setup.game]
        self.components = components = components_of(game.name)
        settings = msgspec.convert(saved.setup.settings, game.settings)
        self.mode: AnyMode = components.mode(self.stage, saved.setup, settings, components.rules)
        self.buttons = components.buttons(self.mode)
        self.presenter = components.presenter(self.mode)
        self.pages = components.pages(self.mode)
        self.timers = self.mode.timers
        self._saved = saved
        self._way = game.way(saved.setup.settings)
        self.mode.is_first = self._way not in self.services.played
        self._prompted: Counter[str] = Counter()
        self._invited = False
        for move in saved.moves:
            self.mode.match.play(move)
        for _ in saved.moves[saved.done :]:
            self.mode.match.undo()
        self.mode.reset()
        if saved.just_undone and self.mode.match.undone:
            self.mode.rewound(self.mode.match.undone[0])
        self.paused = saved.paused
        self._just_undone = saved.just_undone
        self._was_over = self.mode.over
        self._offers_redo = False

    @property
    def unsaved(self) -> bool:
        match, saved = self.mode.match, self._saved
        rest = (saved.moves[saved.done :], saved.names)
        if match.state is not self._saved_state or self.paused != saved.paused:
            return True
        return (match.undone, self._names()) != rest

    def save(self, on_table: bool = True) -> Saved:
        mode, stage = self.mode, self.stage
        self._update_guests()
        self._saved_state, done = mode.state, mode.match.moves
        if mode.match.undone or not (done and isinstance(done[-1], self.components.silent_moves)):
            self._offers_redo = bool(mode.match.undone)
        self._saved = structs.replace(
            self._saved,
            moves=done + mode.match.undone,
            done=len(done),
            names=self._names(),
            bots=frozenset(stage.bots),
            summary=self.summary(),
            over=mode.over,
            paused=self.paused,
            just_undone=self._just_undone and bool(mode.match.undone),
            on_table=on_table,
        )
        self.services.save(self._saved)
        self.services.use_up(self.game.name, mode.used)
        return self._saved

    def _update_guests(self) -> None:
        """The rules say who is in the game and who is away, and the list follows."""
        for guest in dict.fromkeys((*self.mode.setup.seats, *self.mode.chairs)):
            self.stage.change_guest(guest, joined=True, away=guest in self.mode.away)

    def free(self, guest: GuestId) -> None:
        """A player keeps their name until the end, for the scores and the history."""
        if guest in self.mode.chairs:
            self.stage.change_guest(guest, phone=None, freed=True)
        else:
            self.stage.guests = self.stage.guests.without(guest)

    def _names(self) -> dict[int, str]:
        return {seat: name for seat in self.mode.chairs if (name := self.stage.name_of(seat))}

    def notice_the_end(self) -> None:
        if self.mode.over and not self._was_over:
            self.services.played.add(self._way)
            self.stage.say(*self.presenter.story().lines)
            self.stage.teach(line("box.tip_off"))
        self._was_over = self.mode.over

    def summary(self) -> dict[str, object]:
        return {"game": self.game.name, **self.mode.summary()}

    def recap(self) -> None:
        story = self.presenter.story().lines if self.mode.over else ()
        self.stage.reply(*self.presenter.status(), *story, self.prompt())

    def _remind(self) -> None:
        if self.mode.over or not (reminder := self.presenter.reminder()):
            return self.recap()
        self.stage.sound("tick")
        self.stage.cues.uncoached = True
        return self.stage.reply(*reminder)

    def undo(self) -> None:
        mode, match = self.mode, self.mode.match
        if not match.moves:
            return self.stage.refuse(line("box.nothing_to_undo"))
        events = match.events
        while isinstance(move := match.undo(), self.components.minor_moves):
            pass
        mode.rewound(move)
        self._just_undone = True
        self.stage.speech.hush()
        self.stage.sound("undo")
        self.stage.emit("undo")
        self.stage.say(
            line("box.undone"), *self.presenter.undone(move, events[len(match.events) :])
        )
        self.stage.cues.uncoached = True
        return None

    def redo(self) -> None:
        match = self.mode.match
        if not match.undone:
            return self.stage.refuse(line("box.nothing_to_redo"))
        self.stage.emit("redo")
        self.stage.say(line("box.redone"))
        while True:
            for event in match.redo():
                self.mode.tell(event)
            if not match.undone or not isinstance(match.undone[0], self.components.minor_moves):
                return None

    def controls(self, button: Button) -> Controls:
        if button == LID:
            return self._lid()[0]
        alone = list(self.mode.chairs) == [button]  # such a box may have no lid button
        if self.mode.over and (alone or LID in self.stage.faults):
            return Controls(hold=self.going(Go.LOBBY))
        if button in self.mode.chairs:
            return self.buttons.controls(button)
        return NOTHING if self.mode.over else Controls(slap=lambda _: self._invite(button))

    def step(self, button: Button) -> Hashable:
        return self._lid()[1] if button == LID else self.buttons.step_of(button)

    def seating_move(self, seat: Seat) -> object:
        """The move by which this seat would join, leave or return, if the game has one."""
        return None if self.mode.over else self.buttons.seating_move(seat)

    def _invite(self, seat: Seat) -> None:
        if self._invited:
            return
        advice = line("box.tip_join" if self.seating_move(seat) else "box.join_later")
        if self.buttons.racing:
            self.buttons.advise_later(advice)
        else:
            self._invited = True
            self.stage.reply(advice)

    def _lid(self) -> tuple[Controls, Hashable]:
        if not self.mode.over:
            return self.buttons.lid(Controls(count=self._lid_taps, hold=self._pause))
        controls = Controls(
            count=lambda taps: self._lid_taps(taps) if self.mode.over else None,
            hold=self._leave,
            long_hold=self.off_gesture,
            lasting=True,
        )
        return controls, "over"

    def _lid_taps(self, taps: int) -> None:
        if self.is_showing:
            meanings = {2: self.undo, 3: self.redo, 4: self._open_menu}
            meanings.get(taps, self._remind)()

    def _open_menu(self) -> None:
        self.ask(Go.MENU)

    def _leave(self) -> None:
        if self.is_showing and self.mode.over:
            self.ask(Go.LOBBY)

    def _pause(self) -> None:
        if self.is_showing:
            self.ask(Go.PAUSE)

    def actions(self, by: GuestId) -> dict[str, Action]:
        if by in self.mode.chairs:
            return self.pages.actions(self.mode.chairs[by])
        if by != HOST:
            move = self.seating_move(by)
            return {"join": Action(line("box.join"), partial(self.mode.play, move))} if move else {}
        offers = {"repeat": Action(line("box.repeat"), self.recap), **self.undo_actions()}
        name, run = ("quit", self.going(Go.LOBBY)) if self.mode.over else ("pause", self._pause)
        offers[name] = Action(line(f"box.{name}"), run)
        return self.pages.actions(HOST) | offers | self.guest_actions()

    def undo_actions(self) -> dict[str, Action]:
        """A silent move enables and disables neither, since that would betray it."""
        moves, silent = self.mode.match.moves, self.components.silent_moves
        offers_undo = any(not isinstance(move, silent) for move in moves)
        return {
            "undo": Action(line("box.undo"), self.undo, enabled=offers_undo),
            "redo": Action(line("box.redo"), self.redo, enabled=self._offers_redo),
        }

    def guest_actions(self) -> dict[str, Action]:
        """What the host can do about each guest."""
        offers = {}
        for guest in self.stage.guests:
            seat, chair = guest.seat, self.mode.chairs.get(guest.seat)
            if chair and (move := self.seating_move(chair)):
                name = "back" if guest.away else "away"
                play = partial(self.mode.play, move)
                offers[f"{name}.{seat}"] = Action(line(f"box.mark_{name}"), play, about=seat)
            for name, action in (self.pages.host_actions_for(chair) if chair else {}).items():
                offers[f"{name}.{seat}"] = structs.replace(action, about=seat)
            if not guest.freed:
                offers[f"take_out.{seat}"] = take_out(
                    self.stage, seat, partial(self._take_out, seat)
                )
        return offers

    def _take_out(self, guest: GuestId) -> None:
        chair = self.mode.chairs.get(guest)
        if chair and chair not in self.mode.away and (move := self.seating_move(chair)):
            self.mode.play(move)
        self.free(guest)

    def situation(self) -> Hashable:
        return self, self.mode.step

    def hand(self, by: GuestId) -> Hand:
        if by != HOST and by not in self.mode.chairs:
            next_step = "may_join" if self.seating_move(by) else "sitting_out"
            return Hand(seat=by, sitting_out=True, prompt=line(f"box.{next_step}"))
        hand = self.pages.hand(self.mode.chairs.get(by, HOST))
        if self.mode.over:
            return structs.replace(hand, prompt=line("box.over_host" if by == HOST else "box.over"))
        return hand

    def prompt(self) -> Line:
        if not self.mode.over:
            return self.presenter.prompt()
        return line("box.prompt_over_alone" if len(self.mode.chairs) == 1 else "box.prompt_over")

    def coaches(self, prompt: Line) -> bool:
        self._prompted[prompt.key] += 1
        if self.stage.settings.box.coaching == "always":
            return True
        return self.mode.coached and self._prompted[prompt.key] <= TIMES_COACHED

    def scene(self) -> Scene:
        return self.presenter.scene()

    def ambience(self) -> str | None:
        return self.presenter.ambience()

    def upcoming(self) -> tuple[Line, ...]:
        return self.presenter.upcoming()

    def volume(self) -> float:
        return super().volume() * self.presenter.loudness()

    def table(self) -> Table:
        mode, race = self.mode, self.mode.race
        tied = {seat for group in race.ties() for seat in group}
        level = mode.setup.settings.get("level")
        return Table(
            screen="game",
            game=self.game.name,
            title=mode.phrase(f"title_{level}" if level else "title"),
            prompt=self.prompt(),
            places=self._places(),
            cards=() if mode.over else self.pages.cards(),
            race=tuple(
                Placing(
                    each.seat,
                    (each.time_ns - race.answers[0].time_ns) // MICROSECOND,
                    each.seat in tied,
                )
                for each in race.answers
            ),
            ending=self.presenter.ending() if mode.over else None,
            story=self.presenter.story() if mode.over else None,
            view=self.pages.view(),
            heap=self.pages.heap(),
            spotlight=self.pages.spotlight(),
            timer=self.pages.timer(),
        )

    def _places(self) -> tuple[SeatView, ...]:
        guests = {seat: guest for guest, seat in self.mode.chairs.items()}
        return tuple(
            self.pages.place(structs.replace(self.stage.place(seat, guests[seat]), playing=True))
            if seat in guests
            else self.stage.place(seat)
            for seat in sorted({*self.stage.settings.buttons.seat_numbers, *guests})
        )
