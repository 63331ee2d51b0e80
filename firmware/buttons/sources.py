"""Opens the buttons that the config asks for, importing only the library that reads them."""

import logging

from firmware.board import pi_model
from firmware.buttons.chips import LineHeld, find_chip
from firmware.buttons.edges import EdgeSource
from firmware.buttons.wiring import check_wiring
from firmware.errors import UserError
from firmware.settings.schema import ButtonSettings

BEST_FIRST = ("gpiod", "lgpio", "rpigpio")

log = logging.getLogger(__name__)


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
    refusals = []
    for backend in BEST_FIRST:
        if backend == "rpigpio" and settings.chip:  # it cannot be told which chip to use
            continue
        try:
            source = _open(backend, settings)
        except LineHeld:
            raise
        except UserError as refusal:
            refusals.append(refusal)
        else:
            if refusals:
                log.warning("using %s, with a wider tie window: %s", source.name, refusals[0])
            return source
    raise refusals[0]


def _open(backend: str, settings: ButtonSettings) -> EdgeSource:
    if backend == "mock":
        from firmware.buttons.mock import MockButtons

        return MockButtons(settings)
    if backend == "evdev":
        from firmware.buttons.encoder import EncoderButtons

        return EncoderButtons(settings)
    check_wiring(settings)
    if backend == "gpiod":
        path = find_chip(settings)
        from firmware.buttons.kernel import KernelButtons

        return KernelButtons(path, settings)
    from firmware.buttons.libraries import open_lgpio, open_rpigpio

    return open_lgpio(settings) if backend == "lgpio" else open_rpigpio(settings)
