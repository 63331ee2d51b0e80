"""Where a quiz stands. A seat in no team is a side of its own."""

from dataclasses import dataclass
from functools import cached_property

from game.race import Race
from game.seats import Seat

Teams = tuple[tuple[Seat, ...], ...]


@dataclass(frozen=True, slots=True)
class Options:
    target: int = 5
    penalty: int = 0  # points lost for a wrong answer
    teams: Teams = ()
    questions: int = 0  # after so many, the leader wins. 0 is no limit


@dataclass(frozen=True)
class State:
    options: Options
    seats: tuple[Seat, ...]
    points: tuple[int, ...]  # each seat's own, which it takes to any team that it joins
    question: int = 1
    race: Race = Race()  # as it stood at this question's last wrong answer
    missed: frozenset[Seat] = frozenset()
    away: frozenset[Seat] = frozenset()
    teams: Teams = ()
    ended: bool = False  # by the host, or for want of questions
    named: Seat | None = None  # the winner, if the host chose one
    settled: int = 0  # the last question that was played out, whose answer all may know

    def team_of(self, seat: Seat) -> tuple[Seat, ...]:
        return next((team for team in self.teams if seat in team), (seat,))

    @property
    def sides(self) -> Teams:
        return tuple(dict.fromkeys(map(self.team_of, self.seats)))

    @property
    def scores(self) -> dict[Seat, int]:
        """Each seat has its whole team's."""
        points = dict(zip(self.seats, self.points, strict=True))
        for team in self.teams:
            points |= dict.fromkeys(team, sum(points[mate] for mate in team))
        return points

    @property
    def players(self) -> tuple[Seat, ...]:
        """Those who may still answer this question."""
        present = [seat for seat in self.seats if seat not in self.away]
        level = self.finalists
        finalists = [seat for seat in present if seat in level]
        return tuple(seat for seat in finalists or present if seat not in self.missed)

    @property
    def finalists(self) -> tuple[Seat, ...]:
        """Those in a sudden death: they are level at the end, and the first to lead wins."""
        leaders = self._leaders_at_the_end
        return tuple(sorted(sum(leaders, ()))) if len(leaders) > 1 else ()

    @property
    def winners(self) -> tuple[Seat, ...]:
        leaders = self._leaders_at_the_end
        return leaders[0] if len(leaders) == 1 else ()

    @property
    def winner(self) -> Seat | None:
        """Of a team, its first seat."""
        return next(iter(self.winners), None)

    @cached_property  # every frame and page asks whether the game is over
    def _leaders_at_the_end(self) -> Teams:
        if self.named:
            return (self.team_of(self.named),)
        scores = self.scores
        best = max(scores.values())
        if not self.ended and best < self.options.target:
            return ()
        return tuple(side for side in self.sides if scores[side[0]] == best)
