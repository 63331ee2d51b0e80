"""Dinner's lesson: a blue card in the open, one hidden, one that nobody notices, and a red."""

from collections.abc import Callable

from msgspec import structs

from firmware.base.clock import SECOND
from firmware.model.page import CardView
from firmware.modes.dinner.mode import Dinner
from firmware.modes.framework.lesson import Lesson, Script
from firmware.modes.framework.stage import Action
from firmware.presses.gestures import NOTHING, Controls
from game import dinner
from game.dinner.state import RED_SLOT, Slot
from game.seats import Seat

COPYING_SECONDS = 1.5  # for the others, after the first slap
RED_SECONDS = 3  # for sleepers after the call. A practice need not wait as long as a game

Wait = Callable[[Callable[[], object], float], Script[bool]]


class DinnerLesson(Lesson[Dinner]):
    """Each card is a new practice game, so that no slip spoils the next."""

    def script(self) -> Script[None]:
        self._master = self.seats[0]
        self._cards_shown = 0
        self._may_call = False
        self._spare_seconds = 0.0
        yield from self._roll_call()
        yield from self._open_blue()
        yield from self._hidden_blue()
        yield from self._unnoticed_blue()
        yield from self._red()
        yield from self._new_master()
        yield from self.say("goal")
        yield from self._everyone_slaps("ready", patience=2)
        # Late slaps fall in these words, and not in the real game.
        yield from self.say("for_real" if self.setup.kit else "for_real_own")

    def _roll_call(self) -> Script[None]:
        yield from self._everyone_slaps("welcome", patience=3)
        awake = len(set(self.slapped))
        how_many = "all" if awake == len(self.seats) else "some" if awake else "none"
        yield from self.say(f"{how_many}_awake")

    def _open_blue(self) -> Script[None]:
        self._cards_shown = 1
        yield from self.say("master", who=self.stage.who(self._master))
        yield from self.say("card_1")
        self._new_game()
        self.ask("yawn")
        yield from self._wait(self.play_until, lambda: self.mode.umpire.race.answers, patience=4)
        if self.mode.umpire.race.answers:
            yield from self.play_until(lambda: False, COPYING_SECONDS)
        yield from self.say("trigger")
        self.ask("call")
        yield from self._hear_the_call(1, patience=6)
        yield from self.say("blue_rule")

    def _hidden_blue(self) -> Script[None]:
        self._cards_shown = 2
        yield from self._everyone_slaps("card_2", patience=2)
        yield from self.say("hide")
        self._new_game()
        self.ask("chat", who=self.stage.who(self._master))
        yield from self._hear_the_call(2, patience=12)

    def _unnoticed_blue(self) -> Script[None]:
        yield from self.say("unnoticed_rule")
        self._new_game()
        self.ask("keep_still", who=self.stage.who(self._master))
        yield from self._hear_the_call(1, patience=5)

    def _red(self) -> Script[None]:
        self._cards_shown = 3
        yield from self._everyone_slaps("card_3", patience=2)
        yield from self.say("red_rule")
        self._new_game()
        self.ask("cough", who=self.stage.who(self.mode.state.players[-1]))
        yield from self._hear_the_call(RED_SLOT, patience=9)

    def _new_master(self) -> Script[None]:
        if not self.mode.state.namer:  # nobody took the red card
            self._new_game()
            self.mode.play(dinner.HandOver())
        yield from self.say("naming_rule")
        self.ask("name", who=self.stage.who(self.mode.state.namer or self._master))
        yield from self._wait(self.play_until, lambda: self.mode.state.master, patience=6)
        yield from self.listen()
        if master := self.mode.state.master:
            yield from self.say("master", who=self.stage.who(master))

    def _new_game(self) -> None:
        others = (seat for seat in self.seats if seat != self._master)
        self.deal((self._master, *others), red_seconds=RED_SECONDS)

    def _everyone_slaps(self, key: str, patience: float) -> Script[None]:
        self.ask(key)
        yield from self._wait(self.until, lambda: set(self.slapped) == set(self.seats), patience)
        yield from self.listen()

    def _wait(self, until: Wait, happened: Callable[[], object], patience: float) -> Script[None]:
        """Time that the table did not need is saved for later, so the whole has a limit."""
        patience += self._spare_seconds
        yield from until(happened, patience)
        waited = max(0, self.stage.now - self.stage.speech.end_ns) / SECOND
        self._spare_seconds = max(0, patience - waited / self.stage.settings.box.wait_scale)

    def _hear_the_call(self, slot: Slot, patience: float) -> Script[None]:
        self._may_call = True
        yield from self._wait(self.play_until, lambda: self.mode.match.events, patience)
        self._may_call = False
        yield from self.listen()
        yield from self._answer_the_call(slot)

    def _answer_the_call(self, slot: Slot) -> Script[None]:
        appeal, umpire = self.mode.state.appeal, self.mode.umpire
        match self.mode.match.events:
            case [dinner.Verdict(seat), *_] if appeal and appeal.slot == slot:
                self._master = self.mode.state.master or self._master
                key = "last" if slot == RED_SLOT else "first"
                return self.say(key, who=self.stage.who(seat))
            case [dinner.Doubted(called), *_] if called == slot:
                return self.say("doubt")
            case [dinner.Noted(), *_] if slot != RED_SLOT and self.mode.state.unanswered[slot - 1]:
                return self.say("unnoticed")
            case []:
                return self.say("no_call" if umpire.race.answers else "no_slaps")
        return self.say("miscount")

    def controls(self, seat: Seat) -> Controls:
        if not self.is_playing:
            return Controls(slap=lambda _: self._chime(seat))
        if seat == self._master and not self._may_call:
            return NOTHING
        controls = super().controls(seat)
        if self.mode.state.namer and controls.let_go:
            return structs.replace(controls, hold=self._tell_to_let_go)
        return controls

    def _tell_to_let_go(self) -> None:
        if self.is_playing and self.stage.speech.is_quiet(self.stage.now):
            self.stage.say(self.mode.phrase("let_go_to_lead"))

    def _chime(self, seat: Seat) -> None:
        """Once each, so that a child cannot drown the lesson."""
        if seat not in self.slapped:
            self.slapped.append(seat)
            self.stage.sound(f"note{seat}")

    def actions(self, seat: Seat) -> dict[str, Action]:
        wanted = "call." if self._may_call else "accept"
        offers = super().actions(seat).items()
        return {name: action for name, action in offers if name.startswith(wanted)}

    def cards(self) -> tuple[CardView, ...]:
        return tuple(
            CardView(
                "red" if slot == RED_SLOT else "blue",
                slot,
                self.phrase(f"trigger_{slot}"),
                self.phrase(f"response_{slot}"),
            )
            for slot in range(1, self._cards_shown + 1)
        )
