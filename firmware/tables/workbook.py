"""A workbook's sheets, unpacked and read within limits that a small file cannot get round."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from firmware.base.refusals import Fault, file_cause
from firmware.tables.ods import ods_rows
from firmware.tables.sheet import HEADER_WITHIN, HUGE_WORKBOOK, Limits, Row, RowTest

UNPACKED_TIMES = 8  # the limit of the file's own size
BYTES_AN_ELEMENT = 8  # of that same limit. Time and memory follow the count of XML elements
MOST_PARTS = 1000
MOST_SIDE_ELEMENTS = 50_000  # in styles and the like, each of which costs far more than a cell
TABLE_PARTS = ("content.xml", "xl/worksheets/", "xl/sharedStrings.xml")
UNREAD_PARTS = ("xl/media/", "xl/calcChain.xml", "Pictures/", "Thumbnails/")

_DAMAGED = file_cause(
    "this is not a workbook that the box can open; save it again as .xlsx or .ods, "
    "with no password",
    "bad_workbook",
)


class WorkbookSheet(NamedTuple):
    rows: list[Row]

    def first_rows(self) -> Iterator[Row]:
        return islice(self.rows, HEADER_WITHIN)

    def rows_from(self, number: int, separator: str, is_row: RowTest | None) -> Iterator[Row]:
        return (row for row in self.rows if row.line >= number)


def read_workbook(data: bytes, limits: Limits) -> list[WorkbookSheet]:
    try:
        rows = _within(limits, _rows(_unpacked(data, limits)))
        sheets = [list(each) for _, each in groupby(rows, lambda row: row.sheet)]
    except Fault:
        raise
    except Exception:  # zipfile and openpyxl meet a damaged file with errors of every kind
        raise Fault(_DAMAGED) from None
    if len(sheets) > 1:
        return [WorkbookSheet(rows) for rows in sheets]
    return [WorkbookSheet([row._replace(sheet="") for rows in sheets for row in rows])]


def _rows(parts: dict[str, bytes]) -> Iterator[Row]:
    if "content.xml" in parts:
        return ods_rows(parts["content.xml"])
    from firmware.tables.xlsx import xlsx_rows  # openpyxl is slow to import

    return xlsx_rows(parts)


def _unpacked(data: bytes, limits: Limits) -> dict[str, bytes]:
    """No part is unpacked beyond the size that it states, so lying about it gains nothing."""
    parts = {}
    room, most_elements = UNPACKED_TIMES * limits.size, limits.size // BYTES_AN_ELEMENT
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [
            each for each in archive.infolist() if not each.filename.startswith(UNREAD_PARTS)
        ]
        if len(members) > MOST_PARTS or sum(each.file_size for each in members) > room:
            raise Fault(HUGE_WORKBOOK)
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Fault(_DAMAGED)  # zipfile would unpack any other kind all at once
            with archive.open(member) as file:
                parts[member.filename] = file.read(member.file_size + 1)
    elements = {name: part.count(b"<") - part.count(b"</") for name, part in parts.items()}
    aside = sum(count for name, count in elements.items() if not name.startswith(TABLE_PARTS))
    if sum(elements.values()) > most_elements or aside > MOST_SIDE_ELEMENTS:
        raise Fault(HUGE_WORKBOOK)
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise Fault(_DAMAGED)  # no spreadsheet declares one, and it could multiply its text
    return parts


def _within(limits: Limits, rows: Iterable[Row]) -> Iterator[Row]:
    """Drops blank rows. A row or a text may be repeated, so all are measured as if in a CSV."""
    room, lines_left = limits.size, limits.lines
    for row in rows:
        room -= 1 + len(row.cells) + sum(map(len, row.cells))
        if room < 0:
            raise Fault(HUGE_WORKBOOK)
        if any(cell.strip() for cell in row.cells):
            lines_left -= 1
            if row.line > limits.lines or lines_left < 0:
                raise Fault(limits.too_many_lines, row.place)
            yield row
