"""A job's events, pushed to the pages that watch it. The channel layer only wakes a socket, which then reads."""

import asyncio
import logging
from typing import Any, ClassVar
from urllib.parse import urlsplit
from uuid import UUID

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError
from django.db.models import Max
from django.http import Http404, HttpRequest, QueryDict

from webapp.audit.models import Entry
from webapp.jobs import queries
from webapp.jobs.models import Event
from webapp.teams.models import User

_POLL_SECONDS = 0.05
# After any of these every socket is woken, to find whether it has lost its access.
_ENDINGS = ("member.removed", "account.signed_out", "account.password_changed", "account.password_reset")


class Poller:
    """One loop for all sockets, since workers in other processes cannot reach an in-memory layer."""

    watchers: ClassVar[dict[str, str]] = {}
    task: ClassVar[asyncio.Task[None] | None] = None

    @classmethod
    def watch(cls, channel: str, job: str) -> None:
        cls.watchers[channel] = job
        if cls.task is None or cls.task.done():
            cls.task = asyncio.create_task(cls._poll())

    @classmethod
    async def _poll(cls) -> None:
        seen: dict[str, object] = {}
        while cls.watchers:
            try:
                newest = await _newest_events(set(cls.watchers.values()))
            except DatabaseError:
                logging.getLogger(__name__).exception("Could not read the events")
                newest = seen
            for job in newest:
                if newest[job] != seen.get(job):
                    await get_channel_layer().group_send(job, {"type": "wake"})
            seen = newest
            await asyncio.sleep(_POLL_SECONDS)


@database_sync_to_async
def _newest_events(jobs: set[str]) -> dict[str, object]:
    ending = Entry.objects.filter(action__in=_ENDINGS).aggregate(last=Max("id"))["last"]
    newest = Event.objects.filter(job__in=[UUID(job) for job in jobs]).values_list("job").annotate(Max("id"))
    return dict.fromkeys(jobs, ending) | {str(job): (event, ending) for job, event in newest}


class JobSocket(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        self.job_id = self.scope["url_route"]["kwargs"]["job_id"]
        after = QueryDict(self.scope["query_string"]).get("after", "")
        self.after = int(after[:18]) if after.isdecimal() else 0
        # The port too: another program on this machine is sent the same cookies.
        headers = dict(self.scope["headers"])
        if urlsplit(headers.get(b"origin", b"")).netloc != headers.get(b"host") or await self._events() is None:
            await self.close()
            return
        await self.channel_layer.group_add(str(self.job_id), self.channel_name)
        Poller.watch(self.channel_name, str(self.job_id))
        await self.accept()
        await self.wake({})

    async def disconnect(self, code: int) -> None:
        Poller.watchers.pop(self.channel_name, None)
        await self.channel_layer.group_discard(str(self.job_id), self.channel_name)

    async def receive(self, *_: Any, **__: Any) -> None:
        """Browsers only listen."""

    async def wake(self, message: dict[str, Any]) -> None:
        events = await self._events()
        if events is None:
            await self.close(4403)
        elif events:
            self.after = events[-1]["id"]
            await self.send_json(events)

    @database_sync_to_async
    def _events(self) -> list[Any] | None:
        """Access is checked on every read, so it ends with the session or the membership."""
        request = HttpRequest()
        request.session = SessionStore(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        user = get_user(request)
        try:
            return queries.events_for(user, self.job_id, self.after) if isinstance(user, User) else None
        except Http404:
            return None
