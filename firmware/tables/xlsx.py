"""An .xlsx file's rows, through openpyxl, which tells each cell's format, error and formula."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from firmware.base.refusals import Fault
from firmware.tables.number_formats import as_shown
from firmware.tables.sheet import HUGE_WORKBOOK, NO_RESULT, Row, error_cell

Cell = Any  # openpyxl's ReadOnlyCell or EmptyCell

LAST_ROW = 1_048_576  # of any spreadsheet
MOST_SHEETS = 100

# It warns of each feature that it would lose on saving, and we never save.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def xlsx_rows(parts: dict[str, bytes]) -> Iterator[Row]:
    """openpyxl reads either formulas or their results, so some files are read twice."""
    archive = _repacked(parts)
    results = enumerate(_cells(archive, results=True))
    for index, (sheet, number, cells) in enumerate(_cells(archive, results=False)):
        if any(cell.data_type == "f" for cell in cells):
            *_, computed = next(row for at, row in results if at == index)
            texts = [_result(*pair) for pair in zip(cells, computed, strict=True)]
        else:
            texts = [_text(cell) for cell in cells]
        yield Row(number, texts, sheet=sheet)


def _repacked(parts: dict[str, bytes]) -> bytes:
    """openpyxl sees only what has been unpacked and measured."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return data.getvalue()


def _cells(archive: bytes, *, results: bool) -> Iterator[tuple[str, int, tuple[Cell, ...]]]:
    book: Any = openpyxl.load_workbook(
        io.BytesIO(archive), read_only=True, data_only=results, keep_links=False
    )
    if len(book.worksheets) > MOST_SHEETS:
        raise Fault(HUGE_WORKBOOK)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # those that a file states are often wrong
            for number, cells in enumerate(islice(sheet.iter_rows(), LAST_ROW), 1):
                if cells:
                    yield sheet.title, number, cells


def _result(cell: Cell, computed: Cell) -> str:
    never_computed = computed.value is None and computed.data_type == "n"
    return NO_RESULT if cell.data_type == "f" and never_computed else _text(computed)


def _text(cell: Cell) -> str:
    if cell.value is None:
        return ""
    if cell.data_type == "e":
        return error_cell(cell.value)
    if isinstance(cell.value, str):
        return unescape(cell.value)
    return as_shown(cell.value, cell.number_format)
