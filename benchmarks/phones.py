"""Whether open pages slow a button: the time from a press's first edge to the box's answer.

    python -m benchmarks.phones

A whole virtual box runs in real time. Seats join and leave its lobby, so every press is sent to
every page. The pages are sockets in another process: most read everything and send as often as a
finger that drags a tile, and the rest never read.
"""

import asyncio
import contextlib
import io
import multiprocessing
import statistics
import tempfile
import time
from multiprocessing.synchronize import Event
from pathlib import Path

import aiohttp

from firmware.clock import MILLISECOND
from firmware.live import Live
from firmware.screens.evening import House
from firmware.settings.load import build
from firmware.show import Show
from firmware.web.server import Web

PRESSES = 500
CROWDS = ((0, 0), (20, 10))  # busy pages, and stalled ones
DRAG_SECONDS = 0.07


def crowd(url: str, busy: int, stalled: int, ready: Event) -> None:
    async def drag(socket: aiohttp.ClientWebSocketResponse) -> None:
        while True:
            await socket.send_json({"type": "ping"})
            await asyncio.sleep(DRAG_SECONDS)

    async def read(socket: aiohttp.ClientWebSocketResponse) -> None:
        async for _ in socket:
            pass

    async def visit() -> None:
        async with aiohttp.ClientSession() as session:
            sockets = [
                await session.ws_connect(f"{url}socket/screen") for _ in range(busy + stalled)
            ]
            ready.set()
            await asyncio.gather(*(job(each) for each in sockets[:busy] for job in (drag, read)))

    asyncio.run(visit())


def delays_ms(live: Live) -> list[float]:
    assert live.pins
    pressed: dict[str, int] = {}
    delays: list[float] = []

    def answered(show: Show) -> None:
        if show.sounds and pressed:
            delays.append((time.monotonic_ns() - pressed.pop("at")) / MILLISECOND)

    live.box.announcer.outputs.append(answered)
    while len(delays) < PRESSES:
        seat = len(delays) % 10 + 1
        pressed["at"] = stamp = time.monotonic_ns()
        live.pins.set(seat, True, stamp)
        while pressed:
            time.sleep(0.02)
        live.pins.set(seat, False, time.monotonic_ns())
        time.sleep(0.02)
    live.box.announcer.outputs.remove(answered)
    return delays


def measure(busy: int, stalled: int) -> list[float]:
    delays: list[float] = []
    processes = multiprocessing.get_context("spawn")

    def on_serving(web: Web) -> None:
        ready = processes.Event()
        pages = processes.Process(target=crowd, args=(web.url, busy, stalled, ready))
        pages.start()
        try:
            ready.wait(60)
            delays.extend(delays_ms(live))
        finally:
            pages.kill()
            live.stop()

    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.redirect_stdout(io.StringIO()),
        Live(build({"sound.output": "none"}), Path(folder), virtual=True) as live,
    ):
        live.open_buttons(mock=True)
        live.build(House(), as_json=False)
        live.run(port=0, on_serving=on_serving, heartbeat=lambda: None)
    return delays


def main() -> None:
    print("| Pages | Median | 99th percentile |\n|---|---|---|")
    for busy, stalled in CROWDS:
        cuts = statistics.quantiles(measure(busy, stalled), n=100)
        print(f"| {busy} busy, {stalled} stalled | {cuts[49]:.1f} ms | {cuts[98]:.1f} ms |")


if __name__ == "__main__":
    main()
