"""Changes settings in a config file, keeping its comments, its line endings and its order."""

import json
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from firmware.errors import UserError
from firmware.settings.load import flatten

BOM = "\ufeff"
VALUE = r"""\[(?:#.*|[^\]#])*\]|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[^\s#,}]+"""


def values_in(text: str) -> dict[str, Any]:
    values = flatten(tomllib.loads(text.removeprefix(BOM)))
    values.pop("version", None)
    return values


def with_settings(text: str, settings: Mapping[str, object]) -> str:
    for key, value in settings.items():
        if values_in(text).get(key) != value:
            text = _with_setting(text, key, value)
    return text


def _with_setting(text: str, key: str, value: object) -> str:
    """Tries each place where the key could go, and lets the TOML parser say which was right."""
    table, _, name = key.partition(".")
    literal = json.dumps(value, ensure_ascii=False)
    newline = "\r\n" if "\r\n" in text else "\n"
    entry = f"{newline}{name} = {literal}"
    old_values = re.finditer(rf"(?i)\b{name}\s*=\s*({VALUE})", text)
    headings = re.finditer(rf"(?i)\[\s*{table}\s*\][^\r\n]*", text)
    for attempt in (
        *(text[: old.start(1)] + literal + text[old.end(1) :] for old in old_values),
        *(text[: heading.end()] + entry + text[heading.end() :] for heading in headings),
        f"{text}{newline}[{table}]{entry}{newline}",
    ):
        with suppress(tomllib.TOMLDecodeError, UserError):
            if values_in(attempt) == values_in(text) | {key: value}:
                return attempt
    raise UserError(f"cannot find where {key} goes in the config; set it to {literal} by hand")
