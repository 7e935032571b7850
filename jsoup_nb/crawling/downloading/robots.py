"""A site's robots.txt, whose groups go by a crawler's product token alone (RFC 9309, 2.2.1)."""

import re

from protego import Protego

from jsoup_nb.names import names

_GROUP = re.compile(r"^[ \t]*user[- ]?agent[ \t]*:?[ \t]*(\*(?![^\s#])|[\w-]*).*", re.IGNORECASE | re.MULTILINE)
_PRODUCT = re.compile(r"(?:^|compatible;\s*)([\w-]+)|(?<![\w./-])([A-Za-z][\w-]*)/", re.ASCII)
_BROWSER_PRODUCTS = names(
    "mozilla applewebkit gecko chrome chromium headlesschrome safari firefox version mobile edg opr msie trident"
)


def product_token(user_agent: str) -> str:
    """The first name in a User-Agent header that is not a browser's. If there is none, "jsoup_nb"."""
    products = ("".join(found).lower() for found in _PRODUCT.findall(user_agent))
    return next((each for each in products if each not in _BROWSER_PRODUCTS), "jsoup_nb")


class RobotsRules:
    def __init__(self, text: str) -> None:
        self._text = text.replace("\r", "\n")
        self._by_token: dict[str, Protego] = {}

    def can_fetch(self, url: str, user_agent: str) -> bool:
        return self._for(user_agent).can_fetch(url, "ours")

    def crawl_delay(self, user_agent: str) -> float | None:
        return self._for(user_agent).crawl_delay("ours")

    def _for(self, user_agent: str) -> Protego:
        """Protego would take any group whose name begins a word of ours, so the groups are renamed for it."""
        token = product_token(user_agent)
        if token not in self._by_token:
            known = {token: "ours", "*": "*"}
            renamed = _GROUP.sub(lambda line: f"User-agent: {known.get(line[1].lower(), 'theirs')}", self._text)
            self._by_token[token] = Protego.parse(renamed)
        return self._by_token[token]
