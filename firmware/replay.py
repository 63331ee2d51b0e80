"""Runs the whole box on a trace, in virtual time. A recording brings its own box with it."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from firmware.box import Box
from firmware.buttons import trace
from firmware.clock import seconds
from firmware.errors import UserError
from firmware.loop import VirtualLoop
from firmware.modes import GAMES
from firmware.settings.load import build
from firmware.show import Output
from firmware.state.recorder import Note, Ordered, Reached, Start
from firmware.state.saves import Saved, move_from_data
from firmware.words import line
from game import IllegalMove

AFTERMATH_NS = seconds(2)
NOTE_MARK = '{"dodobox"'


def check(path: Path) -> bool:
    """Reads a whole trace, so that a bad row is refused before a move is saved.

    Returns whether it is a recording.
    """
    recording = False
    for item in trace.read_trace(path):
        recording |= isinstance(_note(path, item), Start)
    return recording


def replay(path: Path, plain_box: Callable[[], Box], outputs: Sequence[Output]) -> Box:
    """Plays a plain trace to `plain_box()`, and a recording to the box that it describes."""
    box: Box | None = None
    loop: VirtualLoop | None = None
    latest_ns = 0
    for item in trace.read_trace(path):
        note = _note(path, item)
        if isinstance(note, Start) and isinstance(item, trace.Note):
            box = _recorded_box(f"{path}, line {item.line}", note, outputs)
            loop = VirtualLoop(box, now=note.at_ns)
        elif note or isinstance(item, trace.Row):
            box = box or plain_box()
            loop = loop or VirtualLoop(box)
        if loop and isinstance(item, trace.Row):
            trace.play_row(item, loop)
            latest_ns = max(latest_ns, item.edge.time_ns)
        elif box and loop and isinstance(note, Ordered | Reached):
            loop.run_until(note.at_ns)
            if isinstance(note, Ordered):
                box.order(note.order)
    box = box or plain_box()
    (loop or VirtualLoop(box)).run_until(latest_ns + AFTERMATH_NS)
    box.close()
    return box


def _note(path: Path, item: trace.Row | trace.Note) -> Note | None:
    if isinstance(item, trace.Row) or not item.text.startswith(NOTE_MARK):
        return None
    try:
        note: Note = msgspec.json.decode(item.text, type=Note)
    except msgspec.DecodeError as error:
        raise UserError(f"{path}, line {item.line}: this note cannot be read: {error}") from None
    return note


def _recorded_box(where: str, start: Start, outputs: Sequence[Output]) -> Box:
    try:
        box = Box(build(start.settings), start.inputs, outputs, now=start.at_ns)
        kinds = GAMES[start.setup.game].rules.Move
        moves = tuple(move_from_data(move, kinds) for move in start.moves)
        box.stage.faults = {
            button: line("box.stuck", who=box.stage.who(button)) for button in start.faulty
        }
        box.evening.resume(Saved(key="", setup=start.setup, moves=moves, done=start.done))
    except (KeyError, IllegalMove, UserError, msgspec.ValidationError) as error:
        raise UserError(f"{where}: this game cannot be set up: {error}") from None
    return box
