"""The settings that the host's page may change. It never sees or gives a path."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import inspect

from firmware.base.errors import UserError
from firmware.base.languages import FALLBACK
from firmware.base.words import Line, line, written
from firmware.model.page import Configure
from firmware.model.settings import Settings
from firmware.modes.framework.host import HostSetting, NamedValue
from firmware.modes.registry import GAMES, components_of
from firmware.settings.sections import SECTIONS
from firmware.settings.values import BadSetting, changed, dotted

HOST_SETTINGS = {
    "box.language": HostSetting("language"),
    "sound.volume": HostSetting("volume"),
    "sound.music": HostSetting("music"),
    "strip.brightness": HostSetting("brightness"),
    "box.coaching": HostSetting("coaching"),
    "box.pace": HostSetting("pace"),
    **{f"{game}.{each.name}": each for game in GAMES for each in components_of(game).host.settings},
}


class SettingRefused(UserError):
    """The box keeps the value that it had, and `reason` belongs beside the field."""

    def __init__(self, key: str, reason: Line) -> None:
        super().__init__(f"{key}: {written(reason, FALLBACK)}")
        self.key = key
        self.reason = reason


def describe_settings(
    settings: Settings, state_dir: Path, configured: Mapping[str, object]
) -> list[dict[str, object]]:
    """Each setting with its value, and its choices or limits."""
    values = dotted(settings)
    described = []
    for key in HOST_SETTINGS:
        if named := _named_values(key, settings, state_dir, configured):
            details = _by_name(values[key], named)
        else:
            details = _by_type(values[key], _type_of(key))
        described.append({"key": key, **details})
    return described


def order_to_set(
    settings: Settings,
    state_dir: Path,
    key: str,
    value: bool | float | str,
    configured: Mapping[str, object],
) -> Configure:
    """The order to give. Raises SettingRefused."""
    if key not in HOST_SETTINGS:
        raise SettingRefused(key, line("host.setting_fixed"))
    wanted: object = value
    if named := _named_values(key, settings, state_dir, configured):
        if value not in named:
            raise SettingRefused(key, line("host.setting_choice"))
        wanted = named[str(value)].value
    try:
        checked = changed(settings, {key: wanted})
    except BadSetting:
        raise SettingRefused(key, _what_fits(_type_of(key))) from None
    return Configure(key, dotted(checked)[key])


def _what_fits(kind: inspect.Type) -> Line:
    match kind:
        case inspect.IntType(ge=int(least), le=int(most)):
            return line("host.setting_whole_number", least=least, most=most)
        case inspect.FloatType(ge=int(least), le=int(most)):
            return line("host.setting_number", least=least, most=most)
    return line("host.setting_choice")


def _named_values(
    key: str, settings: Settings, state_dir: Path, configured: Mapping[str, object]
) -> dict[str, NamedValue]:
    """The game's own, then the config's value and the present one, if they are not among them."""
    listing = HOST_SETTINGS[key].named_values
    if not listing:
        return {}
    named = dict(listing(state_dir, settings.box.language))
    present = dotted(settings)[key]
    for name, value in (("file", configured.get(key, present)), ("other", present)):
        if all(each.value != value for each in named.values()):
            named[name] = NamedValue(value)
    return named


def _by_name(value: object, named: Mapping[str, NamedValue]) -> dict[str, object]:
    return {
        "value": next(name for name, each in named.items() if each.value == value),
        "choices": list(named),
        "labels": {name: each.label for name, each in named.items() if each.label},
    }


def _by_type(value: object, kind: inspect.Type) -> dict[str, object]:
    match kind:
        case inspect.LiteralType(choices):
            return {"value": value, "choices": list(choices)}
        case inspect.BoolType():
            return {"value": value, "choices": [False, True]}
        case inspect.IntType(ge=least, le=most):
            return {"value": value, "min": least, "max": most, "step": 1}
        case inspect.FloatType(ge=least, le=most):
            return {"value": value, "min": least, "max": most, "step": "any"}
    return {"value": value}


def _type_of(key: str) -> inspect.Type:
    table, name = key.split(".")
    section = inspect.type_info(SECTIONS[table])
    assert isinstance(section, inspect.StructType)
    return next(field.type for field in section.fields if field.name == name)
