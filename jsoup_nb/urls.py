"""URLs as browsers read them. ada-url is imported late, since parsing needs none of this."""

import re

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def resolve(base: str, reference: str) -> str:
    """The absolute URL, or "" if there is none. A base that is not a URL counts as no base."""
    from ada_url import join_url, normalize_url

    base, reference = (_LONE_SURROGATE.sub("\ufffd", text) for text in (base, reference))
    try:
        return join_url(base, reference)
    except ValueError:
        try:
            return normalize_url(reference)
        except ValueError:
            return ""


def host_of(url: str) -> str:
    from ada_url import URL

    absolute = resolve("", url)
    return URL(absolute).hostname if absolute else ""
