"""The ASGI application. Django must be set up before this is imported."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler

from verification.intake import limits
from webapp.api.errors import failure
from webapp.urls import socket_urlpatterns

_pages = ASGIHandler()


async def pages(scope: Any, receive: Any, send: Any) -> None:
    """Django takes in a whole request before any of its own checks, so the size is checked here."""
    if int(dict(scope["headers"]).get(b"content-length", 0)) <= settings.MAX_UPLOAD_BYTES:
        await _pages(scope, receive, send)
        return
    message = f"One upload may hold {limits.spell(settings.MAX_UPLOAD_BYTES)} at most. Send it in parts."
    kind, body = b"text/plain", message.encode()
    if scope["path"].startswith("/api/"):
        kind, body = b"application/json", failure(413, message).content
    await send({"type": "http.response.start", "status": 413, "headers": [(b"content-type", kind)]})
    await send({"type": "http.response.body", "body": body})


application = ProtocolTypeRouter({"http": pages, "websocket": CookieMiddleware(URLRouter(socket_urlpatterns))})
