"""Filters that every template may use."""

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
