"""Dates as people write them in English, German, Hungarian and their neighbours."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from django.utils import timezone

from leagues.core.names import search_key

MONTH_NAMES = (
    "january januar janner jaenner januari janvier gennaio enero",
    "february februar feber februari fevrier febbraio febrero",
    "march marz maerz mrz marcius maart mrt mars marzo",
    "april aprilis avril aprile abril",
    "may mai majus mei maggio mayo",
    "june juni junius juin giugno junio",
    "july juli julius juillet luglio julio",
    "august augusztus augustus aout agosto",
    "september szeptember septembre settembre septiembre",
    "october oktober octobre ottobre octubre",
    "november novembre noviembre",
    "december dezember decembre dicembre diciembre",
)
MONTHS = {
    name[:length]: number
    for number, names in enumerate(MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
WEEKDAY = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|mo|di|mi|do|fr|sa|so"
    r"|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch"
    r"|hetfo|kedd|szerda|csutortok|pentek|szombat|vasarnap)\b"
)
TIME = re.compile(
    r"[ t]\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m|uhr)? ?(?:z|utc|gmt|[+-]\d\d(?::?\d\d)?)?$"
)
PARTS = re.compile(r"(\d{1,4}|[a-z]+)[ ./,-]+(\d{1,2}|[a-z]+)[ ./,-]+(\d{1,4})", re.ASCII)
SPREADSHEET_EPOCH = date(1899, 12, 30)
YEARS = range(1800, 2200)


def without_time(cell: str) -> str:
    return TIME.sub("", cell.lower())


def readings(cell: str) -> dict[str, date]:
    """What the cell means under each order of day, month and year that gives a real date."""
    if len(cell) > 50:
        return {}
    text = WEEKDAY.sub("", TIME.sub("", search_key(cell)))
    found = PARTS.fullmatch(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text).strip(" .,()"))
    if not found:
        return {}
    first, second, third = found.groups()
    if len(first) == 4 and first.isdigit():
        return _in_any_order(_date(first, second, third))
    if first.isalpha():
        return _in_any_order(_date(third, first, second))
    if second.isalpha():
        return _in_any_order(_date(third, second, first))
    candidates = {
        "dmy": _date(third, second, first),
        "mdy": _date(third, first, second),
        "ymd": _date(first, second, third),
    }
    return {order: day for order, day in candidates.items() if day}


def readings_in_date_column(cell: str) -> dict[str, date]:
    """Where a date is expected, 20240131 and a spreadsheet's count of days are dates too."""
    if re.fullmatch(r"\d{8}", cell, re.ASCII):
        return _in_any_order(_date(cell[:4], cell[4:6], cell[6:]))
    if re.fullmatch(r"(?:[3-9]\d{3}|[1-6]\d{4})(?:[.,]\d+)?", cell, re.ASCII):
        return _in_any_order(SPREADSHEET_EPOCH + timedelta(int(re.split("[.,]", cell)[0])))
    return readings(cell)


def likely_orders(cells: Iterable[str]) -> list[str]:
    """The orders that explain most of a column. More than one means that it cannot tell."""
    all_readings = {cell: readings_in_date_column(cell) for cell in cells}
    fits = {
        order: sum(order in found for found in all_readings.values())
        for order in ("dmy", "mdy", "ymd")
    }
    orders = [order for order, count in fits.items() if count == max(fits.values())]
    unclear = [
        cell
        for cell, found in all_readings.items()
        if len({found.get(order) for order in orders}) > 1
    ]
    # Nobody puts the month first between dots; a closing dot is Hungarian, with the year first.
    if "ymd" in orders and unclear and all(cell.endswith(".") for cell in unclear):
        return ["ymd"]
    if "ymd" in orders and unclear and _may_have_year_first(all_readings, orders):
        return orders
    if "dmy" in orders and all(re.search(r"\d\. ?\d+\.", cell) for cell in unclear):
        return ["dmy"]
    orders = [order for order in orders if order != "ymd"] or orders
    differ = any(len({found.get(order) for order in orders}) > 1 for found in all_readings.values())
    return orders if differ else orders[:1]


def _may_have_year_first(all_readings: dict[str, dict[str, date]], orders: list[str]) -> bool:
    """25-11-14 and 25-12-19 are five weeks apart with the year first, and five years if not."""

    def days(order: str) -> list[date]:
        return [found[order] for found in all_readings.values() if order in found]

    ours = days("ymd")
    for theirs in (days(order) for order in orders if order != "ymd"):
        span, other_span = max(ours) - min(ours), max(theirs) - min(theirs)
        dashed = all("-" in cell for cell in all_readings)
        is_newer = dashed and max(theirs) < max(ours) <= timezone.localdate()
        if span > other_span or (span == other_span and not is_newer):
            return False
    return True


def _in_any_order(day: date | None) -> dict[str, date]:
    return dict.fromkeys(("dmy", "mdy", "ymd"), day) if day else {}


def _date(year: str, month: str, day: str) -> date | None:
    try:
        full_year = int(year)
        if len(year) == 2:
            full_year += 2000 if full_year < 50 else 1900
        found = date(full_year, MONTHS.get(month) or int(month), int(day))
    except ValueError:
        return None
    return found if found.year in YEARS else None
