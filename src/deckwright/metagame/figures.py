"""Numbers as people and spreadsheets write them. Errors carry no place; the caller adds it."""

import re
from dataclasses import dataclass
from decimal import Decimal

from deckwright.errors import InputError

MAX_COUNT = 10_000_000
RECORD = re.compile(r"(\d{1,8}) ?[-–—−] ?(\d{1,8})(?: ?[-–—−] ?(\d{1,8}))?")

_NUMBER = re.compile(r"([-+]?(?:\d{1,20}(?:[.,]\d{0,30})?|[.,]\d{1,30})(?:e[-+]?\d{1,2})?) ?(%?)", re.IGNORECASE)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*")


@dataclass(frozen=True, slots=True)
class Figure:
    value: float  # as written: 55% is 55
    percent: bool
    step: float  # of its last digit, which bounds what rounding may have done


def figure(text: str) -> Figure:
    match = _NUMBER.fullmatch(re.sub("^[−–]", "-", text))
    if not match:
        raise InputError(f'"{text[:40]}" is not a number')
    number = Decimal(match[1].replace(",", "."))
    return Figure(float(number) + 0.0, bool(match[2]), 10.0 ** int(number.as_tuple().exponent))


def may_be_grouped(text: str) -> bool:
    """Whether a mark in it could stand between thousands."""
    return bool(_GROUPED.fullmatch(text))


def count(text: str) -> int:
    if grouped := _GROUPED.fullmatch(text):
        if re.fullmatch(r"\d+[.,][05]00", text):
            raise InputError(f'"{text}" could be a decimal or thousands', hint="Write the count in digits alone.")
        text = text.replace(grouped[1], "")
    number = figure(text)
    if number.percent or not number.value.is_integer() or not 0 <= number.value <= MAX_COUNT:
        raise InputError(f'"{text}" is not a count', hint=f"Write a whole number from 0 to {MAX_COUNT:,}.")
    return int(number.value)
