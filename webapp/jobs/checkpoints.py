"""What a job has done so far, in the file store, so that its next attempt can go on from there on any worker."""

from collections.abc import Callable
from contextlib import suppress

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from verification import storage
from verification.errors import InputError
from verification.monitor import Checkpoint
from webapp.jobs.models import Job


def _stored(job: Job) -> list[str]:
    try:
        return sorted(f"checkpoints/{job.pk}/{name}" for name in default_storage.listdir(f"checkpoints/{job.pk}")[1])
    except FileNotFoundError:
        return []


class StoredCheckpoint(Checkpoint):
    """Each save is a new file, and only then does the last one go: a kill may come at any moment."""

    def __init__(self, job: Job, stage: int) -> None:
        prefix = f"checkpoints/{job.pk}/{stage}-"
        self.names = [name for name in _stored(job) if name.startswith(prefix)]
        self.prefix, self.saves = f"{prefix}{job.attempt:06}-", 0

    def load(self) -> storage.State | None:
        for name in reversed(self.names):
            with suppress(InputError), default_storage.open(name) as stream:
                return storage.load(stream.read())
        return None

    def save(self, state: Callable[[], storage.State]) -> None:
        self.saves += 1
        name = default_storage.save(f"{self.prefix}{self.saves:06}", ContentFile(storage.dump(state())))
        for older in self.names:
            default_storage.delete(older)
        self.names = [name]


def clear(job: Job) -> None:
    for name in _stored(job):
        default_storage.delete(name)
    # A process that is being killed may have just written another. Its worker clears again.
    with suppress(OSError):
        default_storage.delete(f"checkpoints/{job.pk}")
