"""A report is a list of these. The page and the PDF only lay them out, so they cannot differ in what they say."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Block = dict[str, Any]


def heading(level: int, text: str) -> Block:
    return {"type": "heading", "level": level, "text": text}


def paragraph(text: str) -> Block:
    return {"type": "paragraph", "text": text}


def finding(text: str) -> Block:
    return {"type": "finding", "text": text}


def points(*lines: str) -> Block:
    return {"type": "points", "lines": lines}


def facts(named: Mapping[str, str]) -> Block:
    return {"type": "facts", "rows": [(name, value) for name, value in named.items() if value]}


def table(columns: Mapping[str, float], rows: Iterable[Sequence[str]]) -> Block:
    """`columns` gives each title its share of the width."""
    total = sum(columns.values())
    shares = [(title, round(100 * width / total)) for title, width in columns.items()]
    return {"type": "table", "columns": shares, "rows": list(rows)}
