"""The playground's Python half, with no browser."""

import gzip
import json
import subprocess
import sys
from base64 import b64encode

import pytest

import jsoup_nb as jsoup
from jsoup_nb.views.playground import MOST_CHARACTERS, Playground


def ask(playground, **question):
    return json.loads(playground.handle_message(json.dumps(question)))


def test_it_loads_no_notebook_library():
    code = "import sys, jsoup_nb.views.playground; print({'IPython', 'ipywidgets', 'traitlets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("<p>fine</p>", []),
        ("<p>😀\r\n<i>a <b>b</i></b></p>", [("added", "</b></i>")]),
        ("<p>a</p></span>b", [("after-cut is-guess", "b")]),
        ("<p>a</p></p>", [("after-cut", "")]),
    ],
)
def test_the_fixed_source_is_that_of_diagnose_with_its_edits_marked(body, marked):
    markup = f"<!doctype html><title>t</title>{body}"
    reply = ask(Playground(markup), ask="fix")
    assert reply["text"] == jsoup.diagnose(markup).fixed
    assert "".join(text for _, text in reply["pieces"]) == reply["text"].replace("\r\n", "\n")
    assert [(kind, text) for kind, text in reply["pieces"] if kind != "kept"] == marked


def test_the_two_arms_of_a_template_are_no_mistake():
    playground = Playground("<!doctype html>{% if a %}<div class=a>{% else %}<div class=b>{% endif %}x</div>")
    assert ask(playground, ask="findings")["total"] == 0
    assert ask(playground, ask="fix")["fixes"] == 0


def test_markup_that_is_too_large_leaves_the_parse_as_it_was():
    playground = Playground("<p>kept")
    refusal = ask(playground, ask="parse", index=-1, source="x" * (MOST_CHARACTERS + 1))
    assert "the playground takes" in refusal["problem"]
    assert ask(playground, ask="parse", index=-1)["traits"]["settings"]["source"] == "<p>kept"


def test_a_file_is_unpacked_by_its_name():
    def decode(content):
        return ask(Playground(""), ask="decode", name="a.html.gz", content=b64encode(content).decode())

    assert decode(gzip.compress("\ufeff<p>é".encode("utf-16-le")))["source"] == "<p>é"
    assert decode(b"<p>")["problem"].startswith("'a.html.gz' is named .gz")
