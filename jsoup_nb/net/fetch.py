"""One fetch from start to end: its requests, redirects and retries, under one deadline."""

import io
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace

import httpcore2

from jsoup_nb.exceptions import ErrorMessage, InputError, join_messages
from jsoup_nb.net import headers as fields
from jsoup_nb.net.cookies import Cookies
from jsoup_nb.net.deadline import Deadline
from jsoup_nb.net.decompression import decompressed, layers_of
from jsoup_nb.net.error_messages import TRANSFER_ERRORS, explain
from jsoup_nb.net.errors import (
    BodyTooLargeError,
    FetchError,
    FetchTimeoutError,
    HttpStatusError,
    UnsupportedMimeTypeError,
)
from jsoup_nb.net.headers import Headers, text_of
from jsoup_nb.net.options import FirstBytes, Settings
from jsoup_nb.net.pools import Pools, core_url
from jsoup_nb.net.redaction import redacted_request, redacted_url
from jsoup_nb.net.request import REDIRECTS, HttpRequest
from jsoup_nb.net.response import FetchedBy, Response
from jsoup_nb.net.retry import Attempt
from jsoup_nb.strings import excerpt

MOST_REDIRECTS = 20

_MOST_SKIPPED, _SECONDS_FOR_SKIPPING = 65_536, 0.05


@dataclass
class _Reply:
    """As much as has arrived."""

    sent: list[tuple[bytes, bytes]]
    status: int | None = None
    reason: str = ""
    headers: Headers = field(default_factory=Headers)
    location: bytes | None = None  # only if it is to be followed
    content: bytes = b""
    lost_body: bool = False
    peer: str = ""
    error: Exception | None = None


class Fetch:
    def __init__(self, request: HttpRequest, settings: Settings, pools: Pools, cookies: Cookies) -> None:
        self._request, self._settings, self._pools, self._jar = request, settings, pools, cookies
        self._deadline = Deadline(settings.timeout)
        self._history: list[Attempt] = []
        self._cookies_set: dict[str, str | None] = {}
        self._renewed: set[str] = set()

    def run(self) -> Response:
        visited = [self._request.address.url]
        while (reply := self._attempt_with_retries()).location is not None:
            assert reply.status is not None
            try:
                following = self._request.redirected(reply.status, reply.location)
            except InputError as error:
                raise FetchError(*self._about(f"Its redirect cannot be followed: {error}")) from None
            url = following.address.url
            if len(visited) > MOST_REDIRECTS:
                loop = f" They loop back to {excerpt(redacted_url(url), 200)}." if url in visited else ""
                raise FetchError(*self._about(f"There are more than {MOST_REDIRECTS} redirects.{loop}"))
            visited.append(url)
            if self._settings.on_redirect:
                with self._deadline.paused():
                    self._settings.on_redirect(url)
            self._request = following
        return self._conclude(reply)

    def _attempt_with_retries(self) -> _Reply:
        """Try the present URL for as long as the policy and the deadline allow."""
        policy, number = self._settings.retry, 1
        while True:
            reply = self._attempt(number)
            last = self._history[-1]
            wait = policy.wait(last) if policy and (last.status is None or last.status >= 400) else None
            if wait is None or wait >= self._deadline.left:
                return reply
            time.sleep(max(wait, 0))
            number += 1

    def _attempt(self, number: int) -> _Reply:
        request, started = self._request, self._deadline.elapsed
        proxy = self._pools.proxy_for(request.address, self._settings)
        reply = _Reply(request.wire_headers(self._jar.for_request(request.address), self._renewed))
        attempt = Attempt(request.method, request.address.url, number=number, started=started)
        content = request.body.content if request.body else None
        try:
            with (
                self._deadline.in_force(),
                self._pools.lease(request.address, proxy, self._settings.verify) as pool,
            ):
                outgoing = httpcore2.Request(
                    request.method, core_url(request.address), headers=reply.sent, content=content
                )
                with closing(pool.handle_request(outgoing)) as incoming:
                    with suppress(OSError, TypeError):  # the server has hung up already
                        reply.peer = (
                            "" if proxy else incoming.extensions["network_stream"].get_extra_info("server_addr")[0]
                        )
                    self._receive(incoming, reply)
        except httpcore2.TimeoutException as error:
            raise FetchTimeoutError(*self._about(self._timed_out(error, reply))) from None
        except TRANSFER_ERRORS as error:
            failure, reason = explain(
                error, request.address, proxy, self._settings.verify, in_body=reply.status is not None
            )
            attempt = replace(attempt, failure=failure, reason=reason)
            if reply.status is None:  # later, its traceback would keep the part of the body that was read
                reply.error = error
        else:
            asked = fields.retry_after(reply.headers)
            attempt = replace(attempt, status=reply.status, reason=reply.reason, retry_after=asked)
        self._history.append(replace(attempt, elapsed=self._deadline.elapsed - started))
        return reply

    def _receive(self, incoming: httpcore2.Response, reply: _Reply) -> None:
        def raw(wanted: bytes) -> list[bytes]:
            return [value for name, value in incoming.headers if name.lower() == wanted]

        settings, request = self._settings, self._request
        reply.status, reply.reason = incoming.status, text_of(incoming.extensions.get("reason_phrase", b""))
        reply.headers = Headers((name.decode(), text_of(value)) for name, value in incoming.headers)
        cookies = self._jar.store(request.address, raw(b"set-cookie"))
        self._cookies_set |= cookies
        if request.home.trusts(request.address):
            self._renewed.update(cookies)
        if settings.follow_redirects and incoming.status in REDIRECTS and any(locations := raw(b"location")):
            reply.location = next(filter(None, locations))
            self._skip(incoming)
        elif request.method == "HEAD" or incoming.status in (204, 304):
            self._skip(incoming)
        elif incoming.status >= 400 and not settings.ignore_http_errors:
            try:
                reply.content = self._read(incoming, reply.headers, any_type=True)
            except (BodyTooLargeError, *TRANSFER_ERRORS):  # the status matters more
                reply.lost_body = True
        else:
            reply.content = self._read(incoming, reply.headers, any_type=settings.ignore_content_type)

    def _skip(self, incoming: httpcore2.Response) -> None:
        """Reading an unwanted body frees the connection for another request, which is worth a moment at most."""
        brief, size = Deadline(min(_SECONDS_FOR_SKIPPING, self._deadline.left)), 0
        with brief.in_force(), suppress(httpcore2.TimeoutException, *TRANSFER_ERRORS):
            for chunk in incoming.iter_stream():
                if (size := size + len(chunk)) > _MOST_SKIPPED:
                    break

    def _read(self, incoming: httpcore2.Response, headers: Headers, *, any_type: bool) -> bytes:
        limit, kind = self._settings.max_body_size, fields.media_type(headers)
        is_refused = not any_type and not fields.is_text(kind)
        layers = layers_of(headers.get("content-encoding", ""))
        stated = headers.get("content-length", "")
        size = int(stated) if stated.isdecimal() and not layers and "transfer-encoding" not in headers else 0

        def check(size: int) -> None:
            if is_refused and size:
                problem: str = ErrorMessage(
                    f"It is {excerpt(kind, 100)}, not text or XML.",
                    python=" To fetch it, pass ignore_content_type=True.",
                )
                raise UnsupportedMimeTypeError(*self._about(problem), kind)
            if limit is not None and size > limit and not isinstance(limit, FirstBytes):
                problem = f"The body is larger than {limit:,} bytes{' once unpacked' if layers else ''}."
                raise BodyTooLargeError(*self._about(f"{problem} To allow more, raise max_body_size."))

        check(size)
        body = io.BytesIO()
        for piece in decompressed(incoming.iter_stream(), layers, self._deadline):
            check(body.tell() + len(piece))
            body.write(piece)
            if isinstance(limit, FirstBytes) and body.tell() >= limit:
                break
        return body.getvalue()

    def _conclude(self, reply: _Reply) -> Response:
        last = self._history[-1]
        tries = f" It was tried {last.number} times." if last.number > 1 else ""
        if last.status is None:
            raise FetchError(*self._about(join_messages(last.reason, tries))) from reply.error
        if last.status < 200:
            raise FetchError(*self._about(f"The server switched to another protocol (status {last.status})."))
        response = Response(
            last.url, reply.content, status=last.status, headers=reply.headers, encoding=self._settings.encoding
        )
        peer = reply.peer or self._request.address.host
        response._fetched_by = FetchedBy(replace(self._request, body=None), self._settings, self._jar, peer)
        response._history, response._elapsed = tuple(self._history), self._deadline.elapsed
        response._cookies = {name: value for name, value in self._cookies_set.items() if value is not None}
        sent = [(text_of(name), text_of(value)) for name, value in reply.sent]
        response._sent = Headers((name, redacted_request(name, value)) for name, value in sent)
        if last.status >= 400 and not self._settings.ignore_http_errors:
            status = f"{last.status} {excerpt(response.reason, 100)}".strip()
            asked = f" It asks for a wait of {last.retry_after:,.0f} s." if last.retry_after else ""
            lost = " Its error page could not be read." if reply.lost_body else ""
            raise HttpStatusError(self._about(f"The server answered {status}.{tries}{asked}{lost}")[0], response)
        return response

    def _timed_out(self, error: Exception, reply: _Reply) -> str:
        stage = "reading the body" if reply.status else "waiting for a response"
        if isinstance(error, httpcore2.ConnectTimeout | httpcore2.WriteTimeout):
            stage = "connecting" if isinstance(error, httpcore2.ConnectTimeout) else "sending the request"
        if self._deadline.left > 0.1:
            return f"The system timed out while {stage}."
        return ErrorMessage(
            f"The timeout of {self._settings.timeout:g} s ran out while {stage}.",
            python=" To wait longer, raise timeout.",
        )

    def _about(self, problem: str) -> tuple[str, str]:
        """An error's message and URL."""
        url = self._request.address.url
        request = f"{self._request.method} {excerpt(redacted_url(url), 200)}"
        # The command line names the URL itself.
        return join_messages(ErrorMessage("", python=f"{request} failed: "), problem), url
