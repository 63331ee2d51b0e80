"""Quiz: the host brings the questions, and the first to buzz answers. For 2 to 10 players.

Each judgement carries the race so far, so whoever is next in line follows from it. A question
ends with a right answer, when everyone has missed it, or when the host skips it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.race import Race, race_of
from game.rules import IllegalMove, check_move, chosen, seated, with_item
from game.seats import Seat

__all__ = [
    "PLAYERS", "setup", "apply", "legal_moves", "view", "Options", "State",
    "Move", "Judge", "Skip", "Event", "Judged", "NewQuestion", "Won",
]  # fmt: skip

PLAYERS = range(2, 11)


@dataclass(frozen=True, slots=True)
class Options:
    target: int = 5
    penalty: int = 0  # points lost for a wrong answer


@dataclass(frozen=True, slots=True)
class State:
    options: Options
    seats: tuple[Seat, ...]
    points: tuple[int, ...]
    question: int = 1
    race: Race = Race()  # as it stood at this question's last wrong answer
    missed: frozenset[Seat] = frozenset()

    @property
    def players(self) -> tuple[Seat, ...]:
        """Those who may still answer this question."""
        return tuple(seat for seat in self.seats if seat not in self.missed)

    @property
    def scores(self) -> dict[Seat, int]:
        return dict(zip(self.seats, self.points, strict=True))

    @property
    def winner(self) -> Seat | None:
        return next((s for s, score in self.scores.items() if score >= self.options.target), None)


@dataclass(frozen=True, slots=True)
class Judge:
    """The host judges the answer of the seat that is first in line."""

    seat: Seat
    right: bool
    race: Race


@dataclass(frozen=True, slots=True)
class Skip:
    """Nobody gets this question."""


@dataclass(frozen=True, slots=True)
class Judged:
    seat: Seat
    right: bool
    race: Race


@dataclass(frozen=True, slots=True)
class NewQuestion:
    number: int


@dataclass(frozen=True, slots=True)
class Won:
    seat: Seat


Move = Judge | Skip
Event = Judged | NewQuestion | Won


def setup(seats: Sequence[Seat], options: Options | None = None, seed: int = 0) -> State:
    options = chosen(options, Options)
    if options.target < 1 or options.penalty < 0:
        raise IllegalMove("bad_options")
    return State(options, seated(seats, PLAYERS), (0,) * len(seats))


def apply(state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
    check_move(move, Move)
    if state.winner:
        raise IllegalMove("game_over")
    if isinstance(move, Skip):
        return _next_question(state)
    if move.seat not in move.race.first(state.players):
        raise IllegalMove("not_first_in_line")
    score = state.scores[move.seat] + (1 if move.right else -state.options.penalty)
    state = replace(state, points=with_item(state.points, state.seats.index(move.seat), score))
    judged = Judged(move.seat, move.right, move.race)
    if state.winner:
        return state, (judged, Won(move.seat))
    if move.right or len(state.players) == 1:
        return _next_question(state, judged)
    return replace(state, race=move.race, missed=state.missed | {move.seat}), (judged,)


def legal_moves(state: State) -> list[Move]:
    if state.winner:
        return []
    judgements = [Judge(s, right, race_of(s)) for s in state.players for right in (True, False)]
    return [*judgements, Skip()]


def view(state: State, seat: Seat | None = None) -> State:
    """A quiz has no secrets."""
    return state


def _next_question(state: State, *happened: Event) -> tuple[State, tuple[Event, ...]]:
    number = state.question + 1
    return State(state.options, state.seats, state.points, number), (*happened, NewQuestion(number))
