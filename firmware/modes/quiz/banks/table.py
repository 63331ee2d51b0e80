"""Finds a sheet's tables: the rows that may be questions, under their header if they have one."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from firmware.base.languages import FALLBACK
from firmware.base.refusals import Fault
from firmware.base.text import tidy
from firmware.base.words import Language
from firmware.modes.quiz.banks.headings import Heading, heading, is_header
from firmware.modes.quiz.banks.question import MAX_QUESTIONS, TOO_MANY
from firmware.tables.sheet import Row, Sheet

WIDEST = 100  # columns that are looked at
MOST_HEADERS = 100  # in one sheet
SAMPLE = 200  # rows that tell what a column holds

_ANKI_SETTING = re.compile(r"#(separator|html|tags|columns|deck|notetype|\w+ column):(.*)")
_TAG = re.compile(r"</?(?:(br|div|p|li)|[a-z]+)\b[^<>]*>")


@dataclass
class Table:
    header: Row | None
    rows: list[Row] = field(default_factory=list)
    set_aside: set[int] = field(default_factory=set)  # columns that the file says are not texts

    @cached_property
    def headings(self) -> list[Heading]:
        names = self.header.cells if self.header else []
        return [heading(cell_at(names, column)) for column in range(self.width)]

    @cached_property
    def width(self) -> int:
        rows = [self.header] if self.header else self.rows
        return min(WIDEST, max(len(row.cells) for row in rows))

    @cached_property
    def language(self) -> Language:
        """The header's, which tells how a workbook showed its numbers."""
        return next((h.language for h in self.headings if h.language != FALLBACK), FALLBACK)

    @cached_property
    def samples(self) -> list[list[str]]:
        """Each column's first texts."""
        rows = self.rows[:SAMPLE]
        return [[tidy(cell_at(row.cells, at)) for row in rows] for at in range(self.width)]

    @cached_property
    def strays(self) -> set[int]:
        """The columns that few rows reach."""
        filled = (sum(map(bool, texts)) / max(1, len(texts)) for texts in self.samples)
        return {at for at, share in enumerate(filled) if share <= 1 / 4}

    @property
    def start(self) -> Row:
        return self.header or self.rows[0]


def cell_at(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def headed_tables(sheet: Sheet) -> list[Table]:
    """A header that comes again takes over. The same one again continues its table."""
    first = next((row for row in sheet.first_rows() if is_header(row.cells[:WIDEST])), None)
    if not first:
        return []
    tables: dict[tuple[str, ...], Table] = {}
    table = Table(first)
    for row in _written(sheet.rows_from(first.line, first.separator, None)):
        if row.line == first.line or _is_another_header(row, table):
            table = tables.setdefault(tuple(row.cells), Table(row))
            if len(tables) > MOST_HEADERS:
                raise Fault(TOO_MANY)
        else:
            table.rows.append(row)
    return [each for each in tables.values() if each.rows] or [table]


def bare_table(sheet: Sheet) -> Table | None:
    """The table of a sheet with no header, if it has rows of several cells."""
    top = list(sheet.first_rows())
    lines = (_ANKI_SETTING.match(row.cells[0]) for row in top if row.cells)
    settings = {each[1]: each[2].strip() for each in lines if each}
    split = [row for row in top if _filled(row) > 1 and not _ANKI_SETTING.match(row.cells[0])]
    if not split:
        return None
    separator = _separator(split)
    first = next(row for row in split if row.separator == separator)
    rows = list(_written(sheet.rows_from(first.line, separator, None)))
    if 2 * sum(_filled(row) > 1 for row in rows) <= len(rows):
        return None  # prose, with a comma here and there
    if settings.get("html") == "true":
        rows = [row._replace(cells=list(map(_without_html, row.cells))) for row in rows]
    aside = (value for name, value in settings.items() if name.endswith(" column"))
    return Table(None, rows, {int(each) - 1 for each in aside if re.fullmatch("[0-9]{1,2}", each)})


def _separator(rows: list[Row]) -> str:
    """The one that splits most lines, best of all just after a question mark."""
    votes: Counter[str] = Counter()
    for row in rows:
        votes[row.separator] += 1 + any(cell.rstrip().endswith("?") for cell in row.cells[:-1])
    return max(("", "\t", ";", "|", ","), key=lambda separator: votes[separator])


def _written(rows: Iterable[Row]) -> Iterator[Row]:
    """Leaves out what is blank, a ruled line, or a template's row with only its number."""
    count = 0
    for row in rows:
        text = tidy("".join(row.cells)).strip("-=_`:| ")
        if text and not (text.isdecimal() and _filled(row) == 1):
            count += 1
            if count > MAX_QUESTIONS + MOST_HEADERS:
                raise Fault(TOO_MANY)
            yield row


def _is_another_header(row: Row, table: Table) -> bool:
    column = next((at for at, h in enumerate(table.headings) if h.meaning == "question"), 0)
    return not cell_at(row.cells, column).endswith("?") and is_header(row.cells[:WIDEST])


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _without_html(cell: str) -> str:
    return html.unescape(_TAG.sub(lambda tag: " " if tag[1] else "", cell))
