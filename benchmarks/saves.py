"""What many stored games cost: the commands that look back, a start, a save and a rescue."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from msgspec import structs

from benchmarks.growth import play
from benchmarks.races import print_table
from firmware.cli._history import has_game_on_table
from firmware.modes.registry import GAMES
from firmware.settings.values import build
from firmware.storage.archive import FILE_NAME, Archive
from firmware.storage.copies import Copies
from firmware.storage.database import Database
from firmware.storage.preferences import Preferences
from firmware.storage.recordings import Recordings
from firmware.storage.rescue import rescue, seems_damaged
from firmware.storage.retired import untold_retired_keys
from firmware.storage.writer import Writer

CAP_BYTES = 256 * 2**20


def fill(state_dir: Path, games: int) -> None:
    """Bots play each game once, and those are stored over and over."""
    list(play(len(GAMES), state_dir))
    with closing(Archive(state_dir)) as archive:
        played = list(archive.latest(len(GAMES)))
    records = [
        structs.replace(played[number % len(played)], number=number, key=f"{number:032x}")
        for number in range(len(played) + 1, games + 1)
    ]
    with closing(Database(state_dir / FILE_NAME)) as database:
        database.write(records)
    for record in records:
        Copies(state_dir).write(record)


def capped(state_dir: Path, *words: str) -> str:
    """The peak memory and the time of a command whose address space is capped."""
    command = [sys.executable, "-m", "firmware", *words, "--state-dir", str(state_dir)]
    cap = partial(resource.setrlimit, resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, preexec_fn=cap)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{' '.join(words)} failed")
    return f"{usage.ru_maxrss / 1024:.0f} MB, {usage.ru_utime + usage.ru_stime:.1f} s"


def milliseconds(chore: Callable[[], object]) -> float:
    start = time.perf_counter()
    chore()
    return 1000 * (time.perf_counter() - start)


def start_up(state_dir: Path) -> float:
    """The CPU time, in ms, of all that `dodobox run` asks of its disk before it greets anyone."""
    start = time.process_time()
    has_game_on_table(state_dir)
    preferences = Preferences(state_dir, build({}))
    with closing(Writer(state_dir, preferences, lambda *_: None, in_background=True)) as writer:
        untold_retired_keys(state_dir, None)
        if losses := writer.recall().losses:
            raise click.ClickException(f"the start found damage: {losses}")
        return 1000 * (time.process_time() - start)


def measure(games: int, state_dir: Path) -> Iterator[object]:
    yield games
    yield capped(state_dir, "history", "--csv")
    yield capped(state_dir, "export", "1")
    Recordings(state_dir).keep_only([])  # a box has none of its first games by now
    copies = Copies(state_dir)
    records = filter(None, map(copies.read, range(1, 41)))
    yield f"{median(milliseconds(partial(copies.write, each)) for each in records):.1f} ms"
    yield f"{median(start_up(state_dir) for _ in range(9)):.0f} ms"
    yield f"{milliseconds(partial(seems_damaged, state_dir)):.0f} ms"
    (state_dir / FILE_NAME).write_bytes(b"")
    yield f"{milliseconds(partial(rescue, state_dir, 'emptied')) / 1000:.1f} s"


def row(games: int) -> list[object]:
    with TemporaryDirectory() as scratch:
        # In a process of its own, since a child's peak memory starts from its parent's.
        if not (child := os.fork()):
            fill(Path(scratch), games)
            os._exit(0)
        os.waitpid(child, 0)
        return list(measure(games, Path(scratch)))


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(400), default=5000, show_default=True)
def main(games: int) -> None:
    headings = ["Games", "`history --csv`", "`export 1`", "A copy", "Start-up"]
    headings += ["Later check", "Rescue"]
    print_table(headings, map(row, (games // 10, games)))


if __name__ == "__main__":
    main()
