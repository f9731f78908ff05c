"""What several kinds of record share in a response."""

from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from ninja import Field, Schema

from verification.genres import GENRES

Genre: Any = Literal[tuple(GENRES)]
METHOD = "`automatic`: a population of the same genre and language. `none`: screening only. Or a model's id."


class Job(Schema):
    id: UUID
    state: str = Field(description="waiting, running, done, failed or cancelled")
    error: str


class Record(Schema):
    id: UUID
    created_at: datetime
    created_by: str | None

    @staticmethod
    def resolve_created_by(record: Any) -> str | None:
        return record.created_by and record.created_by.email
