"""Saved models: one safetensors file whose header holds the JSON. Nothing is pickled."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import safetensors.numpy

from verification.errors import InputError

FORMAT = 1
SUFFIX = ".safetensors"
_DAMAGED = "This is not a Penmark model, or it is damaged."

# Nested dicts and lists of JSON values and numpy arrays.
State = dict[str, Any]


def dump(state: State) -> bytes:
    arrays: dict[str, np.ndarray] = {}

    def set_aside(array: np.ndarray) -> dict[str, str]:
        name = str(len(arrays))
        arrays[name] = np.require(array, requirements="C")
        return {"$array": name}

    header = json.dumps({"format": FORMAT, "state": state}, default=set_aside)
    return safetensors.numpy.save(arrays, metadata={"penmark": header})


@contextmanager
def damage() -> Iterator[None]:
    """Around the use of a file that a user gave. Whatever cannot be made of its state is the file's fault."""
    try:
        yield
    except InputError:
        raise
    except (AttributeError, LookupError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(_DAMAGED) from error


def load(content: bytes) -> State:
    try:
        arrays = safetensors.numpy.load(content)
        # The library gives metadata only for a path. The header is JSON, after its length.
        header = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])["__metadata__"]["penmark"]
    except (safetensors.SafetensorError, KeyError) as error:
        raise InputError(_DAMAGED) from error
    with damage():
        saved = json.loads(header, object_hook=lambda node: arrays[node["$array"]] if "$array" in node else node)
        if saved["format"] > FORMAT:
            raise InputError("This model was saved by a newer Penmark. Upgrade to open it.")
        return saved["state"]
