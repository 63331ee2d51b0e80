"""Opens the buttons that the config asks for, importing only the library that reads them."""

from firmware.board import pi_model
from firmware.buttons.chips import find_chip
from firmware.buttons.edges import EdgeSource
from firmware.buttons.wiring import check_wiring
from firmware.errors import UserError
from firmware.settings.schema import ButtonSettings

BEST_FIRST = ("gpiod", "lgpio", "rpigpio")


def has_real_buttons(settings: ButtonSettings) -> bool:
    """Whether real buttons are expected here, so that failing to open them is a fault."""
    if settings.backend != "auto":
        return settings.backend != "mock"
    if settings.chip or pi_model():
        return True
    try:
        return bool(find_chip(settings))
    except UserError:
        return False


def open_buttons(settings: ButtonSettings) -> EdgeSource:
    if settings.backend != "auto":
        return _open(settings.backend, settings)
    return _open("gpiod", settings)


def _open(backend: str, settings: ButtonSettings) -> EdgeSource:
    if backend == "mock":
        from firmware.buttons.mock import MockButtons

        return MockButtons(settings)
    check_wiring(settings)
    find_chip(settings)
    from firmware.buttons.kernel import KernelButtons

    return KernelButtons(settings)
