"""What a recording says besides its edges. Each note is a line of JSON after a #."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct, field, structs

from firmware.core.private_text import without_private_text
from firmware.migrations.settings import current_game_settings, current_values
from firmware.model.edges import Reception
from firmware.model.inputs import Inputs, Nanoseconds
from firmware.model.page import Act, Configure, Quiet
from firmware.model.saves import Setup
from firmware.model.wear import Switches

MARK = '{"dodobox"'
DAMAGED = (
    b'#{"dodobox":"damaged"}\n'  # in place of a note that cannot be read, which may be private
)
VERSION: Literal[3] = 3
VERDICTS = {"verdict", "buzz", "false_start", "answer", "tally", "bubble", "reaction"}
"""The events that say how the box judged something."""

Verdict = dict[str, Any]


class _Note(Struct, frozen=True, kw_only=True, tag_field="dodobox"):
    pass


class Start(_Note, frozen=True, kw_only=True, tag="start"):
    """A game was laid on the table: a new one, or the same one after a power cut."""

    version: Literal[1, 2, 3]
    at_ns: Nanoseconds
    powered_ns: Nanoseconds
    shift_ns: Nanoseconds  # added to each time from here on, since a clock restarts with its box
    resumed: bool
    setup: Setup
    steps: tuple[Mapping[str, Any], ...] = field(name="moves")
    done: int
    settings: Mapping[str, Any]  # every one, so that a later release's defaults change nothing
    inputs: Inputs
    bots: frozenset[int] = frozenset()
    paused: bool = False
    just_undone: bool = False
    switches: Switches = {}  # what had been learnt of them by then


class Ordered(_Note, frozen=True, tag="order"):
    at_ns: Nanoseconds
    order: Act | Configure | Quiet


class Received(_Note, frozen=True, tag="wireless"):
    at_ns: Nanoseconds
    reception: Reception


class Judged(_Note, frozen=True, tag="verdict"):
    verdict: Verdict


class Reached(_Note, frozen=True, tag="clock"):
    """The box ran at least until now, so a timer that fired with no edge after it fires again."""

    at_ns: Nanoseconds


class CutShort(_Note, frozen=True, tag="cut"):
    """The game went on, and the recording could not."""

    at_ns: Nanoseconds


Note = Start | Ordered | Received | Judged | Reached | CutShort

_decode = msgspec.json.Decoder(Note).decode


def read_note(text: str) -> Note:
    note: Note = _decode(text)
    return _upgraded(note) if isinstance(note, Start) else note


def _upgraded(start: Start) -> Start:
    """A recording is judged with the settings that its game would have today."""
    setup, version = start.setup, start.version
    game_settings = current_game_settings(setup.game, setup.settings, version)
    return structs.replace(
        start,
        setup=structs.replace(setup, settings=game_settings),
        settings=current_values(start.settings, version),
    )


def verdict_in(event: Mapping[str, object]) -> Verdict | None:
    """Without the moment at which it was told, which is no part of the judgement."""
    if event["event"] not in VERDICTS:
        return None
    facts = {name: fact for name, fact in event.items() if name != "at_ns"}
    return msgspec.json.decode(msgspec.json.encode(facts), type=Verdict)


def note_line(note: Note) -> str:
    return _line(msgspec.to_builtins(note)).decode()


def fit_to_share(recording: bytes) -> Iterator[bytes]:
    """Its lines, without the private text that earlier releases wrote into them."""
    for line in recording.splitlines(keepends=True):
        try:
            yield _line(msgspec.json.decode(line[1:])) if line.startswith(b"#") else line
        except (ValueError, LookupError, TypeError, AttributeError, msgspec.DecodeError):
            yield DAMAGED


def _line(note: dict[str, Any]) -> bytes:
    return b"#%b\n" % msgspec.json.encode(without_private_text(note))
