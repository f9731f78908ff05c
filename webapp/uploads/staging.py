"""An upload's files until it is stored. They are kept apart from exhibits, so that discarding them is always safe."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import groupby

from django.core.files.storage import default_storage

from verification.intake.reading import Reading
from verification.intake.source import Choices, File
from verification.monitor import Monitor
from webapp.uploads.models import Upload


def _name(upload: Upload, number: int) -> str:
    return f"uploads/{upload.pk}/{number}"


def save(upload: Upload, files: Sequence[File]) -> None:
    try:
        for number, file in enumerate(files):
            default_storage.save(_name(upload, number), file.open())
    except OSError:
        clear(upload)
        raise


def files(upload: Upload) -> list[File]:
    return [
        File(each["path"], each["size"], partial(default_storage.open, _name(upload, number)))
        for number, each in enumerate(upload.files)
    ]


def clear(upload: Upload) -> None:
    for number in range(len(upload.files)):
        default_storage.delete(_name(upload, number))
    default_storage.delete(f"uploads/{upload.pk}")


@contextmanager
def read(upload: Upload, genres: dict[str, str], monitor: Monitor) -> Iterator[Reading]:
    with Reading(upload.answered, monitor) as reading:
        for part, pairs in groupby(zip(upload.files, files(upload), strict=True), lambda pair: pair[0]["part"]):
            reading.add([file for _, file in pairs], Choices(genres[part]))
        yield reading
