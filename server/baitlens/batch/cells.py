"""Reads numbers, times and truth values as people write them in a cell."""

import re
import warnings
from datetime import UTC, datetime, time, timedelta

from dateutil import parser
from pydantic import TypeAdapter, ValidationError

_ABSENT = {"", "-", "–", "—", "n/a", "na", "#n/a", "nan", "null", "none", "\\n"}
_YEARS_IN_SECONDS = range(1980, 2100)
_SCALES = {"": 1, "k": 1e3, "m": 1e6, "b": 1e9}
_NUMBER = re.compile(r"\+?([\d.,]{1,40})(e[+-]?\d{1,2})?([kmb]?)(?:views|likes|comments)?")
_TRUTH: TypeAdapter[bool] = TypeAdapter(bool)
_MOMENT: TypeAdapter[datetime] = TypeAdapter(datetime)
_LENGTH: TypeAdapter[timedelta] = TypeAdapter(timedelta)


def is_absent(cell: object) -> bool:
    return (
        cell is None or cell != cell or (isinstance(cell, str) and cell.strip().lower() in _ABSENT)
    )


def number(cell: object, decimal_comma: bool, whole: bool = False) -> object:
    if not isinstance(cell, str):
        return cell
    written = _NUMBER.fullmatch(re.sub(r"[\s'’]", "", cell.lower()))
    if not written:
        raise ValueError("is not a number from 0 up")
    digits, exponent, scale = written.groups("")
    marks = re.findall("[.,]", digits)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits) and not exponent and not scale:
        usual_grouping = (marks == ["."]) == decimal_comma
        # A count has no fraction, but a program may print twelve as 12.000.
        if whole and not usual_grouping and digits.endswith(".000"):
            raise ValueError("could be thousands or a decimal; write it without the point")
        has_fraction = not whole and not usual_grouping
    else:
        has_fraction = bool(marks) and marks.count(marks[-1]) == 1
    before, _, fraction = digits.rpartition(marks[-1]) if has_fraction else (digits, "", "")
    if not re.fullmatch(r"\d*|\d{1,3}(?:([.,])\d{2,3})*[.,]\d{3}", before) or not before + fraction:
        raise ValueError("is not a number")
    return float(f"{re.sub('[.,]', '', before)}.{fraction}{exponent}") * _SCALES[scale]


def count(cell: object, decimal_comma: bool) -> object:
    return number(cell, decimal_comma, whole=True)


def seconds(cell: object, decimal_comma: bool) -> object:
    if isinstance(cell, time):
        # A spreadsheet takes a typed 12:34 for hours and minutes.
        if cell.hour and not cell.second:
            raise ValueError("could be hours or minutes; give seconds")
        return cell.hour * 3600 + cell.minute * 60 + cell.second
    if isinstance(cell, str) and re.fullmatch(r"\d{1,6}(:\d\d){1,2}", cell.strip()):
        return sum(int(part) * 60**place for place, part in enumerate(cell.split(":")[::-1]))
    if isinstance(cell, timedelta) or (isinstance(cell, str) and cell.startswith("P")):
        try:
            return _LENGTH.validate_python(cell).total_seconds()
        except ValidationError:
            raise ValueError("is not a length of time") from None
    return count(cell, decimal_comma)


def _written_date(text: str) -> datetime:
    """Refuses a date that lacks a part, or whose day and month could be swapped."""
    orders = [False] if re.match(r"\d{4}", text) else [False, True]
    with warnings.catch_warnings(action="error"):  # as for a time zone that it does not know
        readings = {
            parser.parse(text[:100], default=datetime(2000 + n, n, n), dayfirst=order)
            for n in (1, 3)
            for order in orders
        }
    (only,) = readings
    return only


def moment(cell: object, decimal_comma: bool) -> float:
    try:
        text = str(cell).strip()
        if re.fullmatch(r"\d{8}(\d{6})?", text) or re.search(r"\d[-/:]|\..*\.|[^\W\deE]", text):
            read = _written_date(text)
        else:
            read = _MOMENT.validate_python(number(cell, decimal_comma))
            if read.year not in _YEARS_IN_SECONDS:  # such as a spreadsheet's count of days
                raise ValueError
        return read.replace(tzinfo=read.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError, Warning):
        raise ValueError("is not seconds since 1970, or a time like 2026-03-04 09:00") from None


def truth(cell: object, _decimal_comma: bool) -> object:
    try:
        return _TRUTH.validate_python(cell.strip() if isinstance(cell, str) else cell)
    except ValidationError:
        raise ValueError("is not true or false") from None
