"""Finding the GPIO chip behind a Pi's header. Its number varies; its label does not."""

from collections.abc import Callable
from pathlib import Path

from firmware.buttons.wiring import button_name, buttons_by_pin
from firmware.errors import UserError
from firmware.settings.schema import ButtonSettings

PI_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
DEVICES = Path("/dev")
JOIN_GROUP = "add yourself to the gpio group (sudo usermod -aG gpio $USER), then log in again"


class LineHeld(UserError):
    """Someone else has a button's line. No other library may take it either."""


def gpiod_label(path: str) -> str:
    try:
        from gpiod import Chip, request_lines  # noqa: F401  (version 1 lacks it)
    except ImportError as error:
        raise UserError("gpiod 2 is not installed; on Linux, pip install 'gpiod>=2.1'") from error
    with Chip(path) as chip:
        return chip.get_info().label


def find_chip(settings: ButtonSettings, read_label: Callable[[str], str] = gpiod_label) -> str:
    """The configured chip's path, or else the Pi's own."""
    if settings.chip:
        _label(settings.chip, read_label)
        return settings.chip
    labels: dict[str, str] = {}
    refusal = None
    for path in sorted(map(str, DEVICES.glob("gpiochip*"))):
        try:
            labels.setdefault(_label(path, read_label), path)
        except UserError as error:
            refusal = error
    for label in PI_LABELS:
        if label in labels:
            return labels[label]
    found = ", ".join(f"{path} is {label}" for label, path in labels.items()) or "there is none"
    raise refusal or UserError(
        f"no GPIO chip has a Raspberry Pi's label ({found}); "
        "name one in buttons.chip, or play on the screen with dodobox --virtual"
    )


def check_lines(path: str, settings: ButtonSettings) -> None:
    """Raises if a button's line does not exist, or is held by someone else."""
    import gpiod

    with gpiod.Chip(path) as chip:
        lines = chip.get_info().num_lines
        for pin, button in buttons_by_pin(settings).items():
            what = f"pin {pin} ({button_name(button)})"
            if pin >= lines:
                raise UserError(f"{path} has {lines} lines, so no {what}; check buttons.chip")
            if (line := chip.get_line_info(pin)).used:
                holder = f'"{line.consumer}"' if line.consumer else "the kernel"
                raise LineHeld(
                    f"{what} on {path} is held by {holder}; "
                    "stop that program or overlay, or move the button to another pin"
                )


def _label(path: str, read_label: Callable[[str], str]) -> str:
    try:
        return read_label(path)
    except PermissionError as error:
        raise UserError(f"no permission to open {path}; {JOIN_GROUP}") from error
    except (OSError, ValueError) as error:
        cause = "does not exist" if isinstance(error, FileNotFoundError) else "is not a GPIO chip"
        raise UserError(f"{path} {cause}; correct buttons.chip, or leave it empty") from error
