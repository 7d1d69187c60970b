"""How large an imported sheet may be."""

from games.errors import Refusal
from games.messages import say

MEGABYTE = 1024 * 1024
MOST_BYTES = 20 * MEGABYTE
MOST_UNPACKED_BYTES = 100 * MEGABYTE
MOST_ROWS = 200_000
# Titles, headings and totals come on top.
SPARE_ROWS = 100
MOST_COLUMNS = 1000
MOST_CELLS = 10_000_000
MOST_NAMES = 10_000
LONGEST_NAME = 100
# The last row that Excel has. Empty rows count towards this alone.
LAST_ROW = 1_048_576


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        message = say(
            "file_too_large",
            "The file is larger than %(most)s MB. Split it and import the parts.",
            most=MOST_BYTES // MEGABYTE,
        )
        raise Refusal(message, "file")


def check_unpacked_size(size: int) -> None:
    if size > MOST_UNPACKED_BYTES:
        message = say(
            "workbook_too_large",
            "The workbook unpacks to more than %(most)s MB. Save the one sheet as CSV.",
            most=MOST_UNPACKED_BYTES // MEGABYTE,
        )
        raise Refusal(message, "file")


def check_shape(rows: int, columns: int = 0, cells: int = 0, last_row: int = 0) -> None:
    if rows > MOST_ROWS + SPARE_ROWS or last_row > LAST_ROW:
        message = say(
            "too_many_rows",
            "The sheet has more than %(most)s rows. Split it and import the parts.",
            most=MOST_ROWS,
        )
        raise Refusal(message, "file")
    if columns > MOST_COLUMNS or cells > MOST_CELLS:
        message = say(
            "too_many_cells",
            "The sheet has more than %(columns)s columns or %(cells)s cells. "
            "Split it and import the parts.",
            columns=MOST_COLUMNS,
            cells=MOST_CELLS,
        )
        raise Refusal(message, "file")
