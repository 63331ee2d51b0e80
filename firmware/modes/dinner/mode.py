"""From the master's call to the verdict, and what follows from each event."""

from collections.abc import Hashable
from dataclasses import replace

from firmware.base.clock import seconds
from firmware.base.words import Line, line
from firmware.model.edges import Press
from firmware.model.guest_list import GuestId
from firmware.model.saves import Setup
from firmware.modes.dinner import voice
from firmware.modes.dinner.cue import Cue
from firmware.modes.dinner.faces import Deck
from firmware.modes.dinner.settings import DinnerSettings
from firmware.modes.dinner.slips import Reading
from firmware.modes.dinner.umpire import Umpire
from firmware.modes.framework.mode import Mode
from firmware.modes.framework.races import DOUBT, Picker, emit_race, in_the_past
from firmware.modes.framework.stage import Stage
from game import Race, Rules, dinner
from game.dinner.objections import objection_to_calling
from game.dinner.state import RED_SLOT, Slot
from game.seats import Seat

REMINDER_NS = seconds(30)
LATER_TIPS = (  # one after each verdict
    "dinner.tip_unanswered", "dinner.tip_miscount", "dinner.tip_false_alarm",
    "dinner.tip_hand_over", "box.tip_pause",
)  # fmt: skip


DinnerRules = Rules[dinner.State, dinner.Move, dinner.Event]


class Dinner(Mode[DinnerSettings, dinner.State, dinner.Move, dinner.Event]):
    def __init__(
        self, stage: Stage, setup: Setup, settings: DinnerSettings, rules: DinnerRules
    ) -> None:
        self.deck = Deck(setup.kit)
        super().__init__(stage, setup, settings, rules)
        self.umpire = Umpire(self.settings, self.timers, lambda: self.state.players, self._call_red)
        self.cue = Cue(stage, self.timers, self.umpire, lambda: self.state, self._call)
        self.voice = voice.DinnerVoice(stage, self.deck)
        self._outgoing: Seat | None = None  # who is handing over

    def _options(self) -> dinner.Options:
        return self.deck.options()

    def reset(self) -> None:
        self.timers.clear()
        self.cue.drop()
        self.race = Race()
        self.verdict: tuple[dinner.Verdict, int] | None = None
        self._returned_at: dict[Seat, int] = {}
        self._telling_verdict = False
        self._open_doubt()

    def rewound(self, undone: dinner.Move) -> None:
        self.reset()
        if isinstance(undone, dinner.Call | dinner.Ask):
            self.umpire.recall(in_the_past(undone.race, self.stage.now))
        else:
            self.umpire.keep_open()

    def begin(self) -> None:
        super().begin()
        self.voice.open(self.state)

    @property
    def chairs(self) -> dict[GuestId, Seat]:
        return {GuestId(seat): seat for seat in self.state.seats}

    @property
    def away(self) -> frozenset[Seat]:
        return self.state.away

    @property
    def over(self) -> bool:
        return self.state.winner is not None

    @property
    def step(self) -> Hashable:
        return self.state.master, self.state.doubt, self.state.taken

    @property
    def bots_to_name(self) -> list[Seat]:
        return sorted(self.cue.bots - {self.state.outgoing}) if self.state.namer else []

    @property
    def bots_name_their_own(self) -> bool:
        return self.state.namer in self.cue.bots and bool(self.bots_to_name)

    def may_overrule(self, seat: Seat) -> bool:
        appeal, timers = self.state.appeal, self.timers
        in_time = "overrule" in timers or "after speech" in timers or self._telling_verdict
        return bool(appeal and seat == appeal.before.master and in_time)

    def slap(self, press: Press) -> None:
        by_bot = press.button in self.stage.bots
        self.umpire.slap(press, by_bot=by_bot)
        if by_bot:
            self.cue.bot_answered()

    def call(self, slot: Slot) -> None:
        if self.cue.is_needed and not objection_to_calling(self.state, slot):
            self.cue.give(slot, self.voice.acted(self.state, slot).trigger)
        else:
            self._call(slot)

    def _call(self, slot: Slot) -> None:
        self.umpire.hear_call()
        if reason := objection_to_calling(self.state, slot):
            self._refused(dinner.Call(slot, self.umpire.race), reason)
        elif slot == RED_SLOT:
            self.umpire.call_red()
        elif (reading := self.umpire.take(slot)).race != Race():
            self._judge(slot, reading)
        elif self._can_ask and (unheard := self._unheard_lately()):
            self._judge(slot, Reading(Race(), frozenset(unheard), maybe_nobody=True))
        elif "unanswered" not in self.timers:
            self.play(dinner.Unanswered(slot))
            self.timers.start("unanswered", seconds(self.settings.unanswered_seconds))

    def _call_red(self, reading: Reading) -> None:
        race, suspects = reading.race, reading.suspects
        began_ns = race.answers[0].time_ns if race.answers else self.stage.now
        sleepers = set(self.state.players) - set(race.order)
        if any(self._excused(seat, began_ns) for seat in sleepers):
            race = replace(race, lost_ns=self.stage.now)  # which leaves it to the master
        gone = set(filter(self.umpire.may_have_gone, sleepers)) if self._can_ask else set()
        if gone and gone == sleepers:
            suspects |= set(race.last(race.order))
        self._judge(RED_SLOT, Reading(race, suspects))
        if gone:
            self.stage.teach(self.phrase("tip_gone"))

    def _judge(self, slot: Slot, reading: Reading) -> None:
        race, players = reading.race, self.state.players
        if race.answers:
            first_ns = race.answers[0].time_ns
            until_ns = self.stage.now if slot == RED_SLOT else first_ns
            race = self.stage.silences.allowed_for(race, first_ns - self._longest_race_ns, until_ns)
        takers = set(race.last(players) if slot == RED_SLOT else race.first(players))
        suspects = set(reading.suspects)
        if reading.maybe_nobody and self.state.master:
            suspects.add(self.state.master)
        if suspects <= takers or not self._can_ask:
            self.play(dinner.Call(slot, race))
        else:
            self.play(dinner.Ask(slot, race, tuple(sorted(takers | suspects))))

    def _unheard_lately(self) -> tuple[Seat, ...]:
        """The players whose answer may not have reached the box."""
        unheard = self.stage.silences.during(self.stage.now - self._longest_race_ns, self.stage.now)
        return tuple(seat for seat in unheard if seat in self.state.players)

    @property
    def _longest_race_ns(self) -> int:
        return seconds(self.settings.false_alarm_seconds)

    @property
    def _can_ask(self) -> bool:
        """A bot has seen no more of a slip than the box has."""
        return self.state.master not in self.stage.bots

    def _excused(self, sleeper: Seat, race_ns: int) -> bool:
        """Their button may have swallowed an answer, or they were away for the trigger."""
        lately_ns = race_ns - self._longest_race_ns
        return (
            sleeper in self.stage.faults
            or self.stage.faulted_at.get(sleeper, lately_ns) > lately_ns
            or self._returned_at.get(sleeper, race_ns) > race_ns
        )

    def false_alarm(self) -> None:
        self.umpire.false_alarm()
        if self.state.master in self.stage.bots and not self.state.taken:
            self.umpire.fidgets.forgive_all()  # a newcomer was only trying their button

    def leave(self, seat: Seat) -> None:
        if self.umpire.is_alone(seat):
            self.umpire.drop()
            self.play(dinner.Leave(seat))

    def make_master(self, seat: Seat) -> None:
        if self.state.master:
            self.play(dinner.HandOver())
        self.play(dinner.Keep() if seat == self.state.outgoing else dinner.Accept(seat))

    def replace(self, slot: Slot) -> None:
        self.cue.drop()
        self.umpire.drop()
        self.play(dinner.Replace(slot))

    def _open_doubt(self) -> None:
        self.picker = None
        if doubt := self.state.doubt:
            self.race = doubt.race
            self.picker = Picker(
                self.stage, self._in_turn(doubt.candidates), self._decide, self.state.master
            )

    def _in_turn(self, candidates: tuple[Seat, ...]) -> tuple[Seat, ...]:
        """The master, who stands for nobody, is offered last."""
        return tuple(sorted(candidates, key=lambda seat: seat == self.state.master))

    def _decide(self, seat: Seat) -> None:
        self.play(dinner.Decide(seat))
        self.umpire.vouch_for(seat)

    def _remind(self, after_ns: int = REMINDER_NS) -> None:
        """A table that has not answered the box is asked again, less and less often."""

        def ask_again() -> None:
            if not self.over and (self.picker or not self.state.master):
                self.stage.reply(self.voice.standing(self.state), self.waiting_for())
                self._remind(max(2 * after_ns, REMINDER_NS))

        self.timers.start("reminder", after_ns, ask_again)

    def waiting_for(self) -> Line:
        if self.picker:
            return self.phrase("prompt_doubt", who=self.picker.name(self.picker.chosen))
        return self.voice.prompt(self.state)

    def tell(self, event: dinner.Event) -> None:
        self.voice.tell(event, self.state)
        match event:
            case dinner.Verdict():
                self._after_verdict(event)
            case dinner.Doubted(slot, candidates):
                self.reset()
                self.umpire.settled()
                self.stage.silences.losses_are_known()
                colour = "red" if slot == RED_SLOT else "blue"
                self.stage.say(self.waiting_for())
                self._remind()
                self.stage.emit("doubt", colour=colour, seats=self._in_turn(candidates))
            case dinner.Noted() if self.picker:  # the master's answer was "nobody"
                self.reset()
                self.stage.speech.drop(DOUBT)
                self.stage.say(line("box.play_on"))
            case dinner.Overruled(seat):
                self.reset()
                self.umpire.false_alarm()  # the hold began with a press
                self.stage.emit("overrule", seat=seat)
            case dinner.Naming(namer):
                self._after_naming(namer)
            case dinner.NewMaster(seat):
                self._after_new_master(seat)
            case dinner.Returned(seat) | dinner.Joined(seat):
                self._returned_at[seat] = self.stage.now

    def _after_verdict(self, verdict: dinner.Verdict) -> None:
        stage, settings, race = self.stage, self.settings, verdict.race
        self.reset()
        self.umpire.settled()
        stage.silences.losses_are_known()
        self.race, self.verdict = race, (verdict, stage.now)
        self._telling_verdict = True
        self.timers.start("stragglers", seconds(settings.straggler_seconds))
        self.timers.start("overrule", seconds(settings.overrule_seconds))
        if race.answers:
            emit_race(stage, race)
        stage.emit("verdict", colour=verdict.card.colour, seat=verdict.seat, at_ns=stage.now)
        if fidgets := self.umpire.card_taken(race):
            stage.speech.mention(self.phrase("fidgeting", who=stage.all_of(sorted(fidgets))))
        elif self.voice.mixes_humans_and_bots(self.state):
            return  # the tips are about buttons and slips, and the page has their controls
        elif race.answers and self.state.master and not self.over:  # a red card is busy enough
            assert self.state.appeal and self.state.appeal.before.master
            overrule = self.phrase("tip_overrule", who=stage.who(self.state.appeal.before.master))
            self.teach(overrule, *map(line, LATER_TIPS))

    def _after_naming(self, namer: Seat) -> None:
        self.cue.drop()
        # One who has gone was taken out in a pause, where a hold would not mean "that's me".
        self._remind(seconds(1) if namer in self.state.away else REMINDER_NS)
        if namer == self.state.outgoing:
            # Four taps may have been meant for three, so the race waits for a change of mind.
            self.umpire.suspend()
            self._outgoing = namer
            self._close_appeal()  # the last master's hold now means "that's me"

    def _after_new_master(self, seat: Seat) -> None:
        self.stage.emit("master", seat=seat)
        if self._outgoing not in (None, seat):
            self.umpire.drop()
        self._outgoing = None
        self.umpire.keep_open()
        if "after speech" in self.timers:  # the verdict goes on, with its red card
            self._telling_verdict = True

    def _close_appeal(self) -> None:
        self.timers.cancel("overrule", "after speech")
        self._telling_verdict = False

    def speech_ended(self) -> None:
        if self._telling_verdict:
            self._telling_verdict = False
            self.timers.start("after speech", seconds(self.settings.overrule_after_speech_seconds))

    def summary(self) -> dict[str, object]:
        state = self.state
        away = sorted(state.away)
        return {
            "master": state.master,
            "scores": state.scores,
            "away": away,
            "winner": state.winner,
        }
