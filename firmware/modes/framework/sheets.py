"""What all printed pages share. A sheet is 190 by 258 mm, which fits both papers unscaled."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from firmware.base.words import Language, Word, line, written

SHARED_STYLE = Path(__file__).with_name("sheets.css")
SHARED_DRAWINGS = Path(__file__).with_name("mascot.svg")

_FRENCH_SPACE = re.compile(r"(?<=«) | (?=[!?:;»])")


def cut_out(kind: str, pieces: Sequence[str], per_sheet: int) -> list[str]:
    """Sheets of pieces that share their edges, so that one straight cut frees a whole row."""
    cells = [f'<div class="piece">{piece}</div>' for piece in pieces]
    sheets = []
    for start in range(0, len(cells), per_sheet):
        content = "".join(cells[start : start + per_sheet])
        sheets.append(f'<div class="cut {kind}">{content}</div>')
    return sheets


def drawing(name: str) -> str:
    return f'<svg class="drawing" aria-hidden="true"><use href="#{name}"/></svg>'


def phrase(key: str, language: Language, **words: Word) -> str:
    return as_html(written(line(f"printing.{key}", **words), language))


def as_html(text: str) -> str:
    return escape(with_unbreakable_spaces(text))


def with_unbreakable_spaces(text: str) -> str:
    """With no line break between a French word and its punctuation."""
    return _FRENCH_SPACE.sub("\u00a0", text)
