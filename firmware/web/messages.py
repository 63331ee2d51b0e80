"""Everything that a page can send on its socket. Anything else closes it."""

from typing import Annotated

import msgspec
from msgspec import Meta

MAX_BYTES = 1024

Seat = Annotated[int, Meta(ge=1, le=10)]
SeatOrZero = Annotated[int, Meta(ge=0, le=10)]
Number = Annotated[int, Meta(ge=0, le=1000)]
Text = Annotated[str, Meta(max_length=100)]


class _Message(msgspec.Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    pass


class Press(_Message, frozen=True):
    button: SeatOrZero
    down: bool


class Act(_Message, frozen=True):
    by: SeatOrZero
    action: Text
    numbers: Annotated[tuple[Number, ...], Meta(max_length=4)] = ()


class Sit(_Message, frozen=True):
    seat: Seat
    name: Text


class Rename(_Message, frozen=True):
    seat: Seat
    name: Text


class Free(_Message, frozen=True):
    """Part a seat from its phone."""

    seat: Seat


class Relock(_Message, frozen=True):
    """Change the codes, and send every other browser away."""


class Configure(_Message, frozen=True):
    key: Text
    value: bool | int | float | Text


class Borrow(_Message, frozen=True):
    """Look at a lendable hand, or give it back."""

    seat: Seat | None


class Rummage(_Message, frozen=True):
    """Move a tile to the top of the heap, at a place given in thousandths."""

    tile: Number
    x: Number
    y: Number


class Ping(_Message, frozen=True):
    """A phone that has slept asks whether its socket is still alive."""


Message = Press | Act | Sit | Rename | Free | Relock | Configure | Borrow | Rummage | Ping

decode = msgspec.json.Decoder(Message).decode
