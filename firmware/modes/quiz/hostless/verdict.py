"""What the slaps on one question come to, and how the box tells it."""

from collections.abc import Collection, Iterator
from itertools import takewhile

from firmware.base.words import Line, Word, line
from firmware.modes.framework import races
from firmware.modes.quiz.base import QuizBase
from firmware.modes.quiz.hostless.picks import Picks
from game import Race, quiz
from game.seats import Seat

STREAK = 3
MOST_LEADERS = 3  # that are worth naming


def tally_of(picks: Picks, state: quiz.State, answer: int) -> quiz.Tally:
    """Slapping several choices is a wrong answer, or it would be a way out of a penalty."""
    teams = ([seat for seat in side if seat in state.players] for side in state.sides)
    speakers = [seat for team in teams if (seat := picks.speaker_for(team))]
    right = tuple(seat for seat in speakers if picks.of(seat) == answer)
    wrong = tuple(seat for seat in speakers if seat not in right)
    return quiz.Tally(right, wrong)


def quickest(picks: Picks, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    race = Race()
    for seat in seats:
        race = race.joined_by(races.answer(picks.press_of(seat)))
    return race.first(seats) if seats else ()


def cheers(mode: QuizBase, tallied: quiz.Tallied, outpaced: Collection[Seat]) -> Iterator[Line]:
    """Nobody is named for being wrong."""
    right, wrong, deal = tallied.right, tallied.wrong, mode.wordings.deal
    if not right:
        yield deal("hostless.nobody" if wrong else "hostless.no_slap")
    elif outpaced:
        yield line("hostless.right_too", who=_sides(mode, outpaced))
        yield line("hostless.won_on_speed", who=_sides(mode, right))
    elif len(right) == len(mode.state.sides):
        yield deal("hostless.everyone")
    elif len(right) == 1 and len(wrong) > 1:
        yield deal("hostless.only_one", who=_sides(mode, right))
    else:
        yield deal("hostless.praise", who=_sides(mode, right))
    if right and not mode.over and not mode.state.finalists:
        yield from _news(mode, right)


def _news(mode: QuizBase, right: Collection[Seat]) -> list[Line]:
    """One line at most, since all the scores after every question would be dull."""
    state = mode.state
    if nearly := [seat for seat in right if state.scores[seat] == state.options.target - 1]:
        return [mode.wordings.deal("hostless.nearly", who=_sides(mode, nearly))]
    if on_a_roll := [seat for seat in right if _streak(mode, seat) == STREAK]:
        return [line("hostless.streak", who=_sides(mode, on_a_roll))]
    best = max(state.scores.values())
    leaders = [first for first, *_ in state.sides if state.scores[first] == best]
    if len(leaders) > min(MOST_LEADERS, len(state.sides) - 1):
        return []
    return [line("hostless.lead", who=_sides(mode, leaders), n=best)]


def _streak(mode: QuizBase, seat: Seat) -> int:
    team = set(mode.state.team_of(seat))
    tallies = [each for each in reversed(mode.match.events) if isinstance(each, quiz.Tallied)]
    return len(list(takewhile(lambda each: team.intersection(each.right), tallies)))


def _sides(mode: QuizBase, seats: Collection[Seat]) -> Word:
    return tuple(map(mode.side_within, seats))
