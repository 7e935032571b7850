"""Each language is read by its own engine's rules."""

import pytest

import jsoup_nb as jsoup


@pytest.mark.parametrize(
    ("dialect", "source"),
    [
        ("php", "<div><?php ob_start(); ?><tr><td>a</td></tr><?php $rows = ob_get_clean(); ?></div>"),
        ("php", "<p><?php if ($a): ?><b><?php endif ?>a<?php if (empty($a)): ?><b><?php endif ?></b></p>"),
        (
            "php",
            "<p><?php foreach ($a as $i => $b): if ($i % 2 == 0): ?><b><?php endif ?>a"
            "<?php if ($i % 2 == 1): ?></b><?php endif; endforeach ?></p>",
        ),
        (
            "erb",
            "<p><% a.each_with_index do |b, i| %><% if i % 2 == 0 %><b><% end %>a"
            "<% if i % 2 == 1 %></b><% end %><% end %></p>",
        ),
        (
            "ejs",
            "<p><% a.forEach((b, i) => { if (i % 2 == 0) { %><b><% } %>a<% if (i % 2 == 1) { %></b><% } }) %></p>",
        ),
        ("erb", "<div><%= cell @school.teacher do %><td>a</td><% end %></div>"),
        ("erb", "<p><% if a %><b><% puts 1 \\\n if b %><% else %><b><% end %>a</b></p>"),
        ("handlebars", "<Modal @open={{a}}><:title>Hi</:title><:body><@part /></:body></Modal>"),
        ("ember", "<nav><Link @route=a>Home</Link><Image /><Table as |t|><t.head /></Table></nav>"),
        ("jinja", "<nav><Link href=a>Home</Link></nav><table><c-row /></table>"),
        ("jinja", "<div>{% set a | replace(old=1) %}<td>a</td>{% endset %}</div>"),
        ("twig", "<table><twig:Row /></table>{% apply markdown_to_html %}`<div>`{% endapply %}"),
        ("liquid", "{% comment %}{% comment %}{% endcomment %}<div>{% endcomment %}<p>a</p>"),
        ("liquid", "{% capture url %}/s?q={{ q }}&section=2{% endcapture %}"),
    ],
)
def test_right_code_has_no_error(dialect, source):
    diagnosis = jsoup.diagnose(source, dialect=dialect)
    assert (diagnosis.errors, diagnosis.fixed) == ([], source)


@pytest.mark.parametrize(
    ("dialect", "source"),
    [
        ("php", "<div>\n  <?= $required ?>"),
        ("php", "<div>\n  <?= _e('We require it') ?>"),
        ("ejs", "<div>\n  <%= partial %>"),
        ("erb", "<div>\n  <%= post.render %>"),
        ("ember", "<main><Card>a</main>"),
        ("jinja", "<p><b><i>a{% if a %}</b></i>{% else %}</i></b>{% endif %}</p>"),
    ],
)
def test_a_mistake_is_found(dialect, source):
    assert jsoup.diagnose(source, dialect=dialect).errors


@pytest.mark.parametrize("opener", ["ob_start()", "echo '<script>'", "$this->Html->scriptStart()"])
def test_text_that_code_may_make_a_script_has_no_safe_fix(opener):
    diagnosis = jsoup.diagnose(f"<div><?php {opener} ?>if (i <10) go()<?php f(ob_get_clean()) ?></div>")
    assert not any(each.fix and each.fix.is_safe for each in diagnosis)


def test_a_path_never_has_two_values_of_one_variable():
    cases = "<?php switch ($a) { case 1: ?><b><?php case 2: ?><b><?php break; default: ?><b><?php } ?>"
    for error in jsoup.diagnose(f"<p>{cases}a</b></p>").errors:
        assert "($a == 1) is true and ($a == 2) is true" not in error.message + error.effect
