"""Selectors against what jsoup was recorded to do."""

import jsoup_nb as jsoup
from tests import suites

# Where jsoup refuses valid CSS or fails to match it, we follow CSS. Each is given with a query that means the same.
AS_IN_CSS = {
    "input:checked": "input[checked]",
    ":where(label)": "label",
    "legend:FIRST-CHILD": "legend:first-child",
    "legend:containsown(plot)": "#plot > legend",
    '[type="email" i]': "#mail",
    "[lang|=en]": "html",
    "p:lang(fr)": "p[lang]",
    "tr:nth-child(2n + 1)": "tr:nth-child(odd)",
    "tr:nth-child(2n +1)": "tr:nth-child(odd)",
    "[scope = row]": "[scope=row]",
    "*|*": "*",
    "p:contains(It's)": "#method > figure + p",
    "h2:has(+ blockquote p)": "#results > h2",
    "h2:has(+ p, + ol)": "#method > h2, #notes > h2",
    "h2:has(~ figure > img)": "#method > h2",
    r"[name=user\[name\]]": "fieldset > input[type=text]",
    r'[placeholder="First\, last"]': "[placeholder]",
}


def document_of(case):
    parse = jsoup.parse_xml if case["parser"] == "xml" else jsoup.parse
    markup = suites.suite(f"jsoup-behaviour/docs/{case['doc']}").read_bytes()
    return parse(markup, base_uri="https://example.test/dir/page.html")


def outcome(case, method):
    document = document_of(case)
    root = document.select_first(case["root"]) if "root" in case else document
    try:
        found = list(getattr(root, method)(case["query"]))
    except jsoup.SelectorError:
        return "error"
    if method == "select_nodes":
        return [[node.node_name, node.node_value] for node in found]
    elements = [node for event, node, _ in document.walk() if event == "head" and isinstance(node, jsoup.Element)]
    return [elements.index(element) - 1 for element in found]  # the document is -1


def expected(case):
    return "error" if case.get("error") else [-1] * case.get("matches_document", 0) + case["expect"]


def test_select():
    cases = [case for case in suites.json_lines("jsoup-behaviour/select.jsonl") if not case.get("quirk")]
    wrong = [case["query"] for case in cases if outcome(case, "select") != expected(case)]
    assert (len(cases), wrong) == (329, [])


def test_select_nodes():
    cases = suites.json_lines("jsoup-behaviour/select-nodes.jsonl")
    wrong = [case["query"] for case in cases if outcome(case, "select_nodes") != expected(case)]
    assert (len(cases), wrong) == (37, [])


def test_quirks_follow_css():
    quirks = {
        case["query"]: case for case in suites.json_lines("jsoup-behaviour/select.jsonl") if case.get("quirk")
    }
    assert quirks.keys() == AS_IN_CSS.keys()
    for query, case in quirks.items():
        document = document_of(case)
        assert list(document.select(query)) == list(document.select(AS_IN_CSS[query])) != [], query
