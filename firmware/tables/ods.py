"""An .ods file's rows. Beside each value it keeps the text that was shown, and we read that."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from firmware.tables.number_formats import as_shown
from firmware.tables.sheet import NO_RESULT, UNKNOWN_FORMAT, Row, error_cell

OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
# How LibreOffice and Gnumeric each mark a cell that shows an error.
CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
GNUMERIC_ERROR = "{http://www.gnumeric.org/odf-extension/1.0}error-value"
SPACES = (f"{TEXT}s", f"{TEXT}tab", f"{TEXT}line-break")
WIDEST = 16_384  # columns, as in the spreadsheets


def ods_rows(content: bytes) -> Iterator[Row]:
    hidden_styles = set()
    sheet, is_hidden, number = "", False, 1
    for event, element in iterparse(io.BytesIO(content), ("start", "end")):
        if (event, element.tag) == ("end", f"{STYLE}style"):
            if any(each.get(f"{TABLE}display") == "false" for each in element):
                hidden_styles.add(element.get(f"{STYLE}name"))
        elif (event, element.tag) == ("start", f"{TABLE}table"):
            sheet, number = element.get(f"{TABLE}name", ""), 1
            is_hidden = element.get(f"{TABLE}style-name") in hidden_styles
        elif (event, element.tag) == ("end", f"{TABLE}table-row"):
            times = _repeats(element, "rows")
            if not is_hidden and (cells := _cells(element)):
                yield from (Row(number + each, cells, sheet=sheet) for each in range(times))
            number += times
            element.clear()


def _cells(row: Element) -> list[str]:
    """Without the empty ones that pad it out to the sheet's edge."""
    cells: list[str] = []
    column = 0
    for cell in row:
        times = _repeats(cell, "columns")
        if cell.tag == f"{TABLE}table-cell" and (text := _text(cell)):
            if column + times > WIDEST:
                raise ValueError("a cell lies beyond the sheet's edge")
            cells += [""] * (column - len(cells)) + [text] * times
        column += times
    return cells


def _repeats(element: Element, kind: str) -> int:
    return max(1, int(element.get(f"{TABLE}number-{kind}-repeated", 1)))


def _text(cell: Element) -> str:
    paragraphs = cell.findall(f"{TEXT}p")  # not those of a comment, which lie deeper
    text = " ".join(map(_flattened, paragraphs))
    is_formula = f"{TABLE}formula" in cell.attrib
    is_error = cell.get(CALC_TYPE) == "error" or GNUMERIC_ERROR in cell.attrib
    if is_error or (is_formula and text.startswith(("#", "Err:"))):
        return error_cell(text)
    if paragraphs:
        return text
    # A program wrote this file, and no spreadsheet has shown it yet.
    match cell.get(f"{OFFICE}value-type"):
        case None:
            return NO_RESULT if is_formula else ""
        case "string":
            return cell.get(f"{OFFICE}string-value", "")
        case "float":
            return as_shown(float(cell.attrib[f"{OFFICE}value"]), "General")
    return UNKNOWN_FORMAT


def _flattened(element: Element) -> str:
    if element.tag in SPACES:
        return " "
    return (element.text or "") + "".join(_flattened(each) + (each.tail or "") for each in element)
