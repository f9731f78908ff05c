import re

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

# One character for another, so that places in a text stay. A form's values, inside tags, must come back unchanged.
_OVERRIDES = {"\u202d".encode(): "⇛".encode(), "\u202e".encode(): "⇚".encode()}
_TAG_OR_OVERRIDE = re.compile(b"|".join([rb"<[^<>]*>", *_OVERRIDES]))


class PageMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Left alone, htmx would follow the redirect and put a whole page inside the old one.
        if isinstance(response, HttpResponseRedirect) and "HX-Request" in request.headers:
            response, cookies = HttpResponseClientRedirect(response.url), response.cookies
            response.cookies = cookies
        # Obeyed, a direction override in a name would turn the sentence around it, and its figures, back to front.
        is_page = response.get("Content-Type", "").startswith("text/html") and not response.streaming
        if is_page and any(each in response.content for each in _OVERRIDES):
            response.content = _TAG_OR_OVERRIDE.sub(lambda found: _OVERRIDES.get(found[0], found[0]), response.content)
        # Evidence must not stay in the browser's cache after signing out.
        add_never_cache_headers(response)
        return response
