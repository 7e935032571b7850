"""Has Chromium load soup with shadow templates as pages, and compares its trees with ours, closed roots too."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from playwright.sync_api import Browser

import jsoup_nb as jsoup
from fuzz.chromium import unexplained
from fuzz.soup import Case, html_case
from fuzz.trees import Chromium, Rows, _described, _expression
from jsoup_nb.net.browser import with_browser

_HOSTS = "div div span p h1 body x-y x-y a-é x-@ section font-face ul b td option svg svg><a-b svg><desc".split()  # noqa: SIM905
_MODES = ["open", "open", "open", "closed", "closed", "OPEN", "Closed", "'open '", "''"]
_FLAGS = ["shadowrootclonable", "shadowrootserializable", "shadowrootdelegatesfocus=no", "id=a"]
_ALL_BELOW = {"depth": -1, "pierce": True}
_SELECT = "<select><selectedcontent></selectedcontent><option>"


class Page(Case):
    @property
    def is_loaded(self) -> bool:
        return True

    def parse(self) -> jsoup.Document:
        return jsoup.parse(self.markup, shadow_roots=True)

    def trace(self) -> jsoup.Trace:
        return jsoup.trace(self.markup, shadow_roots=True)


def generated(seed: int, number: int) -> Page:
    """Ordinary soup, with hosts, shadow templates and their end tags put in between its tags."""
    chance = Random(f"{seed} {number}")
    soup = html_case(chance).markup.encode(errors="replace").decode()  # a page's bytes hold no lone surrogate
    first, *rest = soup.lstrip("\ufeff").split("<")
    pieces = [first, *(f"<{piece}" for piece in rest)]
    for _ in range(chance.randint(1, 4)):
        at = chance.randint(0, len(pieces)) if chance.random() < 0.7 else 0
        host = _SELECT * (chance.random() < 0.05) + f"<{chance.choice(_HOSTS)}>" * (chance.random() < 0.8)
        flags = " ".join(chance.sample(_FLAGS, chance.randint(0, 2)))
        for _ in range(chance.choice([1, 1, 1, 2])):
            pieces.insert(at, f"{host}<template shadowrootmode={chance.choice(_MODES)} {flags}>")
            if chance.random() < 0.75:
                at = chance.randint(at + 1, min(at + 5, len(pieces)))
                pieces.insert(at, "</template>")
            at, host = at + 1, ""
    return Page("".join(pieces))


def our_tree(case: Case) -> Rows:
    rows = []
    depths = [-1]
    for node, level in list(case.parse()._everything())[1:]:
        is_content = node._is_root and not node._is_shadow_root  # Chromium's rows have none for it
        depths[level:] = [depths[level - 1] + (not is_content)]
        if not is_content:
            rows.append([depths[level], *(_root_described if node._is_root else _described)(node)])
    as_json: Rows = json.loads(json.dumps(rows))
    return as_json


def _root_described(root: Any) -> list[Any]:
    return ["shadow-root", root.mode, root.delegates_focus, root.clonable, root.serializable]


class PageLoader(Chromium):
    """An offline tab that loads each case as its page, and runs none of the page's scripts."""

    def __init__(self) -> None:
        self._script = (
            f"() => {_expression('jsoup_nb', 'comparing/parsers/chromium-tree.js')}"
            "('0', () => document, (host) => closedRoots.get(host) ?? host.shadowRoot)"
        )
        with_browser(self._open)

    def _open(self, browser: Browser) -> None:
        self.version = browser.version
        self._page = browser.new_context(offline=True, java_script_enabled=False).new_page()
        self._page.evaluate("globalThis.closedRoots = new WeakMap()")
        self._inspector = self._page.context.new_cdp_session(self._page)

    def trees(self, cases: Sequence[Case]) -> list[Rows | None]:
        return with_browser(lambda _: [self._load(case.markup) for case in cases])

    def differing(self, cases: Sequence[Case]) -> list[Case]:
        return [case for case, theirs in zip(cases, self.trees(cases), strict=True) if theirs != our_tree(case)]

    def _load(self, markup: str) -> Any:
        self._page.set_content(markup, wait_until="domcontentloaded")
        if "closed" in markup.lower():
            self._note_closed_roots(self._inspector.send("DOM.getDocument", _ALL_BELOW)["root"])
        return json.loads(self._page.evaluate(self._script))

    def _note_closed_roots(self, node: dict[str, Any]) -> None:
        """No script can reach a closed root, but the inspector can."""
        if node.get("shadowRootType") == "closed":
            self._run_on(node, "closedRoots.set(this.host, this)")
        below = [*node.get("shadowRoots", ()), *node.get("children", ())]
        if content := node.get("templateContent"):
            self._run_on(node, "document.adoptNode(this.content)")  # the inspector reaches only the page's nodes
            question = {"backendNodeId": content["backendNodeId"], **_ALL_BELOW}
            below.append(self._inspector.send("DOM.describeNode", question)["node"])
        for each in below:
            self._note_closed_roots(each)

    def _run_on(self, node: dict[str, Any], statement: str) -> None:
        found = self._inspector.send("DOM.resolveNode", {"backendNodeId": node["backendNodeId"]})
        call = {"objectId": found["object"]["objectId"], "functionDeclaration": f"function () {{ {statement} }}"}
        self._inspector.send("Runtime.callFunctionOn", call)


def main() -> int:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--documents", type=int, default=5000)
    arguments.add_argument("--seed", type=int, default=0)
    options = arguments.parse_args()
    cases: list[Case] = [generated(options.seed, number) for number in range(options.documents)]
    chromium, departures = PageLoader(), Counter[str]()
    differing = chromium.differing(cases)
    faults = unexplained(chromium, differing, departures)
    roots = [[row[2] for row in our_tree(case) if row[1] == "shadow-root"] for case in cases]
    print(f"Chromium {chromium.version}, seed {options.seed}: {len(cases):,} pages")
    print(f"{sum(map(bool, roots)):7,} have roots: {dict(Counter(mode for page in roots for mode in page))}")
    print(f"{len(cases) - len(differing):7,} same tree")
    for name, count in departures.most_common():
        print(f"{count:7,} known: {name}")
    print(f"{len(faults):7,} other differences")
    for case in sorted(faults, key=lambda case: len(case.markup))[:20]:
        print(ascii(case.markup))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
