"""What the box says at dinner."""

from collections import Counter
from collections.abc import Iterable

from firmware.clock import ms
from firmware.modes.dinner.deck import Deck
from firmware.modes.races import closest_finish, duration, score_lines
from firmware.page import Story
from firmware.stage import Stage
from firmware.words import Line, line
from game import Answer, dinner
from game.dinner.state import RED_SLOT

WORTH_TELLING_NS = ms(300)  # a wider margin was plain for all to see


class Voice:
    def __init__(self, stage: Stage, deck: Deck) -> None:
        self._stage = stage
        self._deck = deck

    def opening(self, state: dinner.State) -> list[Line]:
        lay_out = line("dinner.lay_out", n=len(state.seats))
        return [*(self._cards(state) or [lay_out]), *self._standing(state)]

    def status(self, state: dinner.State) -> list[Line]:
        scores = score_lines(self._stage, state.scores)
        if state.winner:
            return [self.ending(state), *scores]
        away = [line("dinner.is_away", who=self._stage.who(seat)) for seat in sorted(state.away)]
        barred = [line("dinner.refused_red_barred")] if state.red_barred else []
        return [*self._standing(state), *self._cards(state), *barred, *scores, *away]

    def prompt(self, state: dinner.State) -> Line:
        if not state.master:
            handing_over = state.namer == state.outgoing
            return line("dinner.prompt_hand_over" if handing_over else "dinner.prompt_naming")
        bots = self._stage.bots
        among_bots = state.master not in bots and bots.issuperset(state.players) and state.players
        return line("dinner.prompt_cue" if among_bots else "dinner.prompt")

    def tell(self, event: dinner.Event, state: dinner.State) -> None:
        stage, who = self._stage, self._stage.who
        match event:
            case dinner.Verdict(seat, card, race):
                stage.sound(card.colour)
                how = card.colour if race.answers else "unnoticed"
                stage.say(line(f"dinner.verdict_{how}", who=who(seat)))
                if len(duel := _duel(event)) == 2 and not race.ties():
                    margin = duel[1].time_ns - duel[0].time_ns
                    if margin < WORTH_TELLING_NS:
                        stage.say(line("dinner.margin", margin=duration(margin)))
                stage.say(line("box.points", n=state.scores[seat]))
            case dinner.Doubted():
                stage.sound("doubt")
                stage.say(*self._standing(state))
            case dinner.Overruled(seat):
                stage.sound("undo")
                stage.say(line("dinner.overruled", who=who(seat)))
                if not state.appeal and not state.doubt:
                    stage.say(line("dinner.to_nobody"), *self._standing(state))
            case dinner.Turned(slot, None):
                stage.say(line("dinner.reds_gone" if slot == RED_SLOT else "dinner.blues_gone"))
            case dinner.Turned(slot, card) if card:
                reading = self._deck.reading(slot, card)
                turn_own = [line("dinner.turn_own"), line(f"dinner.card_{slot}")]
                if not reading:
                    stage.say(*turn_own)
                elif state.master:  # or else it waits for one, whose hold would cut it short
                    stage.say(line("dinner.new_card"), *reading)
            case dinner.Naming():
                stage.say(*self._standing(state))
            case dinner.NewMaster():
                stage.say(*self._standing(state))
                if state.red_barred and (red := state.cards[RED_SLOT - 1]):
                    stage.say(*self._deck.reading(RED_SLOT, red))
            case dinner.Left(seat):
                stage.sound("leave")
                stage.say(line("dinner.left", who=who(seat)))
            case dinner.Returned(seat):
                stage.sound(f"note{seat}")
                stage.say(line("dinner.returned", who=who(seat)))
            case dinner.Won():
                stage.sound("victory")
                stage.say(self.ending(state))

    def ending(self, state: dinner.State) -> Line:
        assert state.winner
        return line("dinner.won", who=self._stage.who(state.winner))

    def story(self, events: Iterable[dinner.Event], state: dinner.State) -> Story:
        verdicts = []
        for event in events:
            if isinstance(event, dinner.Verdict):
                verdicts.append(event)
            elif isinstance(event, dinner.Overruled):
                verdicts.pop()
        reds = Counter(seat for seat, card in state.taken if card.colour == "red")
        if most := max(reds.values(), default=0):
            sleepers = self._stage.all_of(sorted(seat for seat in reds if reds[seat] == most))
            asleep = line("dinner.soundest_sleeper", who=sleepers, n=most)
        else:
            asleep = line("dinner.nobody_slept")
        return Story((*closest_finish(self._stage, map(_duel, verdicts)), asleep))

    def _cards(self, state: dinner.State) -> list[Line]:
        face_up = [(slot, card) for slot, card in enumerate(state.cards, 1) if card]
        return [said for slot, card in face_up for said in self._deck.reading(slot, card)]

    def _standing(self, state: dinner.State) -> list[Line]:
        if doubt := state.doubt:
            place = "last" if doubt.slot == RED_SLOT else "first"
            return [line(f"dinner.doubt_{place}", who=self._stage.all_of(doubt.candidates))]
        if state.namer:
            return [line("dinner.naming", who=self._stage.who(state.namer))]
        assert state.master
        return [line("dinner.master", who=self._stage.who(state.master))]


def _duel(verdict: dinner.Verdict) -> tuple[Answer, ...]:
    """The two presses that decided a card, if two did."""
    answers = verdict.race.answers
    duel = answers[:2] if verdict.card.colour == "blue" else answers[-2:]
    return duel if verdict.seat in (each.seat for each in duel) else ()
