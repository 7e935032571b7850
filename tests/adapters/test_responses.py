import gzip
import io

import flask
import httpx
import jinja2
import pytest
import requests
from django.http import HttpResponse, HttpResponseRedirect, JsonResponse, StreamingHttpResponse
from django.test import Client
from django.urls import clear_url_caches, path

import jsoup_nb as jsoup
from tests.adapters import sites

TEXT = "<!DOCTYPE html><title>Чай</title><a href=green>{{ x }}</a>"
BODY, TYPE = TEXT.encode("koi8-r"), "text/html; charset=koi8-r"


def from_django(response=None):
    sites.urlpatterns[:] = [path("tea/", lambda request: response or HttpResponse(BODY, content_type=TYPE))]
    clear_url_caches()
    return Client().get("/tea/")


def flask_app(body=BODY, **headers):
    app = flask.Flask(__name__)
    app.add_url_rule("/tea/", "tea", lambda: flask.Response(body, content_type=TYPE, headers=headers))
    return app


def from_flask(*arguments, **headers):
    return flask_app(*arguments, **headers).test_client().get("/tea/", base_url="http://testserver")


def from_httpx():
    return httpx.Client(transport=httpx.WSGITransport(flask_app())).get("http://testserver/tea/")


def from_requests():
    response = requests.Response()
    response.raw, response.url, response.headers["Content-Type"] = io.BytesIO(BODY), "http://testserver/tea/", TYPE
    return response


RESPONSES = {
    "django": from_django,
    "django, streamed": lambda: from_django(StreamingHttpResponse(iter([BODY[:9], BODY[9:]]), content_type=TYPE)),
    "flask": from_flask,
    "flask, streamed": lambda: from_flask(iter([BODY[:9], BODY[9:]])),
    "flask, packed": lambda: from_flask(gzip.compress(BODY), **{"Content-Encoding": "gzip"}),
    "httpx": from_httpx,
    "requests": from_requests,
    "ours": lambda: jsoup.Response("http://testserver/tea/", BODY, headers={"Content-Type": TYPE}),
}


@pytest.mark.parametrize("make", RESPONSES.values(), ids=RESPONSES)
def test_a_response_gives_its_charset_and_url_wherever_markup_is_taken(make):
    response = make()
    document = jsoup.parse(response)
    assert (document.title, document.select_first("a").abs_url("href")) == ("Чай", "http://testserver/tea/green")
    assert jsoup.diagnose(response).dialect == "html"
    assert jsoup.trace(response).document.title == jsoup.explore(response).root.title == "Чай"
    assert jsoup.as_written(response).select_first("title").text == "Чай"
    assert "Чай" in jsoup.parse_fragment(response).html
    assert "Чай" in jsoup.round_trip(response).markup
    assert "Чай" in jsoup.Stepper(response).source
    assert "{{ x }}" in jsoup.clean(response, jsoup.Safelist.basic())
    assert jsoup.survey(response, progress=False).file_count == 1
    assert jsoup.compare(response)
    assert not jsoup.diff(response, document)


def test_a_response_with_no_request_has_no_url():
    for response in HttpResponse("<p>a"), flask.Response("<p>a"), httpx.Response(200, html="<p>a"):
        assert (jsoup.parse(response).text, jsoup.parse(response).base_uri) == ("a", "")


def test_an_endless_stream_is_refused():
    with pytest.raises(jsoup.LimitError):
        jsoup.parse(flask.Response(iter(lambda: b"<p>", None)), limits=jsoup.Limits(size=100))


def test_a_packing_that_we_cannot_undo_is_named():
    with pytest.raises(jsoup.JsoupError, match="compressed with br"):
        jsoup.parse(from_flask(b"x", **{"Content-Encoding": "br"}))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: from_django(HttpResponseRedirect("/login/")), r"a redirect \(302\).*follow=True"),
        (lambda: flask_app().test_client().get("/tea"), r"a redirect \(308\)"),
        (lambda: from_django(HttpResponse("<h1>Gone</h1>", status=404)), "pass status_code=404"),
        (lambda: httpx.Response(500, html="<h1>Sorry</h1>"), "pass status_code=500"),
        (lambda: jsoup.Response("http://testserver/", b"<h1>No</h1>", status=403), "pass status_code=403"),
        (lambda: from_django(JsonResponse({"tea": 1})), "is application/json, not a page"),
    ],
)
def test_a_response_that_is_not_the_page_does_not_pass(make, message):
    with jsoup.record_templates() as recording:
        with pytest.raises(AssertionError, match=message):
            jsoup.assert_no_errors(make())
        with pytest.raises(jsoup.JsoupError, match=message):
            recording.parse(make())


def test_an_empty_page_does_not_pass():
    redirect = from_django(HttpResponseRedirect("/login/"))
    for page in redirect.content, jsoup.parse(redirect), from_django(HttpResponse(status=204)), "\n":
        with pytest.raises(AssertionError, match="is empty"):
            jsoup.assert_no_errors(page)


def test_an_error_page_is_checked_once_its_status_is_named():
    with jsoup.record_templates() as recording:
        response = from_django(HttpResponse(jinja2.Template("<h1>Gone</h2>").render(), status=404))
    assert recording.parse(response, status_code=404).select_first("h1").written_at
    with pytest.raises(AssertionError, match="mistyped-tag"):
        jsoup.assert_no_errors(response, status_code=404)
    with pytest.raises(AssertionError, match="status 200, not 404"):
        jsoup.assert_no_errors(from_django(), status_code=404)
    jsoup.assert_no_errors(from_django(HttpResponse("<h1>Made</h1>", status=201)))
