"""OpenQuizzDB's rows: number, question, right answer, three wrong ones, level, anecdote, link."""

import re
from collections.abc import Iterator

from firmware.base.text import bare, tidy
from firmware.modes.quiz.banks.question import Entry, Skipped, cause, entry
from firmware.tables.sheet import Row, Sheet, Unreadable, shown

TEXTS, LEVEL, LINK = slice(1, 6), 6, 8
LEVELS = ("debutant", "confirme", "expert")
LANGUAGE = "fr"


def is_open_quizz(row: Row) -> bool:
    return _is_numbered(row) and _is_in_columns(row)


def _is_in_columns(row: Row) -> bool:
    """With no header to go by, a cell that has slipped must not pass for the right answer."""
    level = _level(row)
    if level in LEVELS:
        return True
    link, *beyond = (tidy(cell) for cell in row.cells[LINK:] or [""])
    has_nine = len(row.cells) == LINK + 1 and bare(row.cells[LEVEL + 1]) not in LEVELS
    is_link = link.startswith("http") and not any(beyond)
    return is_link or (has_nine and not link and bool(re.fullmatch(r"\D{3,}", level)))


def open_quizz_entries(sheet: Sheet, separator: str) -> Iterator[Entry]:
    rows = (row for row in sheet.first_rows() if row.separator == separator)
    first = next(row for row in rows if _is_numbered(row) or _level(row) in LEVELS)
    for row in sheet.rows_from(first.line, separator, None):
        cells = row.cells[TEXTS]
        if not any(map(tidy, cells)):
            continue
        if not _is_in_columns(row):
            yield Skipped(row.place, cause("shifted"))
        elif faults := [cell.cause for cell in cells if isinstance(cell, Unreadable)]:
            yield Skipped(row.place, faults[0])
        else:
            question, answer, *wrong = (shown(cell, LANGUAGE) for cell in cells)
            yield entry(row.place, question, answer, wrong)


def _is_numbered(row: Row) -> bool:
    return len(row.cells) > 1 and bool(re.fullmatch(r"\d[\d.,eE+]*", tidy(row.cells[0])))


def _level(row: Row) -> str:
    return bare(row.cells[LEVEL]) if len(row.cells) > LEVEL else ""
