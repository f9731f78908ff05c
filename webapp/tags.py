"""Filters that every template may use."""

from datetime import datetime

from django import template

from verification.evidence import scale
from verification.text import language

register = template.Library()
register.filter("language_name", language.name)


@register.filter
def ratio(log10_lr: float) -> str:
    times = scale.word(log10_lr).times
    return times if log10_lr >= 0 or times == "1" else f"1/{times}"


@register.filter
def percent(share: float) -> str:
    """Never 0% or 100% by rounding: either would claim certainty."""
    if 0 < share < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


@register.filter
def fine_percent(share: float | None) -> str:
    """For tables whose rows are compared, where whole percents would tie."""
    return "" if share is None or share == "" else f"{share:.1%}"


@register.filter
def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


@register.filter
def moment(date: str | None) -> str:
    """An ISO date as its file gives it, and never moved to another zone."""
    if not date or len(date) < 10:
        return date or ""
    read = datetime.fromisoformat(date)
    return f"{read.day} {read:%b %Y}" + f", {read:%H:%M} {read:%Z}".rstrip() * (len(date) > 10)


@register.filter
def setting(value: object) -> str:
    return f"{value:.3g}" if isinstance(value, float) else str(value)
