from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect


class PageMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Left alone, htmx would follow the redirect and put a whole page inside the old one.
        if isinstance(response, HttpResponseRedirect) and "HX-Request" in request.headers:
            response, cookies = HttpResponseClientRedirect(response.url), response.cookies
            response.cookies = cookies
        # Evidence must not stay in the browser's cache after signing out.
        add_never_cache_headers(response)
        return response
