"""Dates as people and programs spell them, to ISO 8601. Whether 3/4 is March or April is never guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any

from verification.errors import InputError
from verification.intake.records import Unsettled

ORDERS = {"day-first": "Day first", "month-first": "Month first", "none": "Unknown: leave the dates out"}

_MARKS = "\u200e\u200f\u202a-\u202e\u2066-\u2069\u061c"
DAY = rf"(\d{{1,4}})[{_MARKS}]?([./年년-]) ?(\d{{1,2}})[{_MARKS}]?[./月월-] ?(\d{{1,4}})"
CLOCK = r"(\d{1,2})(?:[:.]| ?h ?)(\d\d)(?:[:.](\d\d))?"

_DAY = re.compile(rf"(?<![\d:]){DAY}(?![\d:])")
_CLOCK = re.compile(rf"(?<![\d+]){CLOCK}(?:[.,]\d+)?(?!\d)")
_ZONE = re.compile(r"(?:UTC|GMT)? ?([+-])(\d\d?):?(\d\d)?(?!\d)|\b(?:UTC|GMT|Z)\b")
_HOUR = re.compile(r"\b(\d{1,2})(?=\s?[AaPp]\.?\s?[Mm]\b)")
_WORD = re.compile(rf"[^\d\s.,،/:()\[\]{_MARKS}-]+")
_LOCALES = "en es de fr pt it nl pl ru uk tr sv da fi cs el ro hu id ms vi ar fa he ur hi bn ta th zh zh_Hant ja ko"
_BUDDHIST_ERA = 543


def from_epoch(count: Any) -> str | None:
    """Seconds since 1970, or thousandths or millionths of them."""
    with suppress(ValueError, TypeError, OverflowError, OSError):
        seconds = float(count)
        seconds /= 1 if seconds < 1e11 else 1e3 if seconds < 1e14 else 1e6 if seconds < 1e17 else 1e9
        return datetime.fromtimestamp(int(seconds), UTC).isoformat() if seconds > 0 else None
    return None


def stamped(value: str, order: str = "none") -> str | None:
    """A program's own date, whose spelling leaves no doubt. A message is worth keeping without it."""
    with suppress(ValueError):
        return parse(value, order)
    return None


def order_of(values: Iterable[str], chosen: str | None, in_sequence: bool = False) -> str:
    """The one order that fits every date of a file. A chat's dates are also `in_sequence`."""
    doubt, last = None, dict[str, date]()
    back = {"day-first": 0, "month-first": 0}
    for value in values:
        if not (found := _DAY.search(value)) or len(found[1]) > 2:
            continue
        days = {order: day for order in back if (day := _day(*found.groups(), order))}
        if len(days) == 1:
            return next(iter(days))
        # No country writes the month first with full stops.
        if len(set(days.values())) == 2 and found[2] != ".":
            doubt = doubt or (value, days)
        for order, day in days.items():
            # A day's grace, for travel across time zones.
            back[order] += (last.get(order, day) - day).days > 1
        last = days or last
    if chosen in back or not doubt:
        return chosen if chosen in back else "day-first"
    if in_sequence and min(back.values()) == 0 and max(back.values()) > 1:
        return min(back, key=back.__getitem__)
    if chosen:
        return chosen
    value, days = doubt
    readings = {order: f"{day.day} {day:%B %Y}" for order, day in days.items()}
    either = " or ".join(readings.values())
    raise Unsettled(f"the date “{value}” is ambiguous: it may be {either}", "order", readings=readings)


def parse(value: str, order: str) -> str | None:
    """Raises InputError for what has digits and is no date."""
    value = value.strip()
    if not any(map(str.isdigit, value)):
        return None
    try:
        if re.fullmatch(r"\d{4}(-\d\d)?", value, re.ASCII):
            return value
        if re.fullmatch(r"\d{5}([.,]\d+)?", value):
            return _from_serial(float(value.replace(",", ".")))
        if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{12,13}(\.0)?|\d{16}|\d{19}", value) and not _is_compact(value):
            return from_epoch(value)
        if value[4:5] == "-" or value[:8].isdigit():
            with suppress(ValueError):
                iso = f"{value[:8]}T{value[8:]}" if _is_compact(value) else value
                moment = datetime.fromisoformat(iso).replace(microsecond=0)
                return (moment if len(value) > 10 else moment.date()).isoformat()
        return _spelled(value, order)
    except ValueError, OverflowError:
        raise InputError(f"“{value[:60]}” is not a date that Penmark can read") from None


def _is_compact(value: str) -> bool:
    """As 202401150912, which would also pass for milliseconds in 1976."""
    return len(value) in (12, 14) and value.isdigit() and value.startswith(("19", "20"))


def _from_serial(days: float) -> str:
    """A spreadsheet's count of days."""
    moment = datetime(1899, 12, 30) + timedelta(seconds=round(days * 86_400))
    return (moment if days % 1 else moment.date()).isoformat()


def _spelled(value: str, order: str) -> str | None:
    if numbers := _DAY.search(value):
        if order == "none" and len(numbers[1]) <= 2 and int(numbers[1]) != int(numbers[3]):
            return None
        day = _day(*numbers.groups(), order)
        clock, _ = _clock(value[: numbers.start()] + " " + value[numbers.end() :])
    else:
        clock, rest = _clock(value)
        day = _named_day(rest)
    if day is None:
        raise ValueError(value)
    return day.isoformat() + clock


@lru_cache(maxsize=4096)
def _day(first: str, separator: str, second: str, third: str, order: str) -> date | None:
    if len(first) > 2 or int(first) > 31:
        return _date(first, int(second), int(third))
    day, month = (second, first) if order == "month-first" else (first, second)
    return _date(third, int(month), int(day))


def _date(digits: str, month: int, day: int) -> date | None:
    year = int(digits)
    if len(digits) <= 2:
        year += 2000 if 2000 + year <= date.today().year + 1 else 1900
    with suppress(ValueError):
        return date(year - _BUDDHIST_ERA * (2500 < year < 2700), month, day)
    return None


def _named_day(value: str) -> date | None:
    numbers = re.findall(r"\d+", value)
    # The last, since a weekday before it may be spelled like a month: "mar." is Tuesday in French.
    months = [month for word in _WORD.findall(value.lower()) if (month := _english().get(word))]
    if not re.fullmatch(r"(?i)[\W\d]*(?:[a-z]{3}\W+)?[a-z]{3}[\W\d]*", value) or not months:
        months = [month for word in _WORD.findall(value.lower()) if (month := _months().get(word))]
    if len(numbers) != 2 or not months:
        return None
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _date(year, months[-1], int(day))


@lru_cache(maxsize=4096)
def _clock(value: str) -> tuple[str, str]:
    """The time of day with its zone, and the rest of the value."""
    found = _CLOCK.search(value) or _CLOCK.search(value := _HOUR.sub(r"\1:00", value))
    if not found:
        return "", value
    after, offset = value[found.end() :], ""
    if zone := _ZONE.search(after):
        offset = f"{zone[1] or '+'}{int(zone[2] or 0):02}:{int(zone[3] or 0):02}"
        after = after[: zone.start()] + " " + after[zone.end() :]
    hour, minute, second = (int(each or 0) for each in found.groups())
    if hour > 23 or minute > 59 or second > 59:
        raise ValueError(value)
    if 1 <= hour <= 12:
        hour = _in_24_hours(hour, _period(after) or _period(value[: found.start()]))
    return f"T{hour:02}:{minute:02}:{second:02}{offset}", f"{value[: found.start()]} {after}"


def _in_24_hours(hour: int, period: str) -> int:
    if period in ("pm", "evening") or (period in ("noon", "afternoon") and hour != 11):
        return hour % 12 + 12
    if period == "night":
        return hour + 12 if 6 <= hour < 12 else hour % 12
    return hour % 12 if period else hour


def _period(value: str) -> str:
    words = _WORD.findall(value.lower())
    key = "".join(words)
    return key if key in ("", "am", "pm") else _periods().get(key) or _periods().get(words[-1], "")


@cache
def _english() -> dict[str, int]:
    """For programs' own dates, which should not wait for every locale to load."""
    return {name: number for number, name in enumerate(re.findall("...", "janfebmaraprmayjunjulaugsepoctnovdec"), 1)}


def _locales() -> list[Any]:
    """Last to first, so that the first wins a word that two share."""
    from babel import Locale

    return [Locale.parse(code) for code in reversed(_LOCALES.split())]


@cache
def _months() -> dict[str, int]:
    return {"mrz": 3} | {
        name.lower().rstrip("."): number
        for locale in _locales()
        for context in ("stand-alone", "format")
        for width in ("abbreviated", "wide")
        for number, name in locale.months[context][width].items()
    }


@cache
def _periods() -> dict[str, str]:
    return {
        "".join(_WORD.findall(name.lower())): period.rstrip("12")
        for locale in _locales()
        for width in ("wide", "abbreviated")
        for period, name in sorted(locale.day_periods["format"][width].items(), key=lambda each: len(each[0]) == 2)
    }
