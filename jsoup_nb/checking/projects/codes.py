"""The codes that a finding can have, so that a misspelt one is caught."""

from collections.abc import Iterable

from jsoup_nb.checking.diagnosis.rules import RULES
from jsoup_nb.exceptions import InputError
from jsoup_nb.parser.errors import StreamError
from jsoup_nb.parser.tokenizer.codes import Error as TokenizerError
from jsoup_nb.parser.tree.codes import Error as TreeError
from jsoup_nb.parser.xml import codes as xml
from jsoup_nb.strings import did_you_mean, excerpt

_PARSE_ERRORS = [*StreamError, *TokenizerError, *TreeError, *xml.Error, *xml.TreeError]
_CODES = {rule.code for rule in RULES} | {error.code for error in _PARSE_ERRORS}


def checked_codes(given: str | Iterable[str], where: str) -> frozenset[str]:
    """Commas or spaces may separate several in one string."""
    codes = [
        code
        for each in ([given] if isinstance(given, str) else given)
        for code in str(each).replace(",", " ").split()
    ]
    for code in codes:
        if code not in _CODES:
            hint = did_you_mean(code, _CODES) or " docs/findings.md lists them."
            raise InputError(f"{where}: There is no code '{excerpt(code)}'.{hint}")
    return frozenset(codes)
