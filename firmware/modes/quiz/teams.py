"""Teams, from the settings and from the host's page."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise

from game.seats import Seat

Teams = tuple[tuple[Seat, ...], ...]  # as in the rules, which the lobby must not have to import


def starting_teams(wish: int | Teams, seats: Collection[Seat]) -> Teams:
    """A number makes so many teams of neighbours. A list loses the seats that are not playing."""
    if isinstance(wish, int):
        clockwise = sorted(seats)
        ends = [len(seats) * part // max(wish, 1) for part in range(wish + 1)]
        wish = tuple(tuple(clockwise[start:end]) for start, end in pairwise(ends))
    teams = (tuple(seat for seat in team if seat in seats) for team in wish)
    return tuple(team for team in teams if 1 < len(team) < len(seats))


def numbered_teams(numbers: Sequence[int], seats: Sequence[Seat]) -> Teams:
    """From each seat's team number, with 0 for none."""
    members = defaultdict(list)
    for number, seat in zip(numbers, seats, strict=True):
        members[number].append(seat)
    return tuple(tuple(team) for number, team in members.items() if number and len(team) > 1)
