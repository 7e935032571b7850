import asyncio
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import jinja2
import pytest
from django import forms
from django.template import base
from jinja2.nativetypes import NativeEnvironment

import jsoup_nb as jsoup
from jsoup_nb.display import as_html, as_text
from tests.adapters.sites import assert_tags_are_at_their_places, django_site, jinja_site, places, recorded, write

SHOP = {
    "base.html": "<!DOCTYPE html>\n<title>Shop</title>\n<main>{% block main %}<h1>Tea</h1>{% endblock %}</main>\n",
    "page.html": '{% extends "base.html" %}\n{% block main %}\n<p>Today:\n  {% include "card.html" %}\n</p>\n'
    "{% endblock %}\n",
    "card.html": "{# a card #}\n<div class=card>{{ name }}</div>\n",
}


@pytest.fixture(
    params=[jinja_site, django_site, partial(django_site, debug=True)], ids=["jinja", "django", "debug"]
)
def site(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(files):
        write(tmp_path, files)
        return request.param(tmp_path)

    return make


def test_nodes_lead_through_extends_blocks_and_includes(site, tmp_path):
    document = recorded(site(SHOP), name="Green")
    assert places(document, "main, p:contains(Today), div") == [
        "base.html:3:1",
        "page.html:3:1",
        "card.html:2:1 page.html:4:3",
    ]
    assert document.select_first("div").written_at.path == tmp_path / "card.html"
    assert document.select_first("div").first_child.written_at.is_data
    assert document.body.written_at is None  # it is implied
    assert jsoup.parse("<p>").select_first("p").written_at is None


def test_a_finding_names_both_templates_and_its_fix_edits_one(site, tmp_path):
    render = site(SHOP)
    [finding] = jsoup.diagnose(recorded(render, name="Green")).errors
    text = as_text(finding)
    for part in "card.html:2:1", "page.html:3:1", "2 | <div class=card>{{ name }}</div>", "card.html comes in here":
        assert part in text
    assert "page.html" in as_html(finding)
    assert (finding.fix.path, finding.fix.is_safe) == (tmp_path / "page.html", False)
    assert jsoup.diagnose(recorded(site({"page.html": finding.fix.fixed}))).errors == []


def test_a_mistake_in_a_loop_is_one_finding_and_an_end_tag_goes_after_the_loop(site):
    page = "<!DOCTYPE html>\n<div>\n<ul>\n{% for x in xs %}\n  <li><b>{{ x }}</i></li>\n{% endfor %}\n</div>"
    mistyped, missing = sorted(jsoup.diagnose(recorded(site({"page.html": page}), xs="abc")), key=lambda f: -f.line)
    assert (mistyped.written_at.line, missing.written_at.line) == (5, 3)
    assert missing.fix.fixed.index("</ul>") > missing.fix.fixed.index("{% endfor %}")


def test_markup_from_data_leads_to_its_braces_and_has_no_fix(site):
    document = recorded(
        site({"page.html": "<!DOCTYPE html><title>x</title>\n<div> {{ x|safe }}</div>"}), x="<b>a</i>"
    )
    [finding] = jsoup.diagnose(document).errors
    assert (str(finding.written_at), finding.written_at.is_data, finding.fix) == ("page.html:2:7", True, None)
    assert "came from data" in as_text(finding)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_files_as_they_are_saved(site, line_end, mark, tmp_path):
    page = mark + "<i>é😀</i><b>{{ x }}</b><b>{{ x }}</b>\n<h2>a</h3>\n<u></u>".replace("\n", line_end)
    document = recorded(site({"page.html": page}), x="one\r\ntwo")
    assert places(document, "b") == ["page.html:1:10", "page.html:1:24"]
    assert_tags_are_at_their_places(document)
    fix = next(each for each in jsoup.diagnose(document) if each.code == "mistyped-tag").fix
    assert fix.fixed == page.removeprefix(mark).replace("</h3>", "</h2>")


@pytest.mark.parametrize(
    "page",
    [
        "{% macro m(x) %}<b>{{ x }}{{ caller() if caller }}</b>{% endmacro %}{{ m(1) }}"
        "{% call m(2) %}<i></i>{% endcall %}",
        "{% from 'macros.html' import m %}<p>{{ m()|trim }}{{ m()|indent(4) }}{{ m() ~ m() }}</p>",
        "{% import 'macros.html' as all %}{% set x = all.m() %}<p>{{ x }}</p><hr>{{ x }}",
        "{% set x %} <b>a</b> {% endset %}{% set y | trim %} <i>a</i> {% endset %}"
        "<p>{{ y }}{{ x }}{{ x|length }}</p>",
        "{% filter trim %}\n <b>a</b>\n{% endfilter %}<hr>{% raw %}<i>{{ }}</i>{% endraw %}",
        "{% for x in [[[]], []] recursive %}<div>{{ loop(x) }}</div>{% endfor %}",
        "{% extends 'base.html' %}{% block main %}<hr>{{ super() }}{{ super()|trim }}{% endblock %}",
        "{% block a %}<b></b>{% endblock %}{{ self.a() }}{% include 'no.html' ignore missing %}<hr>",
        "<p>  {%- if true -%}  \n <b></b>  {#- c -#} <i></i> {%+ endif %} {{- '<u></u>'|safe -}} </p>",
        "{% trans n=2 %}<b>one</b>{% pluralize %}<i>{{ n }}</i>{% endtrans %}{% trans %}<u>a</u>{% endtrans %}",
        "{% set title = ' - '|safe + flag|e %}<b>{{ [title, 1 + 2] }}</b>",
        "{% autoescape flag %}<b>{{ '<' if flag }}</b>{% endautoescape %}",
        "{% for x in 'ab' %}{% block a scoped %}<b>{{ x }}</b>{% endblock %}{% endfor %}",
    ],
)
@pytest.mark.parametrize(
    "options",
    [{}, {"enable_async": True}, {"trim_blocks": True, "lstrip_blocks": True, "newline_sequence": "\r\n"}],
)
def test_jinja_constructs(tmp_path, page, options):
    write(tmp_path, SHOP | {"page.html": page, "macros.html": "{% macro m() %}\n<b>\n<i></i></b>\n{% endmacro %}"})
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(tmp_path), autoescape=True, extensions=["jinja2.ext.i18n"], **options
    )
    environment.install_null_translations(newstyle=True)
    document = recorded(environment.get_template("page.html").render, flag=True)
    assert document.select("body *")
    assert_tags_are_at_their_places(document)


@pytest.mark.parametrize(
    "page",
    [
        "{% spaceless %}<nav>\n <b>a b</b>\n {% include 'card.html' %} </nav>{% endspaceless %}",
        "{% extends 'base.html' %}{% block main %}<hr>{{ block.super }}{% endblock %}",
        "{% card 'a' %}{% for x in 'ab' %}<b></b>{% empty %}<b></b>{% endfor %}"
        "{% if no %}<b></b>{% else %}<b></b>{% endif %}",
        "{% blocktrans count n=2 %}<b>one</b>{% plural %}<i>{{ n }}</i>{% endblocktrans %}{% trans '<u>a</u>' %}",
        "{% verbatim %}<b>{{ x }}</b>{% endverbatim %}{% comment %}<b></b>{% endcomment %}<b></b>",
        "{% filter truncatewords_html:3 %}<p><b>one two</b> three four five</p>{% endfilter %}",
        "{{ form.as_div }}",
    ],
)
def test_django_constructs(tmp_path, page):
    class Order(forms.Form):
        tea = forms.ChoiceField(choices=[(1, "Green"), (2, "Black")], help_text="Which?")
        gift = forms.BooleanField()

    write(tmp_path, SHOP | {"page.html": page})
    assert_tags_are_at_their_places(recorded(django_site(tmp_path), form=Order()))


def test_a_macro_comes_through_its_call(tmp_path):
    write(
        tmp_path,
        {"page.html": "{% from 'm.html' import m %}\n {{ m() }}", "m.html": "{% macro m() %}<hr>{% endmacro %}"},
    )
    assert places(recorded(jinja_site(tmp_path)), "hr") == ["m.html:1:16 page.html:2:2"]


def test_filters_that_measure_cut_or_escape_see_the_real_text(tmp_path):
    page = "{% set x %}<b>some words</b>{% endset %}{{ x|length }} {{ x[:4] }} {{ x|forceescape }} "
    page += "<i>{{ x|upper }}</i>"
    write(tmp_path, {"page.html": page})
    document = recorded(jinja_site(tmp_path))
    assert document.source.startswith("17 <b>s &lt;b&gt;some")
    assert places(document, "i > b") == ["page.html:1:91*"]


def test_what_is_not_known_is_said(tmp_path):
    early = jinja2.Template("<b>made before</b>")
    write(tmp_path, {"page.html": "<b>old</b>"})
    render = jinja_site(tmp_path, auto_reload=False)
    render()
    write(tmp_path, {"page.html": "\n<b>new</b>"})
    with jsoup.record_templates() as recording:
        pages = [early.render(), render(), "<b>made inside too</b>", "<b>made outside</b>"]
        late = jinja2.Template("\n<b>made inside</b>").render()
    assert pages[1] == "<b>old</b>"
    for page in pages:
        with pytest.warns(UserWarning, match="no place in a template is known"):
            assert places(recording.parse(page), "b") == [None]
    assert places(recording.parse(late), "b") == ["<template>:2:1"]


def test_a_page_that_a_middleware_has_changed(site):
    render = site(SHOP)
    with jsoup.record_templates() as recording:
        page = render(name="Green")
    changed = " ".join(page.split()).replace("</main>", "<aside></b></aside></main>")
    document = recording.parse(changed)
    assert places(document, "div, aside") == ["card.html:2:1 page.html:4:3", None]
    assert "of the page" in str(jsoup.diagnose(document).errors[-1])


def test_a_rendering_that_a_view_passes_on_keeps_its_places(site):
    render = site({"page.html": "<main>{{ part|safe }}</main>", "part.html": "\n<hr>"})
    document = recorded(lambda: render(part=render("part.html")))
    assert places(document, "hr") == ["part.html:2:1 page.html:1:7"]


def test_nothing_stays_patched_even_after_an_exception(tmp_path):
    classes = [base.Node, base.TextNode, base.NodeList, jinja2.Template, jinja2.Environment, jinja2.runtime.Macro]
    before = [dict(vars(each)) for each in classes]
    files = {
        "page.html": "{% import 'm.html' as m %}{{ m.m() }}{{ 1 / n }}",
        "m.html": "{% macro m() %}a{% endmacro %}",
    }
    environment = jinja2.Environment(loader=jinja2.DictLoader(files))
    with pytest.raises(ZeroDivisionError), jsoup.record_templates(), jsoup.record_templates():
        environment.get_template("page.html").render(n=0)
    assert [dict(vars(each)) for each in classes] == before
    assert "_told" not in environment.get_template("m.html").module.m._func.__code__.co_names


def test_a_native_environment_still_gives_values():
    with jsoup.record_templates():
        assert NativeEnvironment().from_string("{{ [a, 2] }}").render(a=1) == [1, 2]


def test_an_imported_template_keeps_its_state():
    counter = "{% set n = namespace(n=0) %}{% macro m() %}{% set n.n = n.n + 1 %}<b>{{ n.n }}</b>{% endmacro %}"
    files = {"page.html": "{% import 'm.html' as m %}{{ m.m() }}", "m.html": counter}
    template = jinja2.Environment(loader=jinja2.DictLoader(files)).get_template("page.html")
    pages = [template.render()]
    with jsoup.record_templates():
        pages.append(template.render())
    assert [*pages, template.render()] == ["<b>1</b>", "<b>2</b>", "<b>3</b>"]


def test_threads_do_not_mix(site):
    """Both write the same text, and are inside their templates at the same time."""
    render = site(dict.fromkeys(("a", "b"), "<b>{{ meet }}</b>"))
    barrier = threading.Barrier(2, timeout=20)

    class Meeting:
        def __str__(self):
            barrier.wait()
            return ""

    def run(name):
        with jsoup.record_templates() as recording:
            page = render(name, meet=Meeting())
            barrier.wait()
        return places(recording.parse(page), "b")

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, "ab")) == [["a:1:1"], ["b:1:1"]]


def test_a_servers_thread_is_recorded(site):
    render = site(SHOP)
    with jsoup.record_templates() as recording, ThreadPoolExecutor(1) as pool:
        page = pool.submit(render).result()
    assert places(recording.parse(page), "main") == ["base.html:3:1"]


def test_streams_and_tasks_that_take_turns():
    files = {name: f"<{name}>{{{{ pause() }}}}{{% include 'hr' %}}</{name}>" for name in "bi"} | {"hr": "<hr>"}
    plain, waiting = (jinja2.Environment(loader=jinja2.DictLoader(files), enable_async=each) for each in (0, 1))

    async def both():
        pause = partial(asyncio.sleep, 0, "")
        return await asyncio.gather(*(waiting.get_template(name).render_async(pause=pause) for name in "bi"))

    with jsoup.record_templates() as streams:
        turns = list(zip(*(plain.get_template(name).generate(pause=str) for name in "bi"), strict=True))
    with jsoup.record_templates() as tasks, ThreadPoolExecutor(1) as pool:
        pages = pool.submit(asyncio.run, both()).result()
    for recording, each in (streams, map("".join, zip(*turns, strict=True))), (tasks, pages):
        assert [places(recording.parse(page), "hr") for page in each] == [["hr:1:1 b:1:17"], ["hr:1:1 i:1:17"]]


def test_why_the_stepper_the_explorer_a_survey_and_a_pickle_name_the_template(site):
    document = recorded(site(SHOP), name="Green")
    card = document.select_first("div")
    assert "card.html:2:1" in str(jsoup.why(card))
    assert "{{ name }}" in as_text(jsoup.why(card))
    stepper = jsoup.Stepper(document, scripting=True)
    stepper.scripting = False
    assert "card.html:2:1" in stepper._reply({"ask": "story", "node": card._number})["story"]
    assert "card.html:2:1" in str(stepper._reply({"ask": "findings"}))
    [group] = jsoup.survey(document, recorded(site(SHOP), name="Black"), progress=False)
    assert (group.count, group.places[0].name, group.places[0].finding.code) == (2, "card.html", group.code)
    finding = pickle.loads(pickle.dumps(jsoup.diagnose(document)[0]))
    assert finding.written_at == card.written_at
