"""Whatever the page and the query, the counts are those of `select`, and a suggestion matches."""

import random

import jsoup_nb as jsoup
from fuzz.soup import Case, html_case

OFTEN_REPAIRED = ["a", "b", "nobr", "p", "div", "table", "tr", "td", "template", "form", "select", "li"]
ENDINGS = ["", "", "", "", "#a", "#A", ".a", "[selected]", "[id=b]", ":first-child", ":contains(a)", ":has(> b)"]
OTHERS = ["*", "tbody", "body", "tabel", "::text", "::comment", ":not(p)", ":root"]


def parsed_soup(chance):
    case = html_case(chance)
    if chance.random() < 0.5:  # of the tags that the queries ask for
        forms = ["<{}>", "<{}>", "<{}>", "</{}>", "</{}>", "<{}/>", "<{} id='a' selected>", "a", " "]
        pieces = (chance.choice(forms).format(chance.choice(OFTEN_REPAIRED)) for _ in range(chance.randint(3, 25)))
        case = Case("".join(pieces), case.context)
    return jsoup.parse_xml(case.markup) if chance.random() < 0.25 else case.parse()


def query(chance):
    compounds = [
        chance.choice(OTHERS) if chance.random() < 0.2 else chance.choice(OFTEN_REPAIRED) + chance.choice(ENDINGS)
        for _ in range(chance.randint(1, 3))
    ]
    links = [chance.choice([" ", " ", " > ", " > ", " + ", " ~ ", ", "]) for _ in compounds[1:]]
    return "> " * (chance.random() < 0.1) + "".join(map(str.__add__, compounds, [*links, ""]))


def test_any_query_on_any_soup_is_explained():
    chance, codes = random.Random(0), set()
    for _ in range(300):
        root = parsed_soup(chance)
        if chance.random() < 0.3:
            root = chance.choice([root, *root.select("*")])
        if chance.random() < 0.2:
            root.append("<b>added</b>")
        if chance.random() < 0.1:
            root = root.clone()
        for written in (query(chance) for _ in range(6)):
            answer = jsoup.explain_selector(root, written)
            assert list(answer.matches) == list(root.select_nodes(written))
            if "," not in written:
                assert answer.stages[-1].count == len(answer.matches), (root.outer_html, written)
            assert answer.matches or answer.reasons
            assert answer.suggestion is None or root.select_nodes(answer.suggestion)
            assert "\0" not in str(answer) + answer._repr_html_()
            codes.update(reason.code for reason in answer.reasons)
    assert codes >= {"moved", "implied", "closed-early", "left-open", "dropped", "swallowed", "template"}
