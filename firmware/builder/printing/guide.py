"""The guide to the buttons: one sheet to keep in the lid.

It has only what every table needs. The voice teaches the rarer gestures when they apply.
"""

from pathlib import Path
from typing import Any

from firmware.base.words import Language
from firmware.modes.framework.printed import HOLD, LONG_HOLD, TAP, Mark, Printed, Row
from firmware.modes.framework.sheets import drawing, phrase
from firmware.modes.registry import GAMES, components_of

Sections = dict[str, Printed[Any]]

BOX_SECTIONS: Sections = {
    "lobby": Printed(
        guide=(
            Row("seat", (TAP,), "join"),
            Row("lid", (TAP,), "next"),
            Row("lid", (HOLD,), "start"),
            Row("lid", (LONG_HOLD,), "off"),
        ),
        hue="#2f7a39",
        tint="#e9f5df",
    ),
    "always": Printed(
        guide=(
            Row("lid", (TAP,), "repeat"),
            Row("lid", (TAP, TAP), "undo"),
            Row("lid", (HOLD,), "pause"),
        ),
    ),
}


def guide_sheet(language: Language) -> str:
    legend = "".join(
        f"<span>{_gesture((mark,))} {phrase(mark, language)}</span>"
        for mark in (TAP, HOLD, LONG_HOLD)
    )
    title = f'<div><h1>{phrase("guide", language)}</h1><p class="legend">{legend}</p></div>'
    columns = "".join(_column(sections, language) for sections in _share_out())
    return f'<div class="guide"><header>{title}{drawing("mascot")}</header>{columns}</div>'


def guide_style() -> str:
    style = Path(__file__).with_name("guide.css").read_text("utf-8")
    for name, section in (BOX_SECTIONS | _game_sections()).items():
        style += f".about-{name} {{ --hue: {section.hue}; --tint: {section.tint}; }}\n"
    return style


def _game_sections() -> Sections:
    printed = {name: components_of(name).printed for name in GAMES}
    return {name: each for name, each in printed.items() if each.guide}


def _share_out() -> list[Sections]:
    """Two columns. The box's sections open the first, and each game joins the shorter."""
    columns = [dict(BOX_SECTIONS), {}]
    for name, section in _game_sections().items():
        shorter = min(columns, key=_count_rows)
        shorter[name] = section
    return columns


def _count_rows(sections: Sections) -> int:
    return sum(len(section.guide) for section in sections.values())


def _column(sections: Sections, language: Language) -> str:
    articles = "".join(_section(name, each.guide, language) for name, each in sections.items())
    return f"<div>{articles}</div>"


def _section(name: str, rows: tuple[Row, ...], language: Language) -> str:
    title = phrase(name, language)
    table = "".join(_row(name, row, language) for row in rows)
    note = phrase(f"{name}_note", language)
    return (
        f'<article class="about-{name}"><h2>{title}</h2>'
        f"<table>{table}</table><p>{note}</p></article>"
    )


def _row(section: str, row: Row, language: Language) -> str:
    who = phrase(row.who, language)
    meaning = phrase(f"{section}_{row.meaning}", language)
    return f"<tr><th>{who}</th><td>{_gesture(row.gesture)}</td><td>{meaning}</td></tr>"


def _gesture(marks: tuple[Mark, ...]) -> str:
    return "".join(f'<i class="{mark}"></i>' for mark in marks)
