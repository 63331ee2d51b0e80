"""The quiz at the box. On the host's lid button, a tap opens or says right, and a hold, wrong."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Annotated

from msgspec import Meta, structs

from firmware.bots.crew import Crew, Script
from firmware.buttons.edges import LID, Press
from firmware.buttons.gestures import NOTHING, Controls
from firmware.clock import seconds
from firmware.lights import scene as lights
from firmware.modes import races
from firmware.modes.mode import Mode
from firmware.page import HOST, Place, Story
from firmware.settings.schema import Seconds, Section
from firmware.stage import Action
from firmware.words import Line, line
from game import Race, quiz
from game.seats import Seat

TOO_LATE_NS = seconds(1)  # a judgement so soon after the sand was meant for the one who ran out


class QuizSettings(Section, frozen=True):
    target: Annotated[int, Meta(ge=1, le=100)] = 5
    penalty: Annotated[int, Meta(ge=0, le=10)] = 0
    answer_seconds: Seconds = 10
    lockout_seconds: Seconds = 1


class Quiz(Mode[quiz.State, quiz.Move, quiz.Event]):
    name = "quiz"
    rules = quiz
    Settings = QuizSettings
    settings: QuizSettings
    colour = lights.CYAN

    def options(self) -> quiz.Options:
        return quiz.Options(self.settings.target, self.settings.penalty)

    def reset(self) -> None:
        self.timers.clear()
        self._judged: tuple[Seat, int] | None = None
        self._resume(self.state.race)

    def begin(self, coached: bool) -> None:
        super().begin(coached)
        self.say("target", n=self.settings.target)

    def rewound(self, undone: quiz.Move) -> None:
        self.reset()
        if isinstance(undone, quiz.Judge):
            self._resume(undone.race)

    def _resume(self, race: Race) -> None:
        """Picks a question up where it stood, with no sand running against anyone."""
        self.timers.cancel("sand", "tie")
        self.race = _over_by(race, self.stage.now)
        self._opened_ns = self.stage.now if race.answers else None
        self._line_up(race.first(self.state.players))

    @property
    def over(self) -> bool:
        return self.state.winner is not None

    @property
    def step(self) -> Hashable:
        return self.state, self._opened_ns, self._next

    @property
    def _answering(self) -> Seat | None:
        return self._next[0] if len(self._next) == 1 else None

    def controls(self, seat: Seat) -> Controls:
        return NOTHING if self.over else Controls(press=self._buzz)

    def lid(self, usual: Controls) -> tuple[Controls, Hashable]:
        if self.over:
            return super().lid(usual)
        if "too late" in self.timers:
            return NOTHING, self.step
        if self._picker:
            return self._picker.controls(), self.step
        tap, *holds = self.actions(HOST).values()

        def count(taps: int) -> None:
            if taps == 1:
                tap.run()
            elif usual.count:
                self._turn_sand()  # it was no judgement after all
                usual.count(taps)

        controls = Controls(
            press=lambda _: self.timers.cancel("sand"),  # the answer came in time
            count=count,
            hold=holds[0].run if holds else usual.hold,
        )
        return controls, self.step

    def actions(self, seat: Seat) -> dict[str, Action]:
        if seat != HOST or self.over or "too late" in self.timers:
            return {}
        if self._picker:
            return self._picker.actions()
        if self._answering:
            return {
                "right": Action(self.phrase("right_button"), partial(self._judge, True)),
                "wrong": Action(self.phrase("wrong_button"), partial(self._judge, False)),
            }
        if self._opened_ns is None:
            return {"open": Action(self.phrase("open_button"), self._open)}
        return {"skip": Action(self.phrase("skip_button"), self._skip)}

    def edges_lost(self, since_ns: int) -> None:
        if self._opened_ns is not None and self.race.lost_ns is None:
            self.race = replace(self.race, lost_ns=since_ns)

    def _open(self) -> None:
        self.race, self._opened_ns = Race(), self.stage.now
        self.stage.sound("open")
        self.stage.emit("open", at_ns=self.stage.now)

    def _skip(self) -> None:
        self.say("skipped")
        self.stage.say(*races.score_lines(self.stage, self.state.scores))
        self.play(quiz.Skip())

    def _buzz(self, press: Press) -> None:
        seat = press.button
        if self._opened_ns is None or press.time_ns < self._opened_ns:
            lockout = seconds(self.settings.lockout_seconds)
            self.timers.start(("locked", seat), lockout, since=press.time_ns)
            self.stage.emit("false_start", seat=seat, time_ns=press.time_ns)
        elif ("locked", seat) not in self.timers and seat not in self.race.order:
            self.race = self.race.joined_by(races.answer(press))
            if "tie" not in self.timers:
                self.timers.start("tie", press.doubt_ns, self._call_next, since=press.time_ns)

    def _call_next(self) -> None:
        first = self.race.first(self.state.players)
        if first != self._next and not (self._chosen and self._answering in first):
            self._give_floor(*first)

    def _line_up(self, seats: tuple[Seat, ...], chosen: bool = False) -> None:
        self._next, self._chosen = seats, chosen
        choose = partial(self._give_floor, chosen=True)
        self._picker = races.Picker(self.stage, seats, choose) if len(seats) > 1 else None

    def _give_floor(self, *seats: Seat, chosen: bool = False) -> None:
        self._line_up(seats, chosen)
        self.timers.cancel("sand")
        if seat := self._answering:
            self.stage.sound(f"note{seat}")
            self.say("answering", who=self.stage.who(seat))
            self.stage.emit("buzz", seat=seat, at_ns=self.stage.now)
            self._turn_sand()
        elif seats:
            self.stage.sound("doubt")
            self.stage.say(self.phrase("tie", who=self.stage.all_of(seats)), self.prompt())
            self.stage.emit("doubt", seats=seats)

    def _turn_sand(self) -> None:
        if self._answering and self.settings.answer_seconds:
            self.timers.start("sand", seconds(self.settings.answer_seconds), self._time_up)

    def _time_up(self) -> None:
        self.timers.start("too late", TOO_LATE_NS)
        self.stage.sound("timeout")
        self.say("time_up")
        self._judge(False)

    def _judge(self, right: bool) -> None:
        assert self._answering
        self.play(quiz.Judge(self._answering, right, self.race))

    def tell(self, event: quiz.Event) -> None:
        stage, state = self.stage, self.state
        match event:
            case quiz.Judged(seat, right, race):
                self._resume(race)
                self._line_up(())
                self._judged = (seat, stage.now) if right else None
                races.emit_race(stage, race)
                stage.emit("answer", seat=seat, right=right, at_ns=stage.now)
                stage.sound("right" if right else "wrong")
                self.say("right" if right else "wrong")
                if right or self.settings.penalty:
                    stage.say(line("box.score", who=stage.who(seat), n=state.scores[seat]))
                if state.missed and not self.over:
                    self._give_floor(*race.first(state.players))
            case quiz.NewQuestion():
                self._opened_ns = None
                self._line_up(())
                self.say("next_question")
            case quiz.Won(seat):
                stage.sound("victory")
                self.say("won", who=stage.who(seat))

    def status(self) -> list[Line]:
        scores = races.score_lines(self.stage, self.state.scores)
        if self.over:
            scores.append(self.ending())
        elif seat := self._answering:
            scores.append(self.phrase("answering", who=self.stage.who(seat)))
        return scores

    def prompt(self) -> Line:
        if self._picker:
            return self.phrase("prompt_tie", who=self.stage.who(self._picker.chosen))
        if self._answering:
            return self.phrase("prompt_answer")
        return self.phrase("prompt_closed" if self._opened_ns is None else "prompt_open")

    def scene(self) -> lights.Scene:
        state, sand = self.state, self.timers.get("sand")
        scores = lights.Scores(state.points, self.settings.target)
        strip: lights.Picture = scores
        lamps: dict[Seat, lights.Lamp] = {}
        if sand:
            strip = lights.Sand(sand.start_ns, sand.end_ns)
        elif state.winner:
            strip = lights.Victory(self._judged[1]) if self._judged else scores
            return lights.Scene(strip, {state.winner: lights.Steady(lights.GOLD)})
        elif self._opened_ns is not None and not self._next:
            strip = lights.Wash(self.colour)
        elif self._opened_ns is None and self._judged:
            seat, at_ns = self._judged
            strip = lights.Verdict(scores, state.seats.index(seat), self.colour, at_ns)
        for seat in state.seats:
            if ("locked", seat) in self.timers:
                lamps[seat] = lights.Steady(lights.VIOLET, 0.3)
        if self._answering:
            lamps |= races.order_lamps(self.race.among(state.players).order)
            lamps[self._answering] = lights.Steady(lights.GOLD)
        return lights.Scene(strip, lamps | (self._picker.lamps() if self._picker else {}))

    def ambience(self) -> str | None:
        return "sand" if "sand" in self.timers else None

    def place(self, place: Place) -> Place:
        role = self.phrase("role_answering") if place.seat == self._answering else None
        return structs.replace(place, role=role, score=self.state.scores[place.seat])

    def summary(self) -> dict[str, object]:
        return {"scores": self.state.scores, "winner": self.state.winner}

    def ending(self) -> Line:
        assert self.state.winner
        return self.phrase("won", who=self.stage.who(self.state.winner))

    def story(self) -> Story:
        judged = [event for event in self.match.events if isinstance(event, quiz.Judged)]
        closest = races.closest_finish(self.stage, (each.race.answers[:2] for each in judged))
        return Story((*closest, self.phrase("questions", n=self.state.question)))

    def rehearse(self, crew: Crew) -> Script:
        if self._opened_ns is not None and not self._next:
            for seat in sorted(crew.seats & set(self.state.players)):
                crew.tap(seat, after=crew.pause(0.2, 0.8) if crew.alone else crew.pause(1.5, 4))
            yield 4
        elif crew.alone:
            wrong = self._answering and crew.rng.random() < 0.3
            yield crew.hold(LID) if self._picker or wrong else crew.tap(LID)


def _over_by(race: Race, now: int) -> Race:
    """The clock restarts with the box, so a saved race can seem to lie in the future."""
    ahead = max([0, *(each.time_ns - now for each in race.answers)])
    if not ahead:
        return race
    back = ahead + seconds(1)
    answers = tuple(replace(each, time_ns=each.time_ns - back) for each in race.answers)
    return Race(answers, None if race.lost_ns is None else race.lost_ns - back)
