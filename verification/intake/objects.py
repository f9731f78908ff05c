"""The objects in a JSON or JSON Lines file, one at a time, so that a large export is never in memory."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import ijson

from verification.errors import InputError
from verification.intake import limits
from verification.intake.source import Source

Fields = dict[str, Any]

# X wraps its JSON in a line of JavaScript.
ASSIGNMENT = re.compile(r"\s*(?:window\.YTD|Grailbird\.data)\.[\w.]+\s*=")
_CHUNK = 2048


class Item(NamedTuple):
    fields: Fields
    place: str
    line: int
    # As much as has been read of the object whose list this one is in.
    outer: Fields


def text(fields: Fields, *keys: str) -> str:
    """The string or number under these keys. Exports leave fields out, and change their types."""
    value = within(fields, *keys[:-1]).get(keys[-1])
    return str(value) if isinstance(value, str | int | float) and not isinstance(value, bool) else ""


def within(fields: Fields, *keys: str) -> Fields:
    for key in keys:
        fields = value if isinstance(value := fields.get(key), dict) else {}
    return fields


def listed(fields: Fields, *keys: str) -> list[Fields]:
    value = within(fields, *keys[:-1]).get(keys[-1])
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def unescaped(text: str) -> str:
    """Slack and X escape these three and no others, so any other entity was typed."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def items(source: Source) -> Iterator[Item]:
    first, _, rest = source.opening.lstrip().partition("\n")
    closed = first.rstrip().endswith("}") and rest.lstrip().startswith("{")
    if first.startswith("{") and (closed or (source.suffix in (".jsonl", ".ndjson") and len(first.strip()) > 1)):
        return _by_line(source)
    return _in_lists(source)


def _by_line(source: Source) -> Iterator[Item]:
    for number, line in enumerate(source.lines(), 1):
        try:
            fields = json.loads(line, strict=False) if line.strip() else {}
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too large or too deep")
            raise InputError(f"line {number} is damaged or cut short: it is not valid JSON ({cause})") from None
        if not isinstance(fields, dict):
            raise InputError(f"line {number} is not a JSON object")
        if fields:
            yield Item(fields, f"line {number}", number, {})


def _in_lists(source: Source) -> Iterator[Item]:
    """The objects of each outermost list and of each list of "messages", then the file's own object.

    Built from ijson's bare events: its own builder keeps a path at each level, so deep nesting takes all memory.
    """
    # Each open container's own container, with the key that it stands under and whether it is handed out.
    stack: list[tuple[Any, str, bool]] = []
    container: Any = []
    key, handed, lists, number, began, waiting = "", True, 0, 0, 1, 0
    for line, size, events in _events(source):
        limits.check(waiting := waiting + size, limits.TEXT_BYTES, f"the value at line {began}")
        for event, value in events:
            if event == "map_key":
                key = value
            elif event == "start_map" or event == "start_array":
                if len(stack) == limits.JSON_DEPTH:
                    raise InputError(f"the JSON is nested more than {limits.JSON_DEPTH} deep")
                stack.append((container, key, handed))
                began = line if handed else began
                if event == "start_map":
                    container, handed = {}, False
                else:
                    handed = not lists or (key == "messages" and isinstance(container, dict))
                    container, lists = [], lists + 1
            else:
                if event == "end_map" or event == "end_array":
                    value, lists = container, lists - (event == "end_array")
                    container, key, handed = stack.pop()
                if type(container) is dict:
                    container[key] = value
                elif handed and type(value) is dict:
                    number, waiting = number + 1, 0
                    outer = stack[-1][0] if stack and type(stack[-1][0]) is dict else {}
                    yield Item(value, f"item {text(value, 'id')[:24] or number}", began, outer)
                else:
                    container.append(value)


def _events(source: Source) -> Iterator[tuple[int, int, list[tuple[str, Any]]]]:
    """Each chunk's first line, size and events. Chunks are small, so that the line is near its messages."""
    events, line, size = ijson.sendable_list(), 1, _CHUNK
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    assigned = ASSIGNMENT.match(source.opening)
    try:
        with source.text() as stream:
            line += stream.read(assigned.end() if assigned else 0).count("\n")
            chunk = stream.read(_CHUNK).lstrip("\ufeff")
            while chunk:
                following = stream.read(size)
                parser.send((chunk if following else chunk.rstrip("; \n")).encode() or b" ")
                # The parser goes over an unfinished string again with each chunk.
                size = _CHUNK if events else min(2 * size, limits.MB)
                yield line, len(chunk), events
                events.clear()
                chunk, line = following, line + chunk.count("\n")
        parser.close()
    except ijson.JSONError, UnicodeError, ArithmeticError:
        raise InputError(f"the JSON is damaged or cut short, at or soon after line {line:,}") from None
