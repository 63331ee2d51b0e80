"""Open pages, as the box sees them: sockets in another process."""

import asyncio
import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.synchronize import Event

import aiohttp

DRAG_SECONDS = 0.07


@contextmanager
def open_pages(url: str, reading: int = 0, busy: int = 0, stalled: int = 0) -> Iterator[None]:
    """A busy page also sends as often as a finger that drags a tile. A stalled one never reads."""
    processes = multiprocessing.get_context("spawn")
    ready = processes.Event()
    crowd = processes.Process(target=_crowd, args=(url, reading, busy, stalled, ready))
    crowd.start()
    try:
        if not ready.wait(60):
            raise TimeoutError(f"the pages could not open {url}")
        yield
        if (reading or busy) and not crowd.is_alive():
            raise ConnectionError("the pages were dropped")
    finally:
        crowd.kill()
        crowd.join()


def _crowd(url: str, reading: int, busy: int, stalled: int, ready: Event) -> None:
    async def drag(socket: aiohttp.ClientWebSocketResponse) -> None:
        while True:
            await socket.send_json({"type": "ping"})
            await asyncio.sleep(DRAG_SECONDS)

    async def read(socket: aiohttp.ClientWebSocketResponse) -> None:
        async for _ in socket:
            pass

    async def visit() -> None:
        async with aiohttp.ClientSession() as session:
            count = reading + busy + stalled
            sockets = [await session.ws_connect(f"{url}socket/screen") for _ in range(count)]
            ready.set()
            await asyncio.gather(*map(read, sockets[: reading + busy]), *map(drag, sockets[:busy]))

    asyncio.run(visit())
