"""What `why` and `explain_selector` say of shadow roots and of `<template for>`."""

import pytest

import jsoup_nb as jsoup
from fuzz.shadow_roots import generated
from jsoup_nb.explain.provenance.result import provenance_in

OPEN = "<template shadowrootmode=open>"
CARD = f"<x-card>{OPEN}<h2>Tea</h2></template></x-card>"


def told(markup, **options):
    """Of the last template, of the <h2> in it, and of a query for that."""
    page = jsoup.parse(markup, **options)
    template = page.select("template")[-1]
    heading = template.content.expect_first("h2")
    return [str(jsoup.why(template)), str(jsoup.why(heading)), str(jsoup.explain_selector(page, "h2"))]


def test_without_the_option_a_browser_and_the_option_are_named():
    for text in told(CARD):
        assert "template to the <x-card> at 1:1, as its open shadow root. Parse with shadow_roots=True" in text


@pytest.mark.parametrize("shadow_roots", [False, True])
@pytest.mark.parametrize(
    ("before", "reason"),
    [
        (f"<ul>{OPEN}", "the <ul> at 1:1 cannot have one"),
        (f"<p>{OPEN}</template>{OPEN}", "the <template> at 1:4 came first"),
        ("<p><template shadowrootmode=ajar>", 'must be "open" or "closed"'),
    ],
)
def test_a_template_that_no_browser_attaches_is_told_why(before, reason, shadow_roots):
    for text in told(f"{before}<h2>", shadow_roots=shadow_roots):
        assert reason in text
        assert "shadow_roots=True" not in text


def test_with_the_option_the_root_is_told_of():
    page = jsoup.parse(CARD, shadow_roots=True)
    root = page.expect_first("x-card").shadow_root
    assert str(jsoup.why(root)).startswith("The <template> at 1:9 attached this open shadow root to the <x-card>")
    assert str(jsoup.why(root.child(0))).endswith("It is in the open shadow root of the <x-card> at 1:1.")
    (step,) = jsoup.why(root).steps
    assert (step.rule, str(step.effects[0])) == ("attach shadow root", "Attach a shadow root to <x-card>.")
    for query, words in ("x-card h2", "`.shadow_root.select('h2')`"), ("template", "became the shadow root"):
        (reason,) = jsoup.explain_selector(page, query).reasons
        assert (reason.code, words in reason.message) == ("shadow-root", True)


@pytest.mark.parametrize(
    ("before", "words"),
    [
        ('<p><?marker name="x"></p>', "in place of the <?marker?> at 1:4."),
        ('<p><?start name="x">…<?end></p>', "in place of all from the <?start?> at 1:4 to the <?end?> at 1:22."),
        ('<p><?start name="x">…</p>', "in place of the <?start?> at 1:4 and what follows"),
        ("<p><?marker name=x></p>", "with the name in quotes"),
        ('<body><template for=y><?marker name="x"></template>', "if one is in reach"),
    ],
)
def test_a_patch_is_told_where_it_would_go(before, words):
    for text in told(f"{before}<template for=x><h2>"):
        assert words in text


LOADING = '<main><h1>Tea</h1><?start name="x"><i>Wait</i><?end><hr></main><aside><br></aside>'
LOADING += "<template for=x><p>Sencha</p></template>"


@pytest.mark.parametrize("query", ["main p", "main > p", "h1 + p", "h1 ~ p"])
def test_a_query_that_works_once_the_patch_is_applied_is_told_of_it(query):
    page = jsoup.parse(LOADING)
    for root in page, page.expect_first("main"):
        (reason,) = jsoup.explain_selector(root, query).reasons
        assert (reason.code, "in place of all from the <?start?>" in reason.message) == ("template", True)


@pytest.mark.parametrize("query", ["aside p", "hr + p"])
def test_a_patch_that_goes_elsewhere_is_not_blamed(query):
    assert "<template for>" not in str(jsoup.explain_selector(jsoup.parse(LOADING), query))


def test_only_what_a_patch_would_replace_is_told_of_it():
    nodes = jsoup.parse(LOADING).expect_first("main")._nodes()
    replaced = [node.outer_html for node in nodes if "would have taken it out" in str(jsoup.why(node))]
    assert replaced == ['<?start name="x"?>', "<i>Wait</i>", "Wait", "<?end ?>"]


def test_a_host_is_told_of_its_root():
    plain, loaded = (jsoup.why(jsoup.parse(CARD, shadow_roots=on).expect_first("x-card")) for on in (False, True))
    assert "would have made the <template> at 1:9 its shadow root. Parse with shadow_roots=True" in str(plain)
    assert str(loaded).endswith("The <template> at 1:9 became its open shadow root.")
    assert "shadow" not in str(jsoup.why(jsoup.parse(f"<ul>{OPEN}").expect_first("ul")))


def test_every_node_of_soup_has_a_story_and_the_option_changes_no_finding():
    for number in range(60):
        case = generated(2, number)
        trace, plain = case.trace(), jsoup.trace(case.markup)
        assert all(str(provenance_in(each, node._number)) for each in (trace, plain) for node in each._log.nodes)
        ours, others = ([str(finding) for finding in jsoup.diagnose(each.document)] for each in (trace, plain))
        assert ours == others


def test_the_stepper_parses_again_with_the_option():
    stepper = jsoup.Stepper(CARD)
    stepper.shadow_roots = True
    stepper.source = CARD + "!"
    assert stepper.trace.document.expect_first("x-card").shadow_root
