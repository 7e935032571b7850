"""From what the HTTP library raised to the kind of failure, and a sentence that names its cause."""

import ssl
from collections.abc import Iterator

import httpcore2

from jsoup_nb.exceptions import join_messages
from jsoup_nb.net.address import Address
from jsoup_nb.net.certificates import advice_on
from jsoup_nb.net.deadline import UnknownHostError
from jsoup_nb.net.decompression import CutShortError, DecompressionError
from jsoup_nb.net.options import Verify
from jsoup_nb.net.retry import Failure
from jsoup_nb.strings import excerpt

TRANSFER_ERRORS = (httpcore2.NetworkError, httpcore2.ProtocolError, httpcore2.ProxyError, DecompressionError)


def explain(
    error: Exception, address: Address, proxy: Address | None, verify: Verify, *, in_body: bool
) -> tuple[Failure, str]:
    peer = f"the proxy {proxy.authority}" if proxy else address.authority
    *_, cause = _causes(error)
    detail = excerpt(str(getattr(cause, "strerror", None) or cause), 200).rstrip(".")
    tls = next((each for each in _causes(error) if isinstance(each, ssl.SSLError)), None)
    if isinstance(error, DecompressionError):
        return "broken" if isinstance(error, CutShortError) else "malformed", str(error)
    if isinstance(error, UnknownHostError):
        return (
            "unknown-host",
            f"The {'proxy' if proxy else 'host'} {excerpt((proxy or address).host, 200)} is unknown: {detail}.",
        )
    if isinstance(error, httpcore2.ProxyError):
        return "proxy", f"The proxy refused to connect to {address.authority}: {detail}."
    if isinstance(tls, ssl.SSLCertVerificationError):
        problem = str(getattr(tls, "verify_message", tls)).rstrip(".")
        return "tls", join_messages(f"The TLS certificate cannot be verified: {problem}.", advice_on(tls, verify))
    if tls and (isinstance(error, httpcore2.ConnectError) or not isinstance(tls, ssl.SSLEOFError)):
        problem = (getattr(tls, "reason", None) or detail).replace("_", " ").lower()
        advice = (
            " The port may speak plain http." if problem in ("wrong version number", "record layer failure") else ""
        )
        return "tls", f"TLS failed: {problem}.{advice}"
    if isinstance(error, httpcore2.ConnectError):
        return "unreachable", f"No connection could be made to {peer}: {detail}."
    if isinstance(error, httpcore2.LocalProtocolError):
        return "malformed", "The request is not valid HTTP."  # the library's words would quote a header's value
    if isinstance(error, httpcore2.NetworkError):
        return "broken", f"The connection broke {'in the body' if in_body else 'before a response came'}: {detail}."
    if "without sending a response" in detail:
        return "no-response", "The server closed the connection with no response."
    if in_body and "closed connection" in detail:
        return "broken", f"The body was cut short: {detail.partition('(')[2].rstrip(')') or detail}."
    return "malformed", f"The response is not valid HTTP: {detail}."


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """The library's pool cuts the chain of causes, but each error has the one before as its argument."""
    while error is not None:
        yield error
        wrapped = error.args[0] if error.args else None
        error = wrapped if isinstance(wrapped, BaseException) else error.__cause__
