"""What each step says: where the parser was, what it read, and what it did."""

import pytest

import jsoup_nb as jsoup


def source_of(step, markup):
    return markup[step.span.start.offset : step.span.end.offset]


def steps(markup, kind, context="body"):
    return [step for step in jsoup.trace(markup, context=context) if step.kind == kind and step.rule != "fragment"]


def rules_on(markup, token, context="body"):
    return [step for step in steps(markup, "tree", context) if str(step.token) == token]


def test_a_tag_goes_through_the_standards_states_with_like_characters_in_one_step():
    markup = '<div id="a b">text'
    read = [(step.tokenizer_state, source_of(step, markup)) for step in steps(markup, "tokenizer")]
    assert read == [
        ("data", "<"),
        ("tag open", "d"),
        ("tag name", "div "),
        ("before attribute name", "i"),
        ("attribute name", "id="),
        ("before attribute value", '"'),
        ("attribute value (double-quoted)", 'a b"'),
        ("after attribute value (quoted)", ">"),
        ("data", "text"),
        ("data", ""),
    ]


def test_a_step_shows_as_much_of_the_token_as_has_been_built():
    built = {step.tokenizer_state: step.token for step in steps("<A b='c&lt;d'/>", "tokenizer")[:-1]}
    assert built["data"] is None
    assert (built["tag open"].name, built["tag name"].name, built["tag name"].attributes) == ("", "a", {})
    assert built["attribute name"].attributes == {"b": ""}
    assert built["named character reference"].attributes == {"b": "c<"}
    assert built["attribute value (single-quoted)"].attributes == {"b": "c<d"}
    assert not built["after attribute value (quoted)"].self_closing
    assert built["self-closing start tag"].self_closing


@pytest.mark.parametrize("markup", ["<title></b>a", "<script></b>a", "<script><!--</b>a", "<?a"])
def test_a_token_that_is_given_up_is_no_longer_shown(markup):
    assert isinstance(steps(markup, "tokenizer")[-1].token, jsoup.EndOfFile)


def test_a_tree_step_spans_its_token_in_the_text_as_written():
    markup = "😀\r\n<p\r\n>"
    [step] = rules_on(markup, "<p>")
    assert (source_of(step, markup), str(step.span)) == ("<p\r\n>", "2:1-3:2")
    assert step.token.source_range == step.span


def test_a_reprocessed_token_gets_a_step_in_each_mode_that_it_passes():
    passed = rules_on("<p>", "<p>", context=None)
    assert [step.insertion_mode for step in passed] == [
        *("initial", "before html", "before head"),
        *("in head", "after head", "in body"),
    ]
    assert [step.effects[-1].kind for step in passed] == ["reprocess"] * 5 + ["push"]


def test_borrowed_rules_are_steps_that_leave_the_insertion_mode_alone():
    borrowed = rules_on("<table><tr><link>", "<link>")
    assert [step.insertion_mode for step in borrowed] == ["in row"] * 4
    assert [step.rules_of for step in borrowed] == ["in row", "in table", "in body", "in head"]
    assert [step.effects[-1].kind for step in borrowed] == ["use-rules"] * 3 + ["insert"]
    assert borrowed[1].spec_url.endswith("#foster-parent")


def test_foreign_content_is_a_set_of_rules_and_never_the_insertion_mode():
    [step] = rules_on("<svg><g>", "<g>")
    assert (step.insertion_mode, step.rules_of) == ("in body", "foreign content")


@pytest.mark.parametrize(
    ("markup", "phases"),
    [
        ("<b></b>", ""),
        ("<p><b></p></b>", "formatting element"),
        ("<b><i></b>", "formatting element, furthest block, close"),
        ("<b><p></b>", "formatting element, furthest block, move out, clone, {again}"),
        ("<b><i><p></b>", "formatting element, furthest block, inner loop, move out, clone, {again}"),
    ],
)
def test_the_adoption_agency_appears_as_its_phases(markup, phases):
    run = rules_on(markup, "</b>")[1:]
    assert ", ".join(step.rule.removeprefix("adoption agency: ") for step in run) == phases.format(
        again="formatting element, furthest block, close"
    )
    assert all(step.spec_url.endswith("#adoption-agency-algorithm") for step in run)


@pytest.mark.parametrize(
    ("markup", "kind", "words"),
    [
        ("<p>", "emit", "<p> to the tree builder"),
        ("<title>", "switch-state", "RCDATA"),
        ("<table>", "switch-mode", "in table"),
        ("<p>", "set-quirks-mode", "quirks mode"),
        ("<p>", "insert", "an implied <html> into the document"),
        ("<table><b>", "insert", "<b> into <body>, in front of <table>"),
        ("<p><b><p>a", "insert", "a reopened <b> into <p>"),
        ("<template>a", "insert", 'the text "a" into the template\'s content'),
        ("a&lt;", "extend-text", '"<"'),
        ("<body><body id=a>", "add-attribute", '<body> the attribute "id"'),
        ("<p><frameset>", "detach", "<body>"),
        ("<li><li>", "pop", "<li>"),
        ("<form><b></form>", "remove-open", "<form>"),
        ("<tr>", "ignore", "Ignore"),
        ("<b>", "push-active", "<b>"),
        ("<object></object>", "clear-to-marker", "marker"),
        ("<b><p></b>", "find", "furthest block is <p>"),
        ("<b><i></b>", "find", "no furthest block"),
        ("<b><p></b>", "move", "<p> into <body>"),
        ("<b><p>a</b>", "move-children", "<p> into the clone of <b>"),
        ("<b><i><p></b>", "move-active", "<b> after <i>"),
    ],
)
def test_an_effect_is_a_sentence_that_names_what_it_touched(markup, kind, words):
    told = [str(effect) for step in jsoup.trace(markup) for effect in step.effects if effect.kind == kind]
    assert any(words in sentence for sentence in told), told


def test_each_error_belongs_to_the_step_that_found_it_however_few_the_document_keeps():
    trace = jsoup.trace("<tr a a>\x01", context="body", max_errors=0)
    assert [(step.kind, error.code) for step in trace for error in step.errors] == [
        ("tokenizer", "duplicate-attribute"),
        ("tree", "table-part-outside-table"),
        ("tokenizer", "control-character-in-input-stream"),
    ]
    assert trace.document.errors == []
