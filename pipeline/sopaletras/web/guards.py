"""What a request must pass: who may ask, how much they send, and how many at once."""

import asyncio
import hmac
import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sopaletras.inputs.limits import MAX_UPLOAD_BYTES
from sopaletras.values import text

KEY_COOKIE = "sopa_key"
COOKIE_SECONDS = 365 * 24 * 3600
FORM_OVERHEAD = 1024**2  # bytes of an upload's other fields
RETRY_SECONDS = 1
STALL_SECONDS = 30  # an upload that sends nothing for this long gives up its place
DRAIN_SECONDS = 5
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def language(request: Request) -> str:
    """The first of the browser's languages that we speak."""
    accepted = request.headers.get("accept-language", "").split(",")
    wanted = (part.strip()[:2].lower() for part in accepted)
    return next((code for code in wanted if code in ("es", "en")), "en")


def refusal(
    status: int, message: str, headers: dict[str, str] | None = None
) -> Response:
    return JSONResponse({"detail": message}, status, headers)


def _key_page(lang: str) -> Response:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    body = f"<h1>sopaletras</h1><p>{text('wrong_key', lang)}</p><p>{text('work_is_kept', lang)}</p>"
    page = f'<!doctype html><html lang="{lang}">{head}<title>sopaletras</title>{body}</html>'
    return HTMLResponse(page, 403)


class Access:
    """Refuses other sites, names that could be rebound, and requests with no key."""

    def __init__(self, app: ASGIApp, key: str | None) -> None:
        self._app, self._key = app, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if self._key and self._is_key(request.query_params.get("key")):
                    headers.append(
                        "Set-Cookie",
                        f"{KEY_COOKIE}={self._key}; HttpOnly; SameSite=Lax; Path=/; Max-Age={COOKIE_SECONDS}",
                    )
            await send(message)

        return await (self._refusal(request) or self._app)(
            scope, receive, send_with_headers
        )

    def _refusal(self, request: Request) -> Response | None:
        host, lang = request.headers.get("host", ""), language(request)
        if not self._is_own_host(host):
            return refusal(400, text("wrong_host", lang))
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return refusal(403, text("wrong_origin", lang))
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        keys = (
            request.query_params.get("key"),
            request.cookies.get(KEY_COOKIE),
            bearer,
        )
        if self._key and not any(map(self._is_key, keys)):
            is_browser = request.method == "GET" and "text/html" in request.headers.get(
                "accept", ""
            )
            return (
                _key_page(lang) if is_browser else refusal(403, text("wrong_key", lang))
            )
        return None

    def _is_key(self, given: str | None) -> bool:
        return hmac.compare_digest(
            (given or "").encode(errors="replace"), (self._key or "").encode()
        )

    def _is_own_host(self, host: str) -> bool:
        """An address cannot be rebound, as a name can."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            is_local = name == "localhost" or ipaddress.ip_address(name).is_loopback
            return is_local or self._key is not None
        except ValueError:
            return False


class Admission:
    """Bounds how many uploads the server holds, and each one's size as it streams."""

    def __init__(self, app: ASGIApp, places: int) -> None:
        self._app, self._free = app, places

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            return await self._app(scope, receive, send)
        request, limit, received = Request(scope), MAX_UPLOAD_BYTES + FORM_OVERHEAD, 0
        lang, declared = language(request), request.headers.get("content-length", "")
        is_whole = False
        too_large = text("too_many_bytes", lang, limit=MAX_UPLOAD_BYTES // 1024**2)

        async def capped() -> Message:
            nonlocal received, is_whole
            try:
                message = await asyncio.wait_for(
                    receive(), None if is_whole else STALL_SECONDS
                )
            except TimeoutError:
                raise HTTPException(408) from None
            is_whole = not message.get("more_body")
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            return message

        if declared.isdecimal() and int(declared) > limit:
            response = refusal(413, too_large)
        elif not self._free:
            response = refusal(
                503, text("busy", lang), {"Retry-After": str(RETRY_SECONDS)}
            )
        else:
            self._free -= 1
            try:
                return await self._app(scope, capped, send)
            finally:
                self._free += 1
        if "expect" not in request.headers:
            await _drain(receive)
        return await response(scope, receive, send)


async def _drain(receive: Receive) -> None:
    """Throw the body away, or a client that is still sending misses the answer."""
    with suppress(TimeoutError):
        async with asyncio.timeout(DRAIN_SECONDS):
            while (await receive()).get("more_body"):
                pass
