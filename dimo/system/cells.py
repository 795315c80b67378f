"""Dates, numbers and names, in the ways that a spreadsheet writes them into a CSV file."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from urllib.parse import quote, unquote

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
SERIAL_ZERO = date(1899, 12, 30)  # a date that has lost its format is the days since this one
AS_ISO = "Give the dates the format YYYY-MM-DD, and save it again."

_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]? +")
_TIME = re.compile(r"[ t]\d\d?:\d\d(:\d\d(\.0+)?)?\s?([ap]m|z)?$")
_DATE = re.compile(r"(\d{1,4}|[a-z]{3,9})([-/., ]{1,2})(\d\d?|[a-z]{3,9})[-/., ]{1,2}(\d{1,4})\.?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,'\u2019\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


class CellError(ValueError):
    """`complaint` follows the cell's text in a message."""

    def __init__(self, text: str, complaint: str) -> None:
        super().__init__(f"{text.strip()!r:.40} {complaint}")
        self.text = text


@lru_cache(maxsize=1 << 14)
def readings(text: str) -> Mapping[str, str]:
    """The dates that it may mean, by the order of their parts: "dmy", "mdy" or "ymd", or "" if it is sure."""
    text = text.strip().lstrip("'").lower()
    if len(text) > 60:
        return {}
    if re.fullmatch(r"[3-7]\d{4}([.,]0+)?", text):
        return {"": str(SERIAL_ZERO + timedelta(int(text[:5])))}
    if not (found := _DATE.fullmatch(_TIME.sub("", _WEEKDAY.sub("", text)))):
        return {}
    first, mark, second, third = found.groups()
    if first.isalpha():
        orders = ["mdy"]
    elif len(first) == 4:
        orders = ["ymd"]
    elif second.isalpha() or "." in mark:
        orders = ["dmy"]
    else:
        orders = ["dmy", "mdy", *["ymd"] * (mark == "-" and len(third) == 2)]
    dates = {}
    for order in orders:
        year, month, day = ((first, second, third)[order.index(part)] for part in "ymd")
        with suppress(ValueError):
            if len(year) in (2, 4):
                number = MONTHS.index(month[:3]) + 1 if month.isalpha() else int(month)
                meant = date(int(year) + 2000 * (len(year) == 2), number, int(day))
                dates[order * (len(orders) > 1)] = str(meant)
    return dates


def dates(texts: Iterable[str], month: str = "") -> dict[str, str]:
    """Each text as YYYY-MM-DD. One column has one order of day and month, which `month` may settle."""
    choices = {}
    orders = {"dmy", "mdy", "ymd"}
    for text in dict.fromkeys(texts):
        if not (found := readings(text)):
            raise CellError(text, f"is not a date. {AS_ISO}")
        choices[text] = {order: day for order, day in found.items() if day.startswith(month)}
        if not choices[text]:
            raise CellError(text, f"is not in {month}, the month that the file is named for. Correct it.")
        if "" not in found and not (orders := orders & choices[text].keys()):
            raise CellError(text, f"has its day and month in another order than the rows above. {AS_ISO}")
    settled = {}
    for text, choice in choices.items():
        settled[text], *others = sorted({day for order, day in choice.items() if order in {"", *orders}})
        if others:
            raise CellError(
                text, f"is ambiguous: its day and month give {settled[text]} or {others[0]}. {AS_ISO}"
            )
    return settled


def number(text: str, has_decimal_points: bool) -> float:
    """`has_decimal_points` tells 1.250 from a thousand and more."""
    digits = text.strip()
    if grouped := _GROUPED.fullmatch(digits):
        if not re.fullmatch(r"\d+[.,]\d{3}", digits):
            digits = digits.replace(grouped[1], "")
        elif not (has_decimal_points and grouped[1] == "."):
            raise CellError(
                text, "is ambiguous: it may have decimals or thousands. Save it as a plain number."
            )
    if not re.fullmatch(r"\d{1,9}([.,]\d*)?|[.,]\d+", digits):
        raise CellError(text, "is not a number from 0 to 999999999. Correct it, or remove the row.")
    return float(digits.replace(",", "."))


def name_cell(name: str) -> str:
    """In brackets and with no separator, so that no spreadsheet takes it for a formula, number or date."""
    name = name.encode(errors="replace").decode()
    return f"""[{"".join(quote(c) if c in '%,;"' or not c.isprintable() else c for c in name)}]"""


@lru_cache(maxsize=1 << 10)
def name(text: str) -> str:
    if re.search("[\udc80-\udcff]", text):
        raise CellError(text, "is not UTF-8 text. Save the file again as CSV UTF-8.")
    return unquote(text.strip().removeprefix("[").removesuffix("]"))
