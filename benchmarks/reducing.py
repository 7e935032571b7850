"""How small and how fast `reduce` is on the real pages. Run `python -m benchmarks.reducing`."""

import time
import warnings
from statistics import median

import jsoup_nb as jsoup
from benchmarks.measuring import pages


def lxml_disagrees(markup):
    """About how many paragraphs and links there are."""
    import lxml.html

    return len(lxml.html.document_fromstring(markup).xpath("//p|//a")) != len(jsoup.parse(markup).select("p, a"))


def measure(title, cases):
    sizes, seconds = [], []
    for page, keep, holds in cases:
        began = time.process_time()
        least = jsoup.reduce(page, keep, progress=False)
        seconds.append(time.process_time() - began)
        sizes.append(len(least))
        assert holds(least), least
    print(f"{title}: {len(sizes)} cases, each kept")
    print(f"  characters: median {median(sizes):g}, most {max(sizes)}")
    print(f"  seconds: median {median(seconds):.2f}, most {max(seconds):.2f}")


def findings(severity):
    for text in pages().values():
        for finding in jsoup.diagnose(data := text.encode()):
            if finding.severity == severity:
                yield data, finding, lambda least, code=finding.code: code in codes_in(least)


def codes_in(markup):
    return {finding.code for finding in jsoup.diagnose(markup.encode())}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    measure("Errors", findings("error"))
    measure(
        "lxml disagrees",
        [(text, lxml_disagrees, lxml_disagrees) for text in pages().values() if lxml_disagrees(text)],
    )
