"""URLs as browsers read them. ada-url is imported late, since parsing needs none of this."""

import re

from jsoup_nb import in_browser

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def well_formed(text: str) -> str:
    """With U+FFFD for each lone surrogate, which no encoding can write."""
    return _LONE_SURROGATE.sub("\ufffd", text)


def resolve(base: str, reference: str) -> str:
    """The absolute URL, or "" if there is none. A base that is not a URL counts as no base."""
    base, reference = well_formed(base), well_formed(reference)
    if in_browser.IN_BROWSER:
        return in_browser.resolve_url(base, reference)
    from ada_url import join_url, normalize_url

    try:
        return join_url(base, reference)
    except ValueError:
        try:
            return normalize_url(reference) if ":" in reference else ""  # refusing is slow
        except ValueError:
            return ""


def hostname_of(url: str) -> str:
    """The host without its port, or "" if there is no host."""
    absolute = resolve("", url)
    if in_browser.IN_BROWSER:
        return in_browser.hostname(absolute) if absolute else ""
    from ada_url import URL

    return URL(absolute).hostname if absolute else ""
