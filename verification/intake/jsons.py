"""A JSON file is one service's export, or else a table whose rows are objects."""

from collections.abc import Iterator
from itertools import islice
from types import ModuleType
from typing import Any

from verification.errors import InputError
from verification.intake import columns, objects, tables
from verification.intake.objects import Fields, Item
from verification.intake.services import discord, meta, slack, telegram, x
from verification.intake.source import Found, Source

_SERVICES = (telegram, slack, discord, meta, x)
# How many objects are looked at to tell which it is.
_SAMPLE = 1000
# What stands for a field that is an object itself.
_NAMING = ("text", "name", "username", "screen_name", "display_name", "email", "address", "id")


def read(source: Source) -> Found:
    if service := _service(source):
        for item in objects.items(source):
            if service.knows(item.fields):
                record = service.read(item, source.account)
                record.place, record.line = item.place, item.line
                yield record
        return
    if objects.ASSIGNMENT.match(source.opening):
        raise InputError("this part of an X archive holds nothing that its owner wrote. Give tweets.js, or the zip")
    chosen = source.choices.columns.get("text")

    def is_row(item: Item) -> bool:
        return any(columns.same(key, chosen) if chosen else columns.is_text(key) for key in item.fields)

    sample = list(islice(filter(is_row, objects.items(source)), _SAMPLE)) or [*islice(objects.items(source), _SAMPLE)]
    header = {columns.plain(key): key for item in reversed(sample) for key in item.fields}

    def rows() -> Iterator[tables.Row]:
        for item in filter(is_row, objects.items(source)):
            cells = {columns.plain(key): value for key, value in item.fields.items()}
            yield tables.Row(item.place, item.line, [_cell(cells.get(key)) for key in header])

    if header:
        examples = [[_cell(item.fields.get(key)) for key in header.values()] for item in sample[:50]]
        yield from tables.records(source, list(header.values()), rows, examples)
    elif source.opening.strip("[]{} \n\t"):
        raise InputError('the JSON holds no objects. Give each message as {"author": ..., "date": ..., "text": ...}')


def _service(source: Source) -> ModuleType | None:
    """A whole account's export lists contacts and the like before its first message."""
    rows = 0
    for item in objects.items(source):
        if service := next((each for each in _SERVICES if each.knows(item.fields)), None):
            return service
        if (rows := rows + any(map(columns.is_text, item.fields))) > _SAMPLE:
            break
    return None


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        return _named(value)
    if isinstance(value, list):
        return "\n".join(each for each in value if isinstance(each, str))
    return "" if value is None else str(value)


def _named(person: Fields) -> str:
    fields = {key.lower(): value for key, value in person.items()}
    return next(filter(None, (objects.text(fields, key) for key in _NAMING)), "")
