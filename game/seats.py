"""Seats are numbered clockwise and face the centre, so a player's left is the next seat up."""

from collections.abc import Collection

Seat = int
SEATS = range(1, 11)


def left_of(seat: Seat, seats: Collection[Seat]) -> Seat:
    return min((other for other in seats if other > seat), default=min(seats))


def right_of(seat: Seat, seats: Collection[Seat]) -> Seat:
    return max((other for other in seats if other < seat), default=max(seats))
