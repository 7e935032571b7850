"""One thing to fetch, and the form in which a scheduler stores it."""

from __future__ import annotations

import json as jsonlib
from base64 import b64encode
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, field
from hashlib import blake2b
from typing import Any
from urllib.parse import urlsplit

from pydantic_core import CoreSchema, core_schema

from jsoup_nb import urls
from jsoup_nb.crawling.scheduling.protocol import Task
from jsoup_nb.exceptions import InputError, InputTypeError, require_str
from jsoup_nb.net.address import Address
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.parser.encoding import codec_for
from jsoup_nb.pickles import stored
from jsoup_nb.strings import excerpt

# Format 1 of a stored request: a JSON object with those of these that are set, and force_charset if it is not.
_BODIES = ("data", "json")
_STORED = ("url", "method", "headers", "cookies", "charset", "meta", "depth", "referrer", "user_agent", "proxy")


@stored
@dataclass(repr=False)
class Request:
    """A URL, and how to ask for it. With `data` (a form) or `json`, the method is POST unless one is given.

    `charset` encodes the form, and overrules what the response declares; with `force_charset=False` it
    yields to the response's header. `meta` is yours: anything that JSON can hold,
    handed down to derived requests. The crawl fills in `depth` and `referrer`, and picks a
    `user_agent` and a `proxy` if it has any and these are None. A login in the URL is moved to the headers.
    """

    url: str
    _: KW_ONLY
    method: str = ""
    data: dict[str, Any] | None = None
    json: Any = None
    headers: dict[str, str] = field(default_factory=dict)
    cookies: dict[str, str] = field(default_factory=dict)
    charset: str | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    depth: int = 0
    referrer: str | None = None
    user_agent: str | None = None
    proxy: str | None = None
    force_charset: bool = True

    def __post_init__(self) -> None:
        has_body = self.data is not None or self.json is not None
        self.method = require_str(self.method, "method").upper() or ("POST" if has_body else "GET")
        for name in ("headers", "cookies", "meta"):
            if not isinstance(getattr(self, name), Mapping):
                raise InputTypeError(f"{name} must be a dict, not {type(getattr(self, name)).__name__}.")
            setattr(self, name, dict(getattr(self, name)))
        self._settle_url()
        if self.charset is not None:
            codec_for(self.charset)
        self._queued_url = self.url  # a hook may change `url`, perhaps to add a secret
        self._own_route = {"user_agent": self.user_agent, "proxy": self.proxy}  # not picked at random
        self._base = self.url  # what its links are relative to: after the download, the final URL
        self._derived: list[Request] | None = None  # a list while its page is being worked on
        self._options: dict[str, Any] = {}  # what the crawler asks of our own downloaders

    def sub_request(self, url: str, **options: Any) -> Request:
        """Have the crawl fetch `url` too, unless it has seen it. Call this from a pipeline or a hook.

        `url` may be relative, and the options are those of `Request`. It starts with the `meta`, `user_agent`
        and `proxy` that this one was given and, on the same origin, with its headers, cookies and charset.
        """
        if self._derived is None:
            raise InputError(
                "sub_request() works in a pipeline or a hook, while the crawl is working on this request's page. "
                "To fetch more afterwards, pass the URLs to run()."
            )
        url = urls.resolve(self._base, require_str(url, "A URL")) or url
        target = Address.of(url)
        is_near = Address.of(self.url).trusts(target)
        inherited: dict[str, Any] = {"depth": self.depth + 1, "referrer": self._base, **self._own_route}
        for name in ("headers", "cookies", "meta"):
            own = deepcopy(getattr(self, name)) if is_near or name == "meta" else {}
            inherited[name] = own | dict(options.pop(name, None) or {})
        if is_near or target.origin == origin_of(self._base):
            inherited |= {"charset": self.charset, "force_charset": self.force_charset or "charset" in options}
        request = Request(url, **inherited | options)
        request._stored()  # so that what cannot be stored is refused at the caller's line
        self._derived.append(request)
        return request

    def __repr__(self) -> str:
        return f"<Request {self.method} {excerpt(redacted_url(self.url), 200)}>"

    def _settle_url(self) -> None:
        """As a header, a login reaches the pages that this one links to, and is in no URL that is shown."""
        address = Address.of(self.url)
        self.url = address.url
        if address.login:
            self.headers = {name: value for name, value in self.headers.items() if name.lower() != "authorization"}
            self.headers["Authorization"] = f"Basic {b64encode(b':'.join(address.login)).decode()}"

    def _task(self) -> Task:
        stored = self._stored()  # first, since it explains what JSON cannot hold
        return Task(self._key(), stored)

    def _key(self) -> str:
        body = self.data if self.json is None else self.json
        return key_of(self.url, self.method, "" if body is None else jsonlib.dumps(body, sort_keys=True))

    def _stored(self) -> str:
        kept = {name: value for name in _STORED if (value := getattr(self, name))}
        kept |= {name: value for name in _BODIES if (value := getattr(self, name)) is not None}
        if not self.force_charset:
            kept["force_charset"] = False
        try:
            return jsonlib.dumps(kept, separators=(",", ":"))
        except (TypeError, ValueError) as error:
            raise InputTypeError(f"A request is stored as JSON, and {self!r} cannot be: {error}.") from None

    @classmethod
    def _from_stored(cls, text: str) -> Request:
        return cls(**jsonlib.loads(text))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        """An item may have its request as a field. Only the URL is written out, never the cookies."""
        as_url = core_schema.plain_serializer_function_ser_schema(lambda request: request._queued_url)
        return core_schema.no_info_plain_validator_function(
            lambda value: value if isinstance(value, cls) else cls(value), serialization=as_url
        )


def key_of(url: str, method: str = "GET", body: str = "") -> str:
    """Requests with one key are one page. A fragment counts only if it is an application's route."""
    address, _, fragment = url.partition("#")
    route = fragment if fragment.startswith(("/", "!")) else ""
    return blake2b(f"{method} {address}#{route} {body}".encode(), digest_size=12).hexdigest()


def is_http(url: str) -> bool:
    return url.startswith(("http://", "https://"))


def host_of(url: str) -> str:
    """With its port, unless that is the scheme's own."""
    return urlsplit(url).netloc.rpartition("@")[2]


def origin_of(url: str) -> str:
    return f"{url.partition(':')[0]}://{host_of(url)}" if is_http(url) else ""
