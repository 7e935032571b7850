"""A URL in the place of a file."""

from jsoup_nb.dom.parsing import HtmlParser, Parser, XmlParser
from jsoup_nb.exceptions import InputError, in_shell
from jsoup_nb.limits import exceeded, size_limit
from jsoup_nb.net.errors import BodyTooLargeError, FetchError
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.parser.content_types import is_xml
from jsoup_nb.urls import resolve


def is_url(path: str) -> bool:
    return path.lower().startswith(("http://", "https://"))


def fetched(url: str, parser: Parser, *, traced: bool) -> tuple[bytes, Parser]:
    """The body, and the parser with the URL, the encoding and the syntax that the response gives."""
    from jsoup_nb.net.connection import connect  # it brings in the HTTP library

    name, limit = size_limit(parser.limits, traced=traced)
    try:
        response = connect(url, max_body_size=max(limit, 1)).execute()
    except BodyTooLargeError:
        raise exceeded(name, limit) from None
    except FetchError as error:
        is_elsewhere = redacted_url(error.url) != redacted_url(resolve("", url))
        raise InputError(
            (f"After a redirect to {redacted_url(error.url)}: " if is_elsewhere else "") + in_shell(error)
        ) from error
    if is_xml(response.content_type) and not isinstance(parser, HtmlParser):
        parser = XmlParser(**vars(parser))
    return response.content, response._configured(parser)
