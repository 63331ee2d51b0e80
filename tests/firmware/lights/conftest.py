import ctypes
import errno
import struct
from importlib.util import find_spec

import pytest

from tests.needs import needs

SET_MODE, SET_SPEED, MESSAGE = 0x40016B01, 0x40046B04, 0x40206B00


class Spidev:
    """The kernel's side of an SPI device, from the ioctl down."""

    def __init__(self, folder):
        self.path, self.bufsiz = folder / "spidev0.0", folder / "bufsiz"
        self.path.touch()
        self.bufsiz.write_text("4096\n")
        self.transfers = []
        self.broken = False

    def ioctl(self, _file, request, argument, _mutate=True):
        if request == SET_MODE:
            self.mode = argument[0]
        elif request == SET_SPEED:
            self.hertz = argument[0]
        elif request == MESSAGE:
            address, _, length = struct.unpack_from("QQI", bytes(argument))
            if self.broken:
                raise OSError(errno.EIO, "Input/output error")
            if length > int(self.bufsiz.read_text()):
                raise OSError(errno.EMSGSIZE, "Message too long")
            self.transfers.append(ctypes.string_at(address, length))


@pytest.fixture
def spidev(tmp_path, monkeypatch):
    needs(find_spec("periphery"), "python-periphery, which is for Linux")
    device = Spidev(tmp_path)
    monkeypatch.setattr("periphery.spi.fcntl", device)
    monkeypatch.setattr("firmware.lights.strip.BUFSIZ", device.bufsiz)
    return device
