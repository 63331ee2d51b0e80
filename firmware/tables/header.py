"""Finds the row that names a table's columns, and reads the rows beneath by those names."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from firmware.base.languages import FALLBACK
from firmware.base.refusals import Cause, Fault, Place, at_line, file_cause, verbatim
from firmware.base.text import tidy
from firmware.base.words import Language
from firmware.tables.sheet import Row, RowTest, Sheet, Unreadable, shown
from firmware.tables.vocabulary import Term

T = TypeVar("T")

WIDEST_HEADER = 2000  # columns


class Layout(NamedTuple):
    required: tuple[str, ...]  # columns that a header has once each. Others may repeat
    column_named: Callable[[str], Term | None]
    header_advice: Cause
    is_row: RowTest | None = None


class Header(NamedTuple):
    row: Row
    columns: list[str | None]
    language: Language


class Record(NamedTuple):
    place: Place
    texts: dict[str, list[str]]  # under each of the header's names, from left to right
    fault: Cause | None  # if one of those cells is unreadable


class NoHeader(Fault):
    pass


class HalfHeader(NoHeader):
    """A row names some of the columns, so its sheet was probably meant to be read."""

    place: Place


def read_sheets(
    sheets: Sequence[Sheet], read: Callable[[Sheet], Iterator[T]]
) -> Iterator[T | HalfHeader]:
    """Sheet after sheet. One with no sign of a header holds notes, unless all are like that."""
    lacking = []
    for sheet in sheets:
        try:
            yield from read(sheet)
        except NoHeader as fault:
            lacking.append(fault)
    halves = [fault for fault in lacking if isinstance(fault, HalfHeader)]
    if len(lacking) == len(sheets):
        raise (halves or lacking)[0]
    yield from halves


def find_header(rows: Iterable[Row], layout: Layout) -> Header:
    """The first row to name every required column, or else NoHeader says what is lacking."""
    lacking, place = list(layout.required), at_line(1)
    for row in rows:
        header = _as_header(row, layout)
        missing = [column for column in layout.required if column not in header.columns]
        if not missing:
            return _checked(header, layout)
        if len(missing) < len(lacking) and sum(map(bool, row.cells)) > 1:
            lacking, place = missing, row.place
    advice = layout.header_advice
    if lacking == list(layout.required):
        raise NoHeader(advice._replace(english=f"no header; {advice.english}"), place)
    english = f"no {' or '.join(lacking)} column; {advice.english}"
    raise HalfHeader(advice._replace(english=english), place)


def records(sheet: Sheet, header: Header, layout: Layout) -> Iterator[Record]:
    """Leaves out what is blank, or only a ruled line. A header that comes again takes over."""
    for row in sheet.rows_from(header.row.line + 1, header.row.separator, layout.is_row):
        if _repeats(row, header, layout):
            header = _checked(_as_header(row, layout), layout)
            continue
        if row.separator and any(map(tidy, row.cells[len(header.columns) :])):
            raise Fault(_extra_cells(row.separator), row.place)
        read = [each for each in zip(header.columns, row.cells, strict=False) if each[0]]
        if not tidy("".join(cell for _, cell in read)).strip("-=_`: "):
            continue
        texts: dict[str, list[str]] = {column: [] for column in header.columns if column}
        for column, cell in read:
            texts[str(column)].append(shown(cell, header.language))
        fault = next((cell.cause for _, cell in read if isinstance(cell, Unreadable)), None)
        yield Record(row.place, {column: each or [""] for column, each in texts.items()}, fault)


def _as_header(row: Row, layout: Layout) -> Header:
    terms = [layout.column_named(cell) for cell in row.cells[:WIDEST_HEADER]]
    foreign = (term.language for term in terms if term and term.language != FALLBACK)
    return Header(row, [term.meaning if term else None for term in terms], next(foreign, FALLBACK))


def _checked(header: Header, layout: Layout) -> Header:
    if twice := [column for column in layout.required if header.columns.count(column) > 1]:
        cause = file_cause(f"two columns are named {twice[0]}; keep one", "column_twice")
        raise Fault(cause, header.row.place)
    return header


def _repeats(row: Row, header: Header, layout: Layout) -> bool:
    for column in layout.required:
        position = header.columns.index(column)
        term = layout.column_named(row.cells[position]) if position < len(row.cells) else None
        if not term or term.meaning != column:
            return False
    return True


def _extra_cells(separator: str) -> Cause:
    fix = f"put double quotes round any text that contains {separator!r}"
    english = f"more cells than the header has; {fix}"
    return file_cause(english, "extra_cells", separator=verbatim(separator))
