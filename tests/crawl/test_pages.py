import copy
import json
import pickle
from typing import Annotated

import pytest
from pydantic import BaseModel, BeforeValidator, Field

import jsoup_nb as jsoup
from jsoup_nb.crawl import Attr, Crawler, FieldError, Href, Html, JsonPath, Nested, Page, Request, Text, UrlParam
from jsoup_nb.crawling.pages.page import best_match
from jsoup_nb.crawling.pages.patterns import UrlPattern

MARKUP = """<base href="/static/"><h1>Green <b>tea</b></h1><p class=price>£4.50 a box</p>
<img src=cup.png alt="A cup"><img src=pot.png>
<ul><li id=a><i>Ann</i><ul><li id=b><i>Bo</i></ul><li id=c><i>Cy</i></ul>
<script type="application/ld+json">{"offers": {"stock": 3}}</script>"""
DOC = jsoup.parse(MARKUP, base_uri="https://shop.example/item/7?ref=a%26b")


class Remark(BaseModel):
    id: Annotated[str, Attr(name="id")]
    by: Annotated[str, Text("> i")]
    replies: Annotated[list["Remark"], Nested("> ul > li")]


class Product(Page, match_url="https://shop.example/item/{id}"):
    id: Annotated[int, UrlParam()]
    source: Annotated[str, UrlParam("ref")]
    name: Annotated[str, Text("h1")]
    own: Annotated[str, Text("h1", own=True)]
    inner: Annotated[str, Html("h1")]
    outer: Annotated[str, Html("b", outer=True)]
    price: Annotated[float, Text(".price", regex=r"£([\d.]+)")]
    alts: Annotated[list[str], Attr("img", "alt")]
    images: Annotated[tuple[str, ...], Href("img", attr="src")]
    remarks: Annotated[list[Remark], Nested("body > ul > li")]
    stock: Annotated[int, JsonPath("$.offers.stock", inside="script")]
    absent: Annotated[str, Text("h2")] | None
    usual: Annotated[str, Text("h2")] = "none"
    shout: Annotated[str, Text("b"), BeforeValidator(str.upper), Field(alias="SHOUT")]
    request: Request


def test_every_kind_of_field():
    assert Product.extract(DOC).model_dump(mode="json") == {
        "id": 7,
        "source": "a&b",
        "name": "Green tea",
        "own": "Green",
        "inner": "Green <b>tea</b>",
        "outer": "<b>tea</b>",
        "price": 4.5,
        "alts": ["A cup"],
        "images": ["https://shop.example/static/cup.png", "https://shop.example/static/pot.png"],
        "remarks": [
            {"id": "a", "by": "Ann", "replies": [{"id": "b", "by": "Bo", "replies": []}]},
            {"id": "c", "by": "Cy", "replies": []},
        ],
        "stock": 3,
        "absent": None,
        "usual": "none",
        "shout": "TEA",
        "request": "https://shop.example/item/7?ref=a%26b",
    }


class Titled(Page):
    name: Annotated[str, Text("h1")]


def test_an_item_knows_its_request_and_is_still_a_plain_model():
    item = Titled.extract(DOC)
    assert item.request.url == DOC.location
    assert item == Titled(name="Green tea") == pickle.loads(pickle.dumps(item)) == copy.deepcopy(item)
    assert not hasattr(Titled(name=""), "request")


def test_failed_fields_are_named_with_their_place():
    class Row(BaseModel):
        count: Annotated[int, Text("i")]

    class Missing(Page):
        heading: Annotated[str, Text("h2")]

    class Wrong(Page):
        rows: Annotated[list[Row], Nested("li")]

    with pytest.raises(FieldError, match=r"Missing.heading: Text\('h2'\) finds nothing"):
        Missing.extract(DOC)
    with pytest.raises(FieldError, match=r"Wrong.rows\[0\].count got 'Ann': .*integer"):
        Wrong.extract(DOC)


DATA = {"items": [{"id": 1, "tags": ["x", "y"]}, {"id": 2, "tags": ["z"]}], "odd key": {"id": 9}, "next": None}
DATA["@type"] = {"a-b": {"0": "é"}}


@pytest.mark.parametrize(
    ("kind", "path", "expected"),
    [
        (int, "$.items[0].id", 1),
        (int, "items[-1].id", 2),
        (int, "$['odd key'].id", 9),
        (list[int], "$.items[*].id", [1, 2]),
        (list[int], "$..id", [1, 2, 9]),
        (list[str], "$.items[0].tags", ["x", "y"]),
        (list[list[str]], "$.items[*].tags", [["x", "y"], ["z"]]),
        (dict, '$["odd key"]', {"id": 9}),
        (str | None, "$.next", None),
        (list[int], "$.items[5].id", []),
        (list[int], "$.items[?@.id > 1].id", [2]),
        (list[int], "items[:1].id", [1]),
        (list[int], "$.items.[*].id", [1, 2]),
        (str, "@type.a-b.0", "é"),
    ],
)
def test_json_paths(kind, path, expected):
    class Api(Page):
        value: Annotated[kind, JsonPath(path)]

    assert Api.extract(jsoup.Response("https://api.example/", json.dumps(DATA))).value == expected


def test_models_inside_json():
    class Plain(BaseModel):
        id: int

    class Located(BaseModel):
        first: Annotated[str, JsonPath("$.tags[0]")]

    class Api(Page):
        plain: Annotated[list[Plain], JsonPath("$.items")]
        located: Annotated[list[Located], JsonPath("$.items[*]")]

    item = Api.extract(jsoup.Response("https://api.example/", json.dumps(DATA)))
    assert item.model_dump() == {"plain": [{"id": 1}, {"id": 2}], "located": [{"first": "x"}, {"first": "z"}]}
    with pytest.raises(FieldError, match="is not JSON"):
        Api.extract(jsoup.Response("https://api.example/", "<p>"))


@pytest.mark.parametrize(
    ("pattern", "url", "expected"),
    [
        ("https://a.example/item/{id}", "https://a.example/item/7", {"id": "7"}),
        ("https://a.example/item/{id}", "https://a.example/item/7/reviews", None),
        ("https://a.example/item/{id}", "https://a.example/item/", None),
        ("https://a.example/item/{id}", "http://a.example/item/7", None),
        ("https://a.example/item/{id}", "https://a.example.org/item/7", None),
        ("https://a.example/item/{id}", "https://a.example:8/item/7", None),
        ("https://a.example/item/{id}", "https://a.example/item/a%2Fb%20%252F#top", {"id": "a/b %2F"}),
        ("HTTPS://A.example:443", "https://a.example/?x=1", {"x": "1"}),
        ("https://bücher.example/茶/{id}.html", "https://xn--bcher-kva.example/%E8%8C%B6/1.html", {"id": "1"}),
        ("*://{lang}.a.example/{rest:path}", "http://de.a.example/x/y", {"lang": "de", "rest": "x/y"}),
        ("https://*.a.example/*", "https://b.example/x.a.example/", None),
        (
            "/list?kind=tea&page={n}",
            "http://a.example/list?page=2&x=a+%2B&kind=tea",
            {"n": "2", "page": "2", "x": "a +", "kind": "tea"},
        ),
        ("/list?kind=tea", "http://a.example/list?kind=jam", None),
        ("/#/user/{id}", "http://a.example/#/user/3", {"id": "3"}),
        ("*", "http://a.example/", {}),
    ],
)
def test_patterns(pattern, url, expected):
    assert UrlPattern(pattern).match(url) == expected


def test_the_most_exact_pattern_wins_and_old_escapes_follow_the_charset():
    class Anything(Page, match_url="*"): ...

    class Listing(Page, match_url="/{section}/list"): ...

    class Later(Page, match_url=["/elsewhere", "/{section}/list?page={n}"]): ...

    def match(path):
        return best_match([Anything, Listing, Later], f"http://a.example{path}", "GBK")

    assert [match(path).page for path in ("/", "/a/list", "/a/list?page=2")] == [Anything, Listing, Later]
    assert match("/%B2%E8/list?q=%B2%E8").params == {"section": "茶", "q": "茶"}


def test_mistakes_in_a_class_are_refused_before_any_crawl():
    class Bare(Page, match_url="*"):
        name: str

    class Assigned(Page, match_url="*"):
        name: str = Text("h1")

    class Unnested(Page, match_url="*"):
        remark: Annotated[Remark, Text("li")]

    class Hooked(Page, match_url="*"):
        def before_download(self, request): ...

    causes = {Bare: "Bare.name does not say", Assigned: "Annotated", Unnested: "Nested", Hooked: "@classmethod"}
    for page, cause in (causes | {Titled: "matches no URL", "Titled": "subclasses of Page"}).items():
        with pytest.raises(jsoup.JsoupError, match=cause):
            Crawler([page])
    for mistake in (
        lambda: Text("h1["),
        lambda: Text("h1", regex="("),
        lambda: Attr("img"),
        lambda: JsonPath("$.a[?(@.b]"),
        lambda: UrlPattern("shop.example/item"),
        lambda: UrlPattern("/item/{id"),
        lambda: type("Typo", (Page,), {}, match_urls="*"),
    ):
        with pytest.raises(jsoup.JsoupError):
            mistake()
