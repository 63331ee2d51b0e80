"""CSV that a spreadsheet opens as it was written: no text turns into a formula, number or date."""

import csv
import io
import re
from collections.abc import Iterable

_CONVERTED = re.compile(
    r"""
      [\W\d_]                       # anything but a letter: =1+1, @x, 007, 1/2, a tab, a quote
    | \w{1,9} \.? [-/ ]? \d         # a month or a currency: May 5, sept-24, EUR 3
    | (true|false|vrai|faux) \s* $
    """,
    re.VERBOSE | re.IGNORECASE,
)


def text_cell(text: str) -> str:
    """Puts an apostrophe, the spreadsheets' own mark of text, before whatever they would alter."""
    return f"'{text}" if _CONVERTED.match(text) else text


def cell_text(cell: str) -> str:
    """Undoes `text_cell`. An apostrophe that it would not have added belongs to the text."""
    text = cell.removeprefix("'")
    return text if _CONVERTED.match(text) else cell


def write_rows(rows: Iterable[Iterable[str | float | None]], separator: str = ",") -> bytes:
    """Strings stay text, numbers stay numbers, and None is an empty cell."""
    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(text_cell(cell) if isinstance(cell, str) else cell for cell in row)
    # Without the byte-order mark, Excel garbles accents.
    return sheet.getvalue().encode("utf-8-sig")
