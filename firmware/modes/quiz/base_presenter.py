"""How a quiz's scores, teams and ending look and sound, with a host or without."""

from collections.abc import Sequence
from typing import TypeVar

from firmware.base.words import Line, line
from firmware.model import scene as lights
from firmware.model.page import Story
from firmware.modes.framework import races
from firmware.modes.framework.parts import Presenter
from firmware.modes.quiz.base import QuizBase
from firmware.modes.quiz.game import GAME
from game import Answer, Race, quiz
from game.seats import Seat

COLOUR = GAME.colour
TEAM_COLOURS = (lights.BLUE, lights.ORANGE, lights.VIOLET, lights.CYAN, lights.WHITE)
GLOW = 0.25  # dim, so that a buzz stands out

QuizT = TypeVar("QuizT", bound=QuizBase)


class QuizPresenterBase(Presenter[QuizT, quiz.Move, quiz.Event]):
    def status(self) -> list[Line]:
        mode = self.mode
        if mode.over:
            return [*mode.score_lines(), self.ending()]
        if mode.state.finalists:
            return [*mode.score_lines(), mode.sudden_death_line()]
        return mode.score_lines()

    def undone(self, move: quiz.Move, events: Sequence[quiz.Event]) -> list[Line]:
        mode, who = self.mode, self.stage.who
        match move:
            case quiz.Judge(seat, right):
                return [mode.phrase("undone_right" if right else "undone_wrong", who=who(seat))]
            case quiz.Skip() | quiz.Tally():
                return [mode.phrase("undone_skip")]
            case quiz.Adjust(seat):
                return [mode.score_line(seat)]
            case quiz.Regroup():
                return mode.team_lines()
            case quiz.End():
                return [mode.phrase("undone_end")]
            case quiz.Join(seat):
                return [line("box.undone_join", who=who(seat))]
            case quiz.Leave(seat):
                return [line("box.returned", who=who(seat))]
            case quiz.Return(seat):
                return [line("box.is_away", who=who(seat))]

    def pause_tips(self) -> tuple[Line, ...]:
        return (line("box.tip_come_and_go"),)

    def scores_picture(self) -> lights.Scores:
        """A stretch for each side."""
        state = self.mode.state
        scores, options = state.scores, state.options
        points = tuple(scores[first] for first, *_ in state.sides)
        full = options.questions if self.mode.plays_every_question else options.target
        return lights.Scores(points, full)

    def verdict_picture(self, seat: Seat, at_ns: int) -> lights.Verdict:
        state = self.mode.state
        side = state.sides.index(state.team_of(seat))
        return lights.Verdict(self.scores_picture(), side, self._colours().get(seat, COLOUR), at_ns)

    def side_lamps(self) -> dict[Seat, lights.Lamp]:
        """Teammates glow in one colour while they may answer. So do those in a sudden death."""
        state = self.mode.state
        colours = dict.fromkeys(state.finalists, lights.GOLD) | self._colours()
        return {
            seat: lights.Steady(colours[seat], GLOW) for seat in state.players if seat in colours
        }

    def _colours(self) -> dict[Seat, lights.Colour]:
        teams = zip(self.mode.state.teams, TEAM_COLOURS, strict=False)
        return {seat: colour for team, colour in teams for seat in team}

    def final_scene(self) -> lights.Scene:
        mode = self.mode
        strip = lights.Victory(mode.judged[1]) if mode.judged else self.scores_picture()
        return lights.Scene(strip, dict.fromkeys(mode.state.winners, lights.Steady(lights.GOLD)))

    def ending(self) -> Line:
        mode = self.mode
        assert mode.state.winner
        return mode.phrase("won", who=mode.side(mode.state.winner))

    def story(self) -> Story:
        mode = self.mode
        judged = [event for event in mode.match.events if isinstance(event, quiz.Judged)]
        closest = races.closest_finish(self.stage, (self._duel(each.race) for each in judged))
        asked = mode.state.settled
        return Story((*closest, mode.phrase("questions", n=asked)) if asked else closest)

    def _duel(self, race: Race) -> tuple[Answer, ...]:
        """The first buzz, and the first from another side."""
        if not race.answers:  # all were lost, and the host chose
            return ()
        first, *rest = race.answers
        rivals = [each for each in rest if each.seat not in self.mode.state.team_of(first.seat)]
        return (first, *rivals[:1])
