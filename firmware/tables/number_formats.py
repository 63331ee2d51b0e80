"""A value as its cell's format shows it. What we cannot be sure of is unreadable, not guessed."""

import re
from datetime import date, time
from decimal import ROUND_HALF_UP, Context, Decimal

from firmware.tables.sheet import UNKNOWN_FORMAT, Value

DIGITS_KEPT = 15  # by a spreadsheet
LONGEST_FORMAT = 255
# Excel's standard dates, whose day and month come in the order of the reader's own computer.
REGIONAL_DATES = ("mm-dd-yy", "m/d/yy h:mm")

_TOKEN = re.compile(
    r"""  "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^-\]]*)(-[0-9a-e]+)?\]
        | (?P<padding>[_*]. | \[(black|blue|cyan|green|magenta|red|white|yellow)\])
        | (?P<code>general | [#0][#0,]*(\.[#0]*)? | \.[#0]+
                  | y+ | m+ | d+ | h+ | s+ | am/pm | .)""",
    re.VERBOSE | re.IGNORECASE,
)
_DIGITS = re.compile(r"(?P<whole>[#0]+(,[#0]{3})*)(\.(?P<decimals>0*#*))?")

Token = tuple[str, str]  # a code, or else a text that is shown as it is


def as_shown(value: object, number_format: str) -> str:
    if isinstance(value, bool):
        return Value(str(value).upper())
    if number_format in REGIONAL_DATES or len(number_format) > LONGEST_FORMAT:
        return UNKNOWN_FORMAT
    sections = _sections("General" if number_format == "@" else number_format)
    try:
        if isinstance(value, int | float) and abs(value) < 10**DIGITS_KEPT:
            return Value(_number(Decimal(f"{value:.{DIGITS_KEPT}g}"), sections))
        if isinstance(value, date | time):
            return _moment(value, sections[0])
    except (LookupError, ValueError):  # a fraction, an exponent, a condition, a month's name
        pass
    return UNKNOWN_FORMAT


def _sections(number_format: str) -> list[list[Token]]:
    """For positive numbers, then negative ones, then zero."""
    sections: list[list[Token]] = [[]]
    for token in _TOKEN.finditer(number_format):
        code = (token["code"] or "").lower()
        if code == ";":
            sections.append([])
        elif code and code not in " $€£¥()+-:/.,":
            sections[-1].append((code, ""))
        else:
            text = code or token["quoted"] or token["escaped"] or token["currency"]
            sections[-1].append(("", text or ""))
    return sections


def _number(value: Decimal, sections: list[list[Token]]) -> str:
    if value < 0 and len(sections) > 1 and sections[1] != [("@", "")]:
        sign, tokens = "", sections[1]
    elif value == 0 and len(sections) > 2:
        sign, tokens = "", sections[2]
    else:
        sign, tokens = "-" if value < 0 else "", sections[0]
    (pattern,) = [code for code, _ in tokens if code not in ("", "%")] or [""]
    size = abs(value) * 100 ** tokens.count(("%", ""))
    texts = {pattern: _digits(size, pattern), "%": "%"}
    return sign + "".join(texts[code] if code else text for code, text in tokens)


def _digits(size: Decimal, pattern: str) -> str:
    if pattern == "general":
        return f"{size.normalize():f}"
    if not (parts := _DIGITS.fullmatch(pattern)):
        raise ValueError(pattern)
    places = parts["decimals"] or ""
    rounded = size.quantize(Decimal(10) ** -len(places), ROUND_HALF_UP, Context(prec=999))
    whole, _, decimals = f"{rounded:{',' if ',' in pattern else ''}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    return whole.zfill(parts["whole"].count("0")) + (f".{decimals}" if decimals else "")


def _moment(value: date | time, tokens: list[Token]) -> str:
    """Only in figures: the names of months and days depend on the reader's computer."""
    codes = [code for code, _ in tokens if code]
    fields = {"y": "%Y", "m": "%m", "d": "%d", "h": "%I" if "am/pm" in codes else "%H", "s": "%S"}
    texts = []
    for before, code, after in zip(["", *codes], codes, [*codes[1:], ""], strict=False):
        if code == "am/pm":
            texts.append("AM" if int(value.strftime("%H")) < 12 else "PM")
        elif code == "yyyy" or len(code) <= 2:
            is_minute = code[0] == "m" and (before.startswith("h") or after.startswith("s"))
            figures = value.strftime("%M" if is_minute else fields[code[0]])
            texts.append(str(int(figures)) if code in "mdhs" else figures[-max(2, len(code)) :])
        else:
            raise ValueError(code)
    filled = iter(texts)
    return "".join(next(filled) if code else text for code, text in tokens)
