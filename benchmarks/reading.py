"""`inner_text` against Chromium, tables against `pandas.read_html`, and XPath in a loop, on the real pages."""

import io
import re
from difflib import SequenceMatcher

import pandas

import jsoup_nb as jsoup
from benchmarks.measuring import best_seconds, pages, report
from fuzz.inner_text import Chromium, our_text


def compare_text() -> None:
    chromium, total, same = Chromium(), 0, 0
    for markup in pages().values():
        ours, theirs = our_text(markup).split("\n"), chromium.inner_texts([markup])[0].split("\n")
        total += len(theirs)
        same += sum(block.size for block in SequenceMatcher(None, ours, theirs, False).get_matching_blocks())
    print(f"inner_text gives {same:,} of the {total:,} lines of Chromium's innerText")


def cells_of(frame: pandas.DataFrame) -> tuple[list[list[str]], list[list[str]]]:
    """The header and the other rows, without what pandas makes up for an empty or a repeated name."""
    levels = range(frame.columns.nlevels) if frame.columns.dtype != "int64" else ()
    header = [
        [re.sub(r"^Unnamed: .*|\.\d+$", "", name) for name in frame.columns.get_level_values(n)] for n in levels
    ]
    rows = frame.astype(object).fillna("").to_numpy().tolist()
    header, rows = ([[" ".join(str(cell).split()) for cell in row] for row in part] for part in (header, rows))
    return [row for row in header if any(row)], [row for row in rows if any(row)]


def pandas_agrees(table: jsoup.Element) -> bool:
    ours = table.to_dataframe()
    table = table.clone()
    for inner in table.select("table table"):  # pandas would take their rows for the outer table's too
        inner.replace_with(jsoup.TextNode(f" {inner.inner_text} "))
    try:
        options = {"thousands": None, "keep_default_na": False, "flavor": "lxml"}
        width = pandas.read_html(io.StringIO(table.outer_html), **options)[0].shape[1]
        as_text = dict.fromkeys(range(width), str)  # or pandas would make numbers of some columns
        theirs = cells_of(pandas.read_html(io.StringIO(table.outer_html), converters=as_text, **options)[0])
    except (ValueError, IndexError):
        theirs = [], []
    return cells_of(ours) == theirs


def compare_tables() -> None:
    agrees = {
        f"{name}#{number}": pandas_agrees(table)
        for name, markup in pages().items()
        for number, table in enumerate(jsoup.parse(markup).select("table"))
    }
    print(f"{sum(agrees.values())} of {len(agrees)} tables are as pandas.read_html reads them; not so:")
    print(" ", *(place for place, is_same in agrees.items() if not is_same))


def time_xpath() -> None:
    def ask(count: int) -> None:
        links[0].attr("title", "edited")  # so that each round makes its own copy
        for link in links[:count]:
            link.select_xpath("string(@href)")

    links = jsoup.parse(pages()["wikipedia-2"]).select("a")
    seconds = best_seconds({"one": lambda: ask(1), "loop": lambda: ask(100)})
    print("XPath")
    report("100 calls in a loop / one call", seconds["loop"] / seconds["one"], 1.5)


if __name__ == "__main__":
    compare_text()
    compare_tables()
    time_xpath()
