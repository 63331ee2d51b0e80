"""A buzz's latency on a slow core: the box runs under QEMU, with a slow disk and 30 pages.

The pages are not emulated, since a program that QEMU's guest starts runs natively. The slowdown
is the CPU time of one piece of Python under QEMU, against its time without.
"""

import os
import platform
import shutil
import subprocess
import sys
import time
import tomllib
from importlib.resources import files
from statistics import median

import click

from benchmarks.latency import HEADING, SLOW_SYNC_MS, row
from benchmarks.pi import stand_in_for_devices
from benchmarks.races import print_table

PAGES = 30


def yardstick_ns() -> int:
    """The CPU time to parse a file of phrases, which tomllib does in pure Python."""
    text = (files("firmware.config") / "phrases" / "box.toml").read_text("utf-8")
    times = []
    for _ in range(41):
        start_ns = time.thread_time_ns()
        tomllib.loads(text)
        times.append(time.thread_time_ns() - start_ns)
    return round(median(times))


def run_emulated(presses: int) -> int:
    emulator = f"qemu-{platform.machine()}-static"
    if not shutil.which(emulator):
        raise click.ClickException(f"{emulator} is missing; install qemu-user-static")
    options = [f"--presses={presses}", f"--native-ns={yardstick_ns()}"]
    return subprocess.call([emulator, sys.executable, "-m", "benchmarks.slow_core", *options])


@click.command(help=__doc__)
@click.option("--presses", type=click.IntRange(10), default=500)
@click.option("--native-ns", type=int, hidden=True)  # given to the run under QEMU
def main(presses: int, native_ns: int | None) -> None:
    if native_ns is None:
        sys.exit(run_emulated(presses))
    stand_in_for_devices()
    slowdown = yardstick_ns() / native_ns
    buzzes = row("quiz", SLOW_SYNC_MS, PAGES, presses)
    load = os.getloadavg()[0]
    print_table((*HEADING, "Slowdown", "Load"), [[*buzzes, f"{slowdown:.1f}", f"{load:.1f}"]])


if __name__ == "__main__":
    main()
