"""Which gesture means which move at dinner, and what follows from each event."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from msgspec import structs

from firmware.bots.crew import Crew, Script
from firmware.buttons.gestures import NOTHING, Controls
from firmware.clock import seconds
from firmware.lights import scene as lights
from firmware.modes.dinner import bots, voice
from firmware.modes.dinner.deck import Deck, read_faces
from firmware.modes.dinner.settings import DinnerSettings
from firmware.modes.dinner.umpire import Umpire
from firmware.modes.mode import Mode
from firmware.modes.races import Picker, emit_race, order_lamps
from firmware.page import Card, Hand, Place, Story
from firmware.stage import Action, Stage
from firmware.state.saves import Setup
from firmware.words import Line
from game import Race, dinner
from game.dinner.objections import objection, objection_to_calling
from game.dinner.state import RED_SLOT, SLOTS, TARGET
from game.seats import Seat

HAND_OVER_TAPS = 4


class Dinner(Mode[dinner.State, dinner.Move, dinner.Event]):
    name = "dinner"
    rules = dinner
    Settings = DinnerSettings
    settings: DinnerSettings
    colour = lights.BLUE
    trial = (5, {})

    def __init__(self, stage: Stage, setup: Setup) -> None:
        self.deck = Deck(setup.kit)
        super().__init__(stage, setup)
        self.umpire = Umpire(self.settings, self.timers, lambda: self.state.players, self._call_red)
        self.voice = voice.Voice(stage, self.deck)

    @classmethod
    def kit(cls, settings: DinnerSettings) -> object:
        return read_faces(settings.deck)

    def options(self) -> dinner.Options:
        return self.deck.options()

    def reset(self) -> None:
        self.timers.clear()
        self.umpire.take()
        self.race = Race()
        self._verdict: tuple[dinner.Verdict, int] | None = None
        self._returned_at: dict[Seat, int] = {}
        self._open_doubt()

    def begin(self, coached: bool) -> None:
        super().begin(coached)
        self.stage.say(*self.voice.opening(self.state))

    @property
    def over(self) -> bool:
        return self.state.winner is not None

    @property
    def step(self) -> Hashable:
        return self.state.master, self.state.doubt, self.state.taken

    def step_of(self, seat: Seat) -> Hashable:
        # A quick "that's me" from the next master must not cut short an overrule.
        appeal = self.state.appeal
        return self.state.taken if appeal and seat == appeal.before.master else self.step

    # Gestures

    def controls(self, seat: Seat) -> Controls:
        state = self.state
        if seat in state.away:
            return Controls(tap=self._move(dinner.Return(seat)))
        if self._picker:
            decides = seat == state.master or state.master in self.stage.faults
            return self._picker.controls() if decides else NOTHING
        if state.winner:
            controls = NOTHING
        elif not state.master:
            cancel = self._move(dinner.Keep()) if seat == state.outgoing == state.namer else None
            controls = Controls(tap=cancel, hold=self._move(dinner.Accept(seat)))
        elif seat == state.master:
            # Stragglers are counted too, or the end of their run would be heard as a call.
            count = (lambda _: None) if "stragglers" in self.timers else self._call
            keep_open = self.umpire.keep_open
            controls = Controls(press=lambda _: keep_open(), count=count, hold=self.umpire.take)
        else:
            slap = None if "stragglers" in self.timers else self.umpire.slap
            hold = self._take_over if state.master in self.stage.faults else self._leave
            controls = Controls(press=slap, hold=partial(hold, seat))
        if self._may_overrule(seat) and not (seat == state.master and self.umpire.race.answers):
            return structs.replace(controls, hold=self._move(dinner.Overrule()))
        return controls

    def paused_controls(self, seat: Seat) -> Controls:
        if seat != self.state.master:
            return NOTHING
        return Controls(count=lambda taps: self._replace(taps) if taps in SLOTS else None)

    def edges_lost(self, since_ns: int) -> None:
        self.umpire.edges_lost(since_ns)

    def button_failed(self, seat: Seat) -> None:
        if seat == self.state.master and not objection(self.state, dinner.HandOver()):
            self.play(dinner.HandOver())

    def _take_over(self, seat: Seat) -> None:
        self.play(dinner.HandOver())
        self.play(dinner.Accept(seat))

    def _move(self, move: dinner.Move) -> partial[None]:
        return partial(self.play, move)

    def _may_overrule(self, seat: Seat) -> bool:
        appeal = self.state.appeal
        return bool(appeal and seat == appeal.before.master and "overrule" in self.timers)

    def _call(self, slot: int) -> None:
        if slot == HAND_OVER_TAPS:
            self.play(dinner.HandOver())
        elif slot not in SLOTS:
            return
        elif reason := objection_to_calling(self.state, slot):
            self.refused(dinner.Call(slot, self.umpire.take()), reason)
        elif slot == RED_SLOT:
            self.umpire.call_red()
        elif (race := self.umpire.take()) != Race():
            self.play(dinner.Call(slot, race))
        elif "unanswered" not in self.timers:
            self.play(dinner.Unanswered(slot))
            self.timers.start("unanswered", seconds(self.settings.unanswered_seconds))

    def _call_red(self, race: Race) -> None:
        began_ns = race.answers[0].time_ns if race.answers else self.stage.now
        if any(self._excused(seat, began_ns) for seat in set(self.state.players) - set(race.order)):
            race = replace(race, lost_ns=self.stage.now)  # which leaves it to the master
        self.play(dinner.Call(RED_SLOT, race))

    def _excused(self, sleeper: Seat, race_ns: int) -> bool:
        """Their button may have swallowed an answer, or they were away for the trigger."""
        lately_ns = race_ns - seconds(self.settings.false_alarm_seconds)
        return (
            sleeper in self.stage.faults
            or self.stage.faulted_at.get(sleeper, lately_ns) > lately_ns
            or self._returned_at.get(sleeper, race_ns) > race_ns
        )

    def _leave(self, seat: Seat) -> None:
        if self.umpire.is_alone(seat):
            self.umpire.take()
            self.play(dinner.Leave(seat))

    def _replace(self, slot: int) -> None:
        self.umpire.take()
        self.play(dinner.Replace(slot))

    def _open_doubt(self) -> None:
        self._picker = None
        if doubt := self.state.doubt:
            self.race = doubt.race
            self._picker = Picker(
                self.stage, doubt.candidates, lambda seat: self.play(dinner.Decide(seat))
            )

    # Events

    def tell(self, event: dinner.Event) -> None:
        self.voice.tell(event, self.state)
        match event:
            case dinner.Verdict(seat, card, race):
                self.reset()
                self.race, self._verdict = race, (event, self.stage.now)
                self.timers.start("stragglers", seconds(self.settings.straggler_seconds))
                self.timers.start("overrule", seconds(self.settings.overrule_seconds))
                if race.answers:
                    emit_race(self.stage, race)
                self.stage.emit("verdict", colour=card.colour, seat=seat, at_ns=self.stage.now)
            case dinner.Doubted(slot, candidates):
                self.reset()
                colour = "red" if slot == RED_SLOT else "blue"
                self.stage.say(self.prompt())
                self.stage.emit("doubt", colour=colour, seats=candidates)
            case dinner.Overruled(seat):
                self.reset()
                self.stage.emit("overrule", seat=seat)
            case dinner.Naming(namer):
                self.umpire.take()
                if namer == self.state.outgoing:  # the last master's hold now means "that's me"
                    self.timers.cancel("overrule")
            case dinner.NewMaster(seat):
                self.stage.emit("master", seat=seat)
            case dinner.Left(seat):
                self.stage.emit("left", seat=seat)
            case dinner.Returned(seat):
                self._returned_at[seat] = self.stage.now
                self.stage.emit("returned", seat=seat)

    def status(self) -> list[Line]:
        return self.voice.status(self.state)

    def prompt(self) -> Line:
        if self._picker:
            return self.phrase("prompt_doubt", who=self.stage.who(self._picker.chosen))
        return self.voice.prompt(self.state)

    def ending(self) -> Line:
        return self.voice.ending(self.state)

    def story(self) -> Story:
        return self.voice.story(self.match.events, self.state)

    def summary(self) -> dict[str, object]:
        state = self.state
        away = sorted(state.away)
        return {
            "master": state.master,
            "scores": state.scores,
            "away": away,
            "winner": state.winner,
        }

    def scene(self) -> lights.Scene:
        state = self.state
        scores = lights.Scores(tuple(state.scores.values()), TARGET)
        strip: lights.Picture = scores
        lamps = order_lamps(self.race.order) if "stragglers" in self.timers else {}
        if self._verdict:
            verdict, at_ns = self._verdict
            colour = lights.BLUE if verdict.card.colour == "blue" else lights.RED
            strip = lights.Verdict(scores, state.seats.index(verdict.seat), colour, at_ns)
            if state.winner:
                strip = lights.Victory(at_ns)
        if state.master:
            lamps[state.master] = lights.Steady(lights.GOLD)
        if state.namer:
            lamps[state.namer] = lights.Blink(lights.VIOLET)
        return lights.Scene(strip, lamps | (self._picker.lamps() if self._picker else {}))

    def rehearse(self, crew: Crew) -> Script:
        return bots.dine(self, crew)

    # Pages

    def actions(self, seat: Seat) -> dict[str, Action]:
        if self._picker and seat == self.state.master:
            return self._picker.actions()
        moves: dict[str, dinner.Move] = {
            "accept": dinner.Accept(seat),
            "come_back": dinner.Return(seat),
        }
        if seat == self.state.master:
            moves["hand_over"] = dinner.HandOver()
        if seat == self.state.outgoing:
            moves["keep"] = dinner.Keep()
        if self._may_overrule(seat):
            moves["overrule"] = dinner.Overrule()
        offers = {
            name: Action(self.phrase(name), self._move(move))
            for name, move in moves.items()
            if not objection(self.state, move)
        }
        if not objection(self.state, dinner.Leave(seat)):
            offers["step_out"] = Action(self.phrase("step_out"), partial(self._leave, seat))
        if "hand_over" not in offers:
            return offers
        calls = {
            f"call.{slot}": Action(self.phrase(f"call_{slot}"), partial(self._call, slot))
            for slot in SLOTS
            if self.state.cards[slot - 1]
        }
        false_alarm = Action(self.phrase("false_alarm"), self.umpire.take)
        return calls | {"false_alarm": false_alarm} | offers

    def paused_actions(self, seat: Seat) -> dict[str, Action]:
        return {
            f"replace.{slot}": Action(self.phrase("replace", n=slot), partial(self._replace, slot))
            for slot in SLOTS
            if seat == self.state.master and not objection(self.state, dinner.Replace(slot))
        }

    def hand(self, seat: Seat) -> Hand:
        hand, state = super().hand(seat), self.state
        if self.over:
            return hand
        if seat == state.namer != state.outgoing:
            return structs.replace(hand, prompt=self.phrase("name_someone"))
        if seat != state.master:
            watching = seat in state.players and state.master and not state.doubt
            return structs.replace(hand, prompt=self.phrase("watch")) if watching else hand
        first, second, _ = state.unanswered
        note = self.phrase("unanswered", first=first, second=second)
        return structs.replace(
            hand, note=self.phrase("waiting") if self.umpire.red_called else note
        )

    def place(self, place: Place) -> Place:
        seat, state = place.seat, self.state
        role = None
        if seat == (state.winner or state.master):
            role = self.phrase("role_winner" if state.winner else "role_master")
        return structs.replace(place, role=role, score=state.scores[seat], away=seat in state.away)

    def cards(self) -> tuple[Card, ...]:
        return tuple(
            Card(card.colour, slot, *(self.deck.texts(card) or (self.phrase("own_card"), None)))
            for slot, card in enumerate(self.state.cards, 1)
            if card
        )
