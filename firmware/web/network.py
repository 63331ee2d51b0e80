"""Where the box is on the network, and which requests are really meant for it."""

import socket
import struct
import sys
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web

LOOPBACK = "127.0.0.1"
LOCAL_NAMES = ("localhost", LOOPBACK)
SIOCGIFADDR = 0x8915


def lan_address() -> str:
    """The address to give to phones. It is asked for each time, since Wi-Fi can come up late."""
    return next((address for address in _addresses() if not address.startswith("127.")), LOOPBACK)


def is_on_this_machine(request: web.Request) -> bool:
    return ip_address(request.remote or "0.0.0.0").is_loopback and _host(request) in LOCAL_NAMES


def is_foreign(request: web.Request) -> bool:
    """Another site can aim a browser at the box, but not hide its own name or origin."""
    name = socket.gethostname().lower().removesuffix(".local")
    reached, *_ = request.get_extra_info("sockname", [LOOPBACK])
    own_origin = f"http://{request.host}"
    return (
        _host(request) not in (*LOCAL_NAMES, reached, name, f"{name}.local")
        or request.headers.get("Origin", own_origin) != own_origin
    )


def _host(request: web.Request) -> str:
    return request.headers.get("Host", "").partition(":")[0].lower()


def _addresses() -> list[str]:
    found = []
    if sys.platform == "linux":
        import fcntl

        # Wi-Fi first, then Ethernet, then bridges and tunnels, which no phone is likely to be on.
        names = [name for _, name in socket.if_nameindex()]
        names.sort(key=lambda name: (not name.startswith("wl"), not name.startswith("e")))
        with socket.socket() as probe:
            for name in names:
                with suppress(OSError):  # it has no address
                    reply = fcntl.ioctl(probe, SIOCGIFADDR, struct.pack("256s", name.encode()))
                    found.append(socket.inet_ntoa(reply[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found
