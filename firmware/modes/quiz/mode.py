"""A question, from the opening of the buzzers to the last judgement."""

from collections.abc import Hashable
from functools import partial

from firmware.base.clock import seconds
from firmware.base.words import line
from firmware.model.edges import Press
from firmware.modes.framework import races
from firmware.modes.quiz import reading
from firmware.modes.quiz.base import QuizBase
from game import Race, quiz
from game.seats import Seat

TOO_LATE_NS = seconds(1)  # a judgement so soon after the sand was meant for the one who ran out
NEXT_QUESTION_NS = seconds(3)  # before buzzers open by themselves, for late hands to lift


class Quiz(QuizBase):
    def reset(self) -> None:
        self.timers.clear()
        self.judged = None
        self.reader = reading.Reader(self)
        self._warned: set[Seat] = set()  # of a false start, on this question
        self._resume(self.state.race)
        self._await_question()

    def begin(self) -> None:
        if self.coached:
            self.say("rules_during_question" if self.opens_itself else "rules")
        self.introduce()
        if self.kit:
            self.say("answers_on_the_page")
        self.reader.ask()

    def rewound(self, undone: quiz.Move) -> None:
        is_under_way = self.is_open and self._raced_for == self.state.question and not self.over
        if is_under_way and isinstance(undone, quiz.Adjust | quiz.Regroup | quiz.End):
            self._call_next()
            if not self.in_line:
                self._await_a_buzz()
            return
        self.reset()
        if isinstance(undone, quiz.Judge):
            self.timers.cancel("question")
            self._resume(undone.race)

    def _resume(self, race: Race) -> None:
        """Picks a question up where it stood, with no sand running against anyone."""
        self.timers.cancel("sand", "tie", "unused")
        self.race = races.in_the_past(race, self.stage.now)
        self.opened_ns = self.stage.now if race.answers else None
        self._raced_for = self.state.question
        self._line_up(self._one_for_each_side(race.first(self.state.players)))

    @property
    def step(self) -> Hashable:
        return self.state, self.opened_ns, self.in_line

    @property
    def is_open(self) -> bool:
        return self.opened_ns is not None

    @property
    def opens_itself(self) -> bool:
        return self.settings.buzzers == "during_question"

    @property
    def answering(self) -> Seat | None:
        return self.in_line[0] if len(self.in_line) == 1 else None

    def open(self) -> None:
        self.race, self.opened_ns = Race(), self.stage.now
        self._raced_for = self.state.question
        self.stage.sound("open")
        self.stage.emit("open", at_ns=self.stage.now)
        self.timers.cancel("question")
        self._await_a_buzz()

    def close_unless_used(self) -> None:
        if not self.race.answers:
            self._resume(Race())
            self._await_question()

    def _await_question(self) -> None:
        if self.opens_itself and not self.is_open and not self.over:
            self.timers.start("question", NEXT_QUESTION_NS, self.open)

    def _await_a_buzz(self) -> None:
        """Buzzers that opened by themselves stay open, since the host may take their time."""
        if self.settings.open_seconds and not self.opens_itself:
            self.timers.start("unused", seconds(self.settings.open_seconds), self.skip)

    def skip(self) -> None:
        self.say("skipped")
        self.stage.say(*self.score_lines())
        self.play(quiz.Skip())

    def buzz(self, press: Press) -> None:
        seat = press.button
        if self.opened_ns is None or press.time_ns < self.opened_ns:
            with self.stage.instantly(seat):
                self._false_start(press)
        elif ("locked", seat) not in self.timers and seat not in self.race.order:
            self.race = self.race.joined_by(races.answer(press))
            if "tie" not in self.timers:
                self.timers.start("tie", press.tie_window_ns, self._call_next, since=press.time_ns)

    def _false_start(self, press: Press) -> None:
        seat, lockout_ns = press.button, seconds(self.settings.lockout_seconds)
        team = self.state.team_of(seat)
        for mate in team:
            self.timers.start(("locked", mate), lockout_ns, since=press.time_ns)
        self.stage.emit("false_start", seat=seat, time_ns=press.time_ns)
        if seat not in self._warned:  # once is enough, or a child could drown the question
            self._warned.update(team)
            self.stage.refuse(self.phrase("too_early", who=self.side_within(seat)))

    def _call_next(self) -> None:
        first = self._first()
        if first != self.in_line and not (self._chosen and self.answering in first):
            with self.stage.instantly(*first):
                self._give_floor(*first)

    def _first(self) -> tuple[Seat, ...]:
        """Who may be next. A button that could not be heard may have been pressed before them."""
        race, players = self.race, self.state.players
        if self.opened_ns is not None and (answers := race.among(players).answers):
            self.race = self.stage.silences.allowed_for(race, self.opened_ns, answers[0].time_ns)
        return self._one_for_each_side(self.race.first(players), self.answering)

    def _one_for_each_side(
        self, seats: tuple[Seat, ...], speaking: Seat | None = None
    ) -> tuple[Seat, ...]:
        """Teammates who tie are no doubt. Whoever has the floor keeps it, or else the earliest."""
        speakers: dict[tuple[Seat, ...], Seat] = {}
        for seat in (speaking, *self.race.order, *seats):
            if seat in seats:
                speakers.setdefault(self.state.team_of(seat), seat)
        return tuple(sorted(speakers.values()))

    def _line_up(self, seats: tuple[Seat, ...], chosen: bool = False) -> None:
        self.in_line, self._chosen = seats, chosen
        choose = partial(self._give_floor, chosen=True)
        self.picker = races.Picker(self.stage, seats, choose) if len(seats) > 1 else None

    def _give_floor(self, *seats: Seat, chosen: bool = False) -> None:
        self._line_up(seats, chosen)
        self.timers.cancel("sand", "unused")
        if seat := self.answering:
            self.stage.sound(f"note{seat}")
            self.stage.speech.drop("score", reading.TOPIC)  # the table has moved on
            self.say("answering", who=self.stage.who(seat))
            self.stage.emit("buzz", seat=seat, at_ns=self.stage.now)
            self.turn_sand()
        elif seats:
            self.stage.sound("doubt")
            self.stage.say(self.phrase("tie", who=self.stage.one_of(seats)))
            self.say("prompt_tie", who=self.stage.who(seats[0]))
            self.stage.emit("doubt", seats=seats)
        else:
            self._await_a_buzz()

    def turn_sand(self) -> None:
        if self.answering and self.settings.answer_seconds:
            self.timers.start("sand", seconds(self.settings.answer_seconds), self._time_up)

    def _time_up(self) -> None:
        self.timers.start("too late", TOO_LATE_NS)
        self.stage.sound("timeout")
        self.say("time_up")
        self.judge(False)

    def judge(self, right: bool) -> None:
        assert self.answering
        self.play(quiz.Judge(self.answering, right, self.race))

    def tell(self, event: quiz.Event) -> None:
        if isinstance(event, quiz.NewQuestion | quiz.SuddenDeath | quiz.Won):
            self.reader.give_answer()
        super().tell(event)
        match event:
            case quiz.Judged():
                self._tell_judged(event)
            case quiz.NewQuestion():
                self._move_on()
            case quiz.Left(seat) if seat in self.in_line:
                self._give_floor(*self._first())
            case quiz.Regrouped() | quiz.SuddenDeath() if self.in_line:
                if self._raced_for == self.state.question:
                    self._call_next()
            case quiz.Won():
                self.timers.cancel("sand", "tie", "unused", "question")
                self.stage.speech.drop(reading.TOPIC)
                self._line_up(())

    def _tell_judged(self, judged: quiz.Judged) -> None:
        stage, seat, right = self.stage, judged.seat, judged.right
        self._resume(judged.race)
        self._line_up(())
        self.judged = (seat, stage.now) if right else None
        races.emit_race(stage, judged.race)
        stage.emit("answer", seat=seat, right=right, at_ns=stage.now)
        stage.sound("right" if right else "wrong")
        stage.speech.drop_all()
        if right or "too late" not in self.timers:
            self.say("right" if right else "wrong")
        if right or self.settings.penalty:
            stage.say(self.score_line(seat), topic="score")
        if self.state.missed and not self.over:
            if team := self.team_name(seat):
                self.say("team_is_out", team=team)
            self._give_floor(*self._first())
            if self.opens_itself and not self.in_line:  # that buzz may have cut the question short
                self.reader.ask()

    def _move_on(self) -> None:
        self.stage.silences.losses_are_known()
        self.opened_ns = None
        self._line_up(())
        self.timers.cancel("sand", "unused")
        self._warned.clear()
        self._await_question()
        if not self.over:
            self.reader.ask()
            self.teach(line("box.tip_undo"), line("box.tip_pause"))
