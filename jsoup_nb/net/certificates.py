"""The certificates that `verify` trusts, and what to do when a server's is refused."""

import os
import ssl
import threading
from functools import lru_cache

import httpcore2

from jsoup_nb.exceptions import ErrorMessage, InputError
from jsoup_nb.net.options import Verify

_VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR")  # the first that is set counts
# OpenSSL's X509_V_ERR_ codes.
_UNKNOWN_ISSUER = (2, 18, 19, 20, 21)
_ONLY_WHEN_STRICT = (78, *range(80, 95))

_making_context = threading.Lock()


def context_for(verify: Verify) -> ssl.SSLContext:
    if isinstance(verify, ssl.SSLContext):
        return verify
    source, path = _source(verify)
    if source == "SSL_CERT_DIR" and os.pathsep in str(path):  # a list, in which OpenSSL skips what is missing
        return _shared_context(True, path)
    try:
        with _making_context:
            if path is None:
                return _shared_context(bool(verify), None)
            return _shared_context(os.path.abspath(path), os.stat(path).st_mtime_ns)
    except OSError as error:
        problem = "It holds none in PEM format" if isinstance(error, ssl.SSLError) else error.strerror
        advice = f" Correct the environment variable {source}, or unset it." if source in _VARIABLES else ""
        raise InputError(f"verify= cannot read certificates from {path!r}: {problem}.{advice}") from error


def advice_on(error: ssl.SSLCertVerificationError, verify: Verify) -> str:
    """A sentence with a space before it, or "" if the caller can do nothing."""
    code, (source, path) = getattr(error, "verify_code", None), _source(verify)
    if code in _ONLY_WHEN_STRICT:
        return (
            " Strict checking, the default from Python 3.13 on, refuses it. Have the certificate issued anew, or"
            " pass as verify= an ssl.SSLContext whose verify_flags lack ssl.VERIFY_X509_STRICT."
        )
    if code not in _UNKNOWN_ISSUER:
        return ""
    if path is not None:
        return f" Its issuer is not in {path!r}, which {source} names."
    remedy = "pass verify=path." if verify is True else "load that into the SSLContext."
    return ErrorMessage(" To trust its issuer, ", python=remedy, shell="set SSL_CERT_FILE.")


def _source(verify: Verify) -> tuple[str, str | None]:
    """The setting that says which certificates are trusted, and the file or folder that it names, if any."""
    if isinstance(verify, str | os.PathLike):
        return "verify=", os.fspath(verify)
    named = [(name, os.environ[name]) for name in _VARIABLES if verify is True and os.environ.get(name)]
    return named[0] if named else ("verify=", None)


@lru_cache(maxsize=16)
def _shared_context(verify: bool | str, version: object) -> ssl.SSLContext:
    """Loading certificates is slow, so it is done again only when `version` says that they may differ."""
    if verify is True:
        return httpcore2.default_ssl_context()
    if verify is False:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return context
    if os.path.isdir(verify):
        return ssl.create_default_context(capath=verify)
    return ssl.create_default_context(cafile=verify)
