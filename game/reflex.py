"""Reflex: a drill for one. Wait for the signal, then press as fast as you can."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.rules import IllegalMove, check_move, chosen, seated, shuffled
from game.seats import Seat

__all__ = [
    "PLAYERS", "setup", "apply", "legal_moves", "view", "Options", "State", "View",
    "Move", "React", "Event", "Timed", "Ended",
]  # fmt: skip

PLAYERS = range(1, 2)
WAITS_NS = range(2_000_000_000, 5_000_000_000, 30_000_000)
HUMAN_LIMIT_NS = 100_000_000  # a sprinter who reacts faster has jumped the gun, too


@dataclass(frozen=True, slots=True)
class Options:
    tries: int = 5


@dataclass(frozen=True, slots=True)
class State:
    seat: Seat
    waits_ns: tuple[int, ...]  # before the signal of each try
    times_ns: tuple[int | None, ...] = ()  # None for a try that did not count

    @property
    def over(self) -> bool:
        return len(self.times_ns) == len(self.waits_ns)

    @property
    def best_ns(self) -> int | None:
        return min((time for time in self.times_ns if time is not None), default=None)


@dataclass(frozen=True, slots=True)
class View:
    tries: int
    times_ns: tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class React:
    """A press, timed from the signal: negative before it, and None if there was none."""

    after_ns: int | None


@dataclass(frozen=True, slots=True)
class Timed:
    time_ns: int | None
    too_early: bool


@dataclass(frozen=True, slots=True)
class Ended:
    best_ns: int | None


Move = React
Event = Timed | Ended


def setup(seats: Sequence[Seat], options: Options | None = None, seed: int = 0) -> State:
    tries = chosen(options, Options).tries
    if not 1 <= tries <= len(WAITS_NS):
        raise IllegalMove("bad_options")
    return State(seated(seats, PLAYERS)[0], shuffled(WAITS_NS, seed, "waits")[:tries])


def apply(state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
    check_move(move, Move)
    if state.over:
        raise IllegalMove("game_over")
    too_early = move.after_ns is not None and move.after_ns < HUMAN_LIMIT_NS
    timed = Timed(None if too_early else move.after_ns, too_early)
    state = replace(state, times_ns=(*state.times_ns, timed.time_ns))
    return state, (timed, Ended(state.best_ns)) if state.over else (timed,)


def legal_moves(state: State) -> list[Move]:
    return [] if state.over else [React(-1), React(HUMAN_LIMIT_NS), React(None)]


def view(state: State, seat: Seat | None = None) -> View:
    """The waits are the secret."""
    return View(len(state.waits_ns), state.times_ns)
