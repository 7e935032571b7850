"""Runs atheris, which mutates its input towards code not yet reached, on one of the parsers."""

import argparse
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import atheris

with atheris.instrument_imports(include=["jsoup_nb.parser", "jsoup_nb.css"]):
    import jsoup_nb as jsoup
    from fuzz import checks, soup
    from jsoup_nb.dom.document import Root

_KEPT = Path(".fuzz")
_CONTEXTS = [*[None] * len(soup.CONTEXTS), *soup.CONTEXTS]


class Target(NamedTuple):
    check: Callable[[int, str], None]  # given a byte that chooses the settings, and the text
    example: Callable[[Random], str]
    words: Sequence[str]  # regexes hide from atheris what they look for


def _check_parse(plain: Root, trace: jsoup.Trace) -> None:
    checks.check_tracing_changes_nothing(plain, trace)
    checks.check_replay_rebuilds_the_tree(trace)
    checks.check_ranges_lie_inside_the_source(plain)


def _html(settings: int, markup: str) -> None:
    case = soup.Case(markup, _CONTEXTS[settings * len(_CONTEXTS) // 256], scripting=settings % 2 == 1)
    _check_parse(case.parse(), case.trace())


def _xml(settings: int, markup: str) -> None:
    parser, context = jsoup.Parser.xml(), "a" if settings % 2 else None
    plain = parser.parse_fragment(markup, context) if context else parser.parse(markup)
    _check_parse(plain, jsoup.trace(markup, parser=parser, context=context))


_TAGS = [form.format(name) for name in soup.TAGS for form in ("<{}>", "</{}>")]
TARGETS = {
    "html": Target(_html, lambda chance: soup.html_case(chance).markup, soup.HTML_SCRAPS + _TAGS),
    "xml": Target(_xml, soup.xml_markup, soup.XML_SCRAPS),
    "selectors": Target(
        lambda _, query: checks.check_query_matches_or_is_refused(query), soup.query, soup.SELECTOR_SCRAPS
    ),
}


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _decoded(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8", "surrogatepass")
    return data.decode("latin-1")


def _prepare(folder: Path, target: Target, chance: Random) -> None:
    """Writes libFuzzer's dictionary, and examples to start from."""
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    escaped = ("".join(f"\\x{byte:02x}" for byte in _encoded(word)) for word in target.words)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    for number in range(200):
        (folder / "corpus" / f"example-{number}").write_bytes(
            chance.randbytes(1) + _encoded(target.example(chance))
        )


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("target", choices=TARGETS)
    arguments.add_argument("--seconds", type=int, default=120)
    arguments.add_argument("--seed", type=int, default=0)
    options = arguments.parse_args()
    warnings.simplefilter("ignore", UnicodeWarning)  # NULs make an input look like UTF-16
    target, folder = TARGETS[options.target], _KEPT / options.target
    _prepare(folder, target, Random(options.seed))

    def try_one(data: bytes) -> None:
        settings, text = data[0] if data else 0, _decoded(data[1:])
        try:
            target.check(settings, text)
        except Exception as error:
            error.add_note(f"Settings {settings}, input {text!a}")
            raise

    flags = {
        "max_total_time": options.seconds,
        "seed": options.seed + 1,  # to libFuzzer, 0 asks for a random one
        "max_len": 200,
        "timeout": 20,
        "dict": folder / "words",
        "artifact_prefix": f"{folder}/",
        "verbosity": 0,
        "print_final_stats": 1,
    }
    atheris.Setup(
        [sys.argv[0], str(folder / "corpus"), *(f"-{name}={value}" for name, value in flags.items())], try_one
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
