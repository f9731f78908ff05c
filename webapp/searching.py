"""What the pages that filter share."""

import re

import django_filters as filters
from django import forms
from django.db.models import Q


def terms(words: str) -> list[str]:
    """Each word, and each phrase in quotation marks."""
    return [phrase or word for phrase, word in re.findall(r'["“]([^"”]+)["”]|(\S+)', words.replace("\0", ""))]


def holds(term: str, *fields: str) -> Q:
    """In any letter case, and with any spacing between a phrase's words."""
    # SQLite's quick match knows letter case only in ASCII.
    plain = term.isascii() and " " not in term
    lookup, value = ("icontains", term) if plain else ("iregex", r"\s+".join(map(re.escape, term.split())))
    return Q(*((f"{field}__{lookup}", value) for field in fields), _connector=Q.OR)


def day(field: str, lookup: str, label: str) -> filters.DateFilter:
    return filters.DateFilter(field, f"date__{lookup}", label=label, widget=forms.DateInput({"type": "date"}))
