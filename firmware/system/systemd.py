"""The box's two dealings with systemd: showing that it is alive, and shutting the Pi down."""

import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress

from firmware.base.board import pi_model
from firmware.base.clock import MICROSECOND
from firmware.base.errors import UserError

FEEDS_PER_TIMEOUT = 4
POWER_OFF = ("systemctl", "--no-ask-password", "poweroff")


def heartbeat(clock: Callable[[], int] = time.monotonic_ns) -> Callable[[], None]:
    """Something for the loop to call at every turn. Outside systemd it does nothing."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return lambda: None
    interval = int(os.environ.get("WATCHDOG_USEC", 0)) * MICROSECOND // FEEDS_PER_TIMEOUT
    fed_at: int | None = None

    def beat() -> None:
        nonlocal fed_at
        now = clock()
        if fed_at is None or (interval and now - fed_at >= interval):
            with suppress(OSError):  # the next turn tries again
                _notify(address, b"READY=1" if fed_at is None else b"WATCHDOG=1")
                fed_at = now

    return beat


def _notify(address: str, message: bytes) -> None:
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.setblocking(False)
        channel.sendto(message, f"\0{address[1:]}" if address.startswith("@") else address)


def power_off() -> None:
    """Asks for a clean shutdown. The installer's polkit rule lets the service's user do so."""
    import subprocess

    if pi_model() is None:
        raise UserError("this is not a Raspberry Pi, so the box will not shut it down")
    try:
        subprocess.run(POWER_OFF, check=True, capture_output=True, text=True, timeout=10)
    except subprocess.CalledProcessError as error:
        cause = " ".join(error.stderr.split())
        raise UserError(f"cannot shut down ({cause}); run sudo ./install.sh again") from None
    except (OSError, subprocess.TimeoutExpired) as error:
        raise UserError(f"cannot shut down ({error}); run sudo poweroff") from None
