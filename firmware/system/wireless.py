"""Opens the wireless buttons that a config asks for, for a game or for the builder's tools."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from firmware.inputs.wireless.buttons import WirelessButtons
from firmware.inputs.wireless.udp import UdpRadio
from firmware.model.settings import ButtonSettings
from firmware.storage.pairing import keep_pairing, load_pairing


@contextmanager
def open_wireless(settings: ButtonSettings, state_dir: Path) -> Iterator[WirelessButtons | None]:
    if not settings.wireless:
        yield None
        return
    pairing, keep = load_pairing(state_dir), partial(keep_pairing, state_dir)
    with closing(UdpRadio(settings.wireless_port)) as radio:
        yield WirelessButtons(settings.wireless, radio, pairing, keep, time.monotonic_ns())
