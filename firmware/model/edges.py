"""What goes into the debouncer, what comes out of it, and where edges come from."""

from typing import Literal, Protocol

from msgspec import Struct

Button = int
"""A seat's number, or LID."""

LID: Button = 0


class Edge(Struct, frozen=True):
    """One change of a contact. Under bounce `closed` can be wrong; the stamp cannot."""

    time_ns: int
    button: Button
    closed: bool
    seqno: int | None = None  # the kernel's count over all lines, where there is one
    line_seqno: int | None = None
    width_ns: int = 0  # on a wireless button, it happened up to this much after `time_ns`


class Reception(Struct, frozen=True):
    """News of a wireless button.

    From `time_ns` on it is `unheard`, and its edges will be late. If it goes on to be `lost`,
    they are dropped. `heard` ends either, ahead of any late edges. A `flat` one still plays.
    A seat's button is `replaced` when another takes its place.
    """

    time_ns: int
    button: Button
    state: Literal["heard", "unheard", "lost", "flat", "replaced"]


Sensed = Edge | Reception


class Press(Struct, frozen=True):
    """A confirmed press, stamped with its first edge, or with the latest that this can be."""

    time_ns: int
    button: Button
    doubt_ns: int  # it is surely later only than presses at least this much before it
    early_ns: int = 0  # the part of its doubt by which it may have begun before `time_ns`
    touched_ns: int = 0  # the part that reaches further back, to a touch that came to nothing
    contested_ns: int = 0  # for this long, such a touch on another button may still become a press

    @property
    def tie_window_ns(self) -> int:
        """For how long after `time_ns` another press may still tie with it."""
        return max(self.doubt_ns - self.early_ns - self.touched_ns, self.contested_ns)


class Release(Struct, frozen=True):
    time_ns: int
    button: Button


class Loss(Struct, frozen=True):
    """Edges were dropped: from `time_ns` on, whole presses may have gone unseen."""

    time_ns: int


class Health(Struct, frozen=True):
    """A button became faulty, or recovered (`fault` is None)."""

    time_ns: int
    button: Button
    fault: Literal["stuck", "chattering"] | None


class Rebound(Struct, frozen=True):
    """A contact closed again too soon for a new press, or opened after doing so."""

    time_ns: int
    button: Button
    closed: bool


class Bounce(Struct, frozen=True):
    """A contact took longer to settle than a sound one does."""

    time_ns: int
    button: Button
    length_ns: int


class Ranked(Struct, frozen=True):
    """No press that began before this is still to come, though a release may be."""

    time_ns: int


Signal = Press | Release | Loss | Health | Reception | Rebound | Bounce | Ranked


def moment_of(signal: Signal) -> int:
    """Signals and timers take their turns in this order."""
    return signal.time_ns - (signal.early_ns if isinstance(signal, Press) else 0)


class Core(Protocol):
    """Something that is fed edges, and does no waiting of its own. The box is one."""

    def feed(self, sensed: Sensed, /) -> None: ...

    def advance(self, now: int) -> None:
        """Does all that is due, given that every edge delivered by `now` has been fed."""

    @property
    def wake_at(self) -> int | None:
        """When it next needs advancing, if no edge comes first."""


class EdgeSource(Protocol):
    """Anything that buttons can be wired to."""

    @property
    def name(self) -> str:
        """How to tell the builder what is in use, such as "gpiod on /dev/gpiochip0"."""

    @property
    def resolution_ns(self) -> int:
        """Stamps closer together than this are a tie."""

    @property
    def lag_ns(self) -> int:
        """How long after its stamp an edge can still be on its way."""

    def closed_buttons(self) -> frozenset[Button]:
        """The buttons that are down right now."""

    def fileno(self) -> int:
        """Selects as readable while edges wait."""

    def read(self) -> list[Edge]:
        """Every waiting edge, in the order of delivery. Never blocks."""

    def close(self) -> None: ...


KERNEL_TIE_NS = 100_000
"""Pins that share an interrupt are served in pin order, so closer stamps prove nothing."""

KERNEL_QUEUE = 1024
"""The most events that the kernel keeps for a reader. Past that it drops the oldest."""
