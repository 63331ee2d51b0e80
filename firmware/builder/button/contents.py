"""What goes on a Pico: the firmware, and button.json."""

import hmac
import secrets
from collections.abc import Mapping
from contextlib import suppress
from importlib.resources import files
from typing import Literal

import msgspec

from firmware.base.errors import UserError
from firmware.builder.button.usb import GET_MICROPYTHON, Pico
from firmware.model.pairing import Pairing

SETTINGS, MAIN = "button.json", "main.py"
EARLIER_MAIN = "main.py.before"
ID_BYTES = 8
FIND_RADIO = """\
try:
    from network import WLAN
except ImportError:
    WLAN = None
"""


class ButtonFile(msgspec.Struct, frozen=True, kw_only=True):
    """button.json."""

    version: Literal[1] = 1
    network: str
    password: str
    country: str
    host: str
    port: int
    id: str  # in hex, as is the key
    key: str


def firmware_files() -> dict[str, bytes]:
    folder = files("firmware") / "wireless_button"
    return {each.name: each.read_bytes() for each in folder.iterdir() if each.name.endswith(".py")}


def check_radio(pico: Pico) -> None:
    pico.exec(FIND_RADIO)
    if pico.eval("WLAN is None"):
        raise UserError(f"this Pico's MicroPython has no Wi-Fi; if it is a W, {GET_MICROPYTHON}")


def id_for(pico: Pico, pairing: Pairing) -> bytes:
    """A button that has this box's key keeps its id, and so its seat. Any other gets a new one."""
    if pico.fs_exists(SETTINGS):
        with suppress(msgspec.DecodeError, ValueError):
            old = msgspec.json.decode(pico.fs_readfile(SETTINGS), type=ButtonFile)
            button_id = bytes.fromhex(old.id)
            if hmac.compare_digest(bytes.fromhex(old.key), pairing.key_for(button_id)):
                return button_id
    return secrets.token_bytes(ID_BYTES)


def has_another_program(pico: Pico) -> bool:
    return bool(pico.fs_exists(MAIN) and not pico.fs_exists(SETTINGS))


def install(pico: Pico, settings: ButtonFile) -> None:
    """Nothing is replaced until all has been copied and read back. Then the Pico restarts."""
    contents = {SETTINGS: msgspec.json.encode(settings), **firmware_files()}
    _copy_drafts(pico, contents)
    renames = [(MAIN, EARLIER_MAIN)] if has_another_program(pico) else []
    renames += [(f"{name}.new", name) for name in contents]
    pico.exec(f"import os\nfor old, new in {renames!r}:\n    os.rename(old, new)")
    pico.exec_raw_no_follow("import machine, time\ntime.sleep(0.1)\nmachine.reset()")


def _copy_drafts(pico: Pico, contents: Mapping[str, bytes]) -> None:
    for name, data in contents.items():
        pico.fs_writefile(f"{name}.new", data)
        if pico.fs_readfile(f"{name}.new") != data:
            raise UserError(f"{name} was spoilt on its way to the Pico; try another cable")
