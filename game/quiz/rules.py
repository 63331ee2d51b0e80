"""Each judgement carries the race so far, so whoever is next in line follows from it.

A question ends with a right answer, a tally or a skip, or when everyone has missed it.
"""

from collections.abc import Sequence
from dataclasses import replace

from game.quiz import events, moves
from game.quiz.events import Event
from game.quiz.moves import Move
from game.quiz.objections import objection, objection_to_teams
from game.quiz.state import Options, State, Teams
from game.race import Race, race_of
from game.rules import IllegalMove, check_move, chosen, seated, with_item
from game.seats import Seat

PLAYERS = range(2, 11)

Outcome = tuple[State, tuple[Event, ...]]


def setup(seats: Sequence[Seat], options: Options | None = None, seed: int = 0) -> State:
    options = chosen(options, Options)
    if options.target < 1 or options.penalty < 0 or options.questions < 0:
        raise IllegalMove("bad_options")
    state = State(options, seated(seats, PLAYERS), (0,) * len(seats))
    if reason := objection_to_teams(options.teams, state.seats):
        raise IllegalMove(reason)
    return replace(state, teams=_tidied(options.teams))


def apply(state: State, move: Move) -> Outcome:
    check_move(move, Move)
    if reason := objection(state, move):
        raise IllegalMove(reason)
    after, happened = _make(state, move)
    ends_question = isinstance(move, moves.Tally | moves.Skip) or not after.players
    ends_question |= isinstance(move, moves.Judge) and move.right
    if ends_question:
        after = replace(after, settled=after.question)
    # A question that brought a win stays on the table, until that win is adjusted away.
    moves_on = after.settled == after.question and (ends_question or not after.winner)
    if moves_on and after.question == after.options.questions:
        after = replace(after, ended=True)
    if not after.players:
        after = replace(after, missed=frozenset())
    if after.winner:
        is_news = after.winners != state.winners
        return after, (*happened, events.Won(after.winner)) if is_news else happened
    if after.finalists and after.finalists != state.finalists:
        happened += (events.SuddenDeath(after.finalists),)
    if moves_on:
        after = replace(after, question=after.question + 1, race=Race(), missed=frozenset())
        happened += (events.NewQuestion(after.question),)
    return after, happened


def legal_moves(state: State) -> list[Move]:
    """A bot is offered only what a host does with each question."""
    if state.winner:
        return []
    answers = [(seat, right) for seat in state.players for right in (True, False)]
    return [*(moves.Judge(seat, right, race_of(seat)) for seat, right in answers), moves.Skip()]


def view(state: State, seat: Seat | None = None) -> State:
    """A quiz has no secrets."""
    return state


def _make(state: State, move: Move) -> Outcome:
    match move:
        case moves.Judge(seat, right, race):
            state = _scored(state, seat, 1 if right else -state.options.penalty)
            if not right:
                state = replace(state, race=race, missed=state.missed.union(state.team_of(seat)))
            return state, (events.Judged(seat, right, race),)
        case moves.Tally(right, wrong):
            for seat in right + wrong:
                state = _scored(state, seat, 1 if seat in right else -state.options.penalty)
            return state, (events.Tallied(right, wrong),)
        case moves.Skip():
            return state, ()
        case moves.Adjust(seat, points):
            return _scored(state, seat, points), (events.Adjusted(seat, points),)
        case moves.Regroup(teams):
            state = replace(state, teams=_tidied(teams))
            missed = frozenset(mate for seat in state.missed for mate in state.team_of(seat))
            return replace(state, missed=missed), (events.Regrouped(state.teams),)
        case moves.End(winner):
            return replace(state, ended=True, named=winner), ()
        case moves.Join(seat):
            own = sorted((*zip(state.seats, state.points, strict=True), (seat, 0)))
            seats, points_by_seat = zip(*own, strict=True)
            return replace(state, seats=seats, points=points_by_seat), (events.Joined(seat),)
        case moves.Leave(seat):
            return replace(state, away=state.away | {seat}), (events.Left(seat),)
        case moves.Return(seat):
            return replace(state, away=state.away - {seat}), (events.Returned(seat),)


def _scored(state: State, seat: Seat, points: int) -> State:
    index = state.seats.index(seat)
    return replace(state, points=with_item(state.points, index, state.points[index] + points))


def _tidied(teams: Teams) -> Teams:
    return tuple(sorted(tuple(sorted(team)) for team in teams if len(team) > 1))
