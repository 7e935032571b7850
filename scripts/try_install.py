"""What `check_installs.py` runs in each new environment. Its argument is the extra that was installed."""

import shutil
import subprocess
import sys
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import jsoup_nb as jsoup

assert Path(jsoup.__file__).is_relative_to(sys.prefix)
assert files("jsoup_nb").joinpath("py.typed").is_file()
assert not shutil.which("dot")

doc = jsoup.parse("<table><b>茶<tr><td>y</table>".encode())
assert doc.body.html == "<b>茶</b><table><tbody><tr><td>y</td></tr></tbody></table>"
assert "<style>" in doc._repr_html_()
assert "jnb-stepper" in jsoup.Stepper(doc).save_html("steps.html").read_text("utf-8")
assert jsoup.predict("<p>a").check('p\n  "a"')
assert jsoup.Session().cookies == {}

checked = subprocess.run(["jsoup-nb", "check"], input="<table><b>x</b></table>", capture_output=True, text=True)
assert checked.returncode == 1
assert "misplaced-in-table" in checked.stdout

NEEDS = [
    ("compare", lambda: doc.select_xpath("//td")),
    ("compare", lambda: jsoup.compare(doc, ["html5lib"])),
    ("crawl", lambda: import_module("jsoup_nb.crawl")),
    ("lab", lambda: doc.select("td").to_dataframe()),
    ("lab", lambda: jsoup.draw_tree(doc).save("tree.svg")),
    ("browser", lambda: jsoup.compare(doc, ["chromium"])),
]
for extra, feature in NEEDS:
    try:
        feature()
        said = ""
    except jsoup.JsoupError as error:
        said = str(error)
    assert not said if sys.argv[1] and extra != "browser" else f"jsoup_nb[{extra}]" in said, (extra, said)

shown = jsoup.draw_tree(doc)._repr_mimebundle_()
assert "tbody" in shown["image/svg+xml"] if sys.argv[1] else "jsoup_nb[lab]" in shown["text/plain"]

if sys.argv[1]:
    from jsoup_nb.crawling.downloading.robots import RobotsRules
    from jsoup_nb.crawling.pages.json_paths import compiled

    assert not RobotsRules("User-agent: *\nDisallow: /*?").can_fetch("https://shop.example/p?", "jsoup_nb")
    assert compiled("a[?@ > 1]").findall({"a": [1, 2]}) == [2]
    table = jsoup.parse("<table><tr><th>n<tr><td>1,200</table>").expect_first("table").to_dataframe(numbers=True)
    assert table["n"].sum() == 1200
