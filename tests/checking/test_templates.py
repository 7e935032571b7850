"""Template code is set aside, and its branches are followed."""

import pickle

import jinja2
import pytest

import jsoup_nb as jsoup

RIGHT = {
    "jinja": [
        '<link href="{% static "a.css" %}"><p title="{{ a|default:"b > c" }}">{{ a < b }} {# <b> #}</p>',
        "<table>{% for a in b %}<tr><td>{{ a }}</td></tr>{% empty %}{{ rows }}{% endfor %}</table>",
        '<p {% if a %}class="x"{% else %}class="y"{% endif %}{{ attrs }} data-{{ k }}="v" id={{ i }}>a</p>',
        "<h{{ n }}>a</h{{ n }}><{{ tag }} a=b>x</{{ tag }}><div{{ attrs }}></div><br{% if x %} /{% endif %}>",
        "{% if a %}<div class=x>{% else %}<div>{% endif %}…</div>",
        '{% if a %}<div class="a"{% else %}<div class="b"{% endif %} id=x>t</div>',
        "{% if a %}<a href=x>{% endif %}t{% if a %}</a>{% endif %}",
        "{% if a %}<a href=x>{% else %}<span>{% endif %}t{% if not a %}</span>{% else %}</a>{% endif %}",
        "{% if a == 1 %}<b>{% endif %}t{% if a != 1 %}{% else %}</b>{% endif %}",
        "{% if a %}<div x>{% elif b %}<div y>{% endif %}t{% if b or a %}</div>{% endif %}",
        "<div>{% for a in b %}{{ a }}{% if loop.index % 3 == 0 %}</div><div>{% endif %}{% endfor %}</div>",
        "{% for a in b %}{% if forloop.first %}<ul>{% endif %}"
        "<li>a</li>{% if forloop.last %}</ul>{% endif %}{% endfor %}",
        "{% case a %}{% when 1 %}<b x>{% when 2 %}<b y>{% else %}<b>{% endcase %}t</b>",
        "{% comment %}<div>{% endcomment %}{% raw %}<b>{{ a }}</b>{% endraw %}{{ f({'a': {'b': '<i>'}}) }}",
        '{% if a %}<a href="x"{% else %}<span{% endif %}>x{% if a %}</a>{% else %}</span>{% endif %}',
        '{% extends "b" %}{% block c %}<p>a</p></div><div class="b"><p>b</p>{% endblock %}',
        "<style>@media print{#a{b:c}}</style>\n<div>{{ a }}\n{# c #}\n</div>",
        '{% flag "a" %}<div>{% else %}<div a>{% endflag %}</div>',
        "{% if t == 1 %}<ul>{% elif t == 2 %}<ol>{% endif %}{% if t == 2 %}</ol>{% elif t == 1 %}</ul>{% endif %}",
        "{% if n > 0 %}<b>{% endif %}t{% if n <= 0 %}{% else %}</b>{% endif %}",
        '{% if a %}<textarea class="a">{% else %}<textarea>{% endif %}x</textarea>',
        "---\ntitle: a <b> c\n---\n<p>{{ a }}</p>",
        '<iframe {% if a %}data-{% endif %}src="x" {% if a %}src="y"{% endif %}></iframe>',
        "<p>{% set on = false %}{% for a in b %}{% if not on %}<b>{% set on = 1 %}{% endif %}{% endfor %}</b></p>",
        "<main>{% for a in b %}{% if a.opens %}<ul>{% endif %}{% if a.closes %}</ul>{% endif %}{% endfor %}</main>",
        "<main>{% if items %}<ul>{% endif %}{% if items|length > 0 %}</ul>{% endif %}</main>",
        '{% extends "a" %}{% block open %}\n<form>\n<input name=a>\n{% endblock %}',
        "<table>{% tablerow a in b %}<b>{{ a }}</b>{% endtablerow %}</table>",
        "{% load a %}<c-card><c-icon name=x /><Icon /></c-card>{% filter force_escape %}</div>{% endfilter %}",
        '<a href="{{ a }" class="b">x</a><b>{{ c }}</b>',
        "<td>{{ a }}</td><td>b</td>",
        "<option>{{ a }}</option><li>{{ b }}</li>",
        '{% extends "a" %}{% block a %}<div class=x>{% endblock %}{% block b %}<tr><td>x</td></tr>{% endblock %}',
        "{% macro row() %}<tr><td>a</td></tr>{% endmacro %}<!doctype html><html><head>{{ a }}</head><body></body>",
        "<!doctype html><html><body><main>{{ a }}",
        "{{ form_start(form) }}<input></form>",
        "{% if a %}<p id=a></p>{% else %}<p id=a></p>{% endif %}<p id='{{ a }}'></p><p id='{{ a }}'></p>",
    ],
    "erb": [
        "<% case a when 1 %><b x><% when 2 %><b y><% else %><b><% end %>t</b>",
        "<% case a\n   when 1 %><b x><% else %><b><% end %>t</b>",
        "<% begin %><div><% rescue %><div><% end %></div><% if a %><b><% end %>t<% if a.present? %></b><% end %>",
        '<% if a %><div><% else %><div class=b><% end %><%= x < y %><a href="<%= f "a" %>">a</a></div>',
        "<table><% rows.each do |row| %><tr><td><%= row %></td></tr><% end %></table><%# <b> %>",
        "<%= content_tag :tr do %><td>a</td><% end %><%= javascript_tag do %>a<b<% end %>",
        "<% if event.end %><div class=a><% else %><div><% end %>x</div><%= f(if: 1) { |a| a } %>",
        "<p><% case a\n in 1 %><b x><% else raise 'no' end %>t</b></p><%\n=begin\n%></div><%\n=end\n%>",
        "<% if (/}\\//.test(a)) { %><div x><% } else { %><div><% } %>x</div><% /* %><div><% */ %>t",
        '<p id="a" <%= name %> = "<%= value %>" title="b">t</p>',
        "<% if (a) { %><b><% } %>t<% if (!a) { %><% } else { %></b><% } %><%- include('a') %>",
    ],
    "handlebars": [
        "{{#if a}}<div x>{{else if b}}<div y>{{else}}<div>{{/if}}{{{ a }}}{{!-- <b> }} --}}</div>",
        "<ul>{{range .A}}<li>{{if .B}}</li>{{continue}}{{end}}x</li>{{end}}</ul>{{/* <div>{{ .A }} */}}t",
        '<Card @title="a" /><i class="icon" />',
        "{{#a}}<div x>{{/a}}{{^a}}<div y>{{/a}}t</div>",
        '{{if .A}}<b>{{end}}{{range .B}}<i>{{printf "<%d" .}}</i>{{end}}{{if not .A}}{{else}}</b>{{end}}',
    ],
    "php": [
        '<# if (a) { #><input value="a" {{ attr }} /><# } #><?= $a ?>',
        '<?php if ($a): ?><div><?php endif; ?><a href="<?= $a->b ?>">a</a><?php if ($a) { ?></div><?php } ?>',
        "<?php echo '<div>?>'; ?>a</div><table><?php foreach ($a as $b) { ?><tr><td>a</td></tr><?php } ?></table>",
        "<?switch ($a): case 1: case 2: ?><b x><?php break; default: ?><b><?php endswitch // } ?>x</b>",
        "<?php get_header(); ?><p>a</p></div><?php\n$a = '<b>' < 3;",
    ],
    "markdown": [
        '{% highlight html %}\n<div>\n{% endhighlight %}\n\n[a](http://x "t <b>") ![<b>](a)',
        "Call </a/b>, R&D; ![the [x] <div> tag](a.png) [q][Queue<Item>] or <!-- in prose",
        "{{< highlight html >}}<div>{{< /highlight >}}",
        "---\na: <b>\n---\n# a < b & c\n\n`<div>` \\<i> <https://a.b> [a](<b c>) x<y\n\n"
        "```\n<p></div>\n```\n\n    <x>",
        "> <span>a\n> b</span> `` ` <b> ``\n\n- <kbd>a</kbd>\n\n  ~~~\n  <i>\n  ~~~\n\n"
        "<details>\n\n*a*\n\n</details>",
        '{% if a %}<img src="{{ "a" | url }}">{% endif %} `{% if <b> %}`',
    ],
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("dialect", "source"), [(name, each) for name, all_ in RIGHT.items() for each in all_])
def test_a_right_template_has_no_error_and_a_mistake_in_it_is_repaired(dialect, source, line_end):
    source = source.replace("\n", line_end)
    diagnosis = jsoup.diagnose(source, dialect=dialect)
    assert [each for each in diagnosis if each.code != "implied-element"] == []
    assert (diagnosis.dialect, diagnosis.fixed) == (dialect, source)
    if source.startswith(("<!doctype", "---", "{% macro", "<td")):
        return
    lead = f"<h2>a</h4>{line_end * 2}" if "get_header" not in source else ""
    assert jsoup.diagnose(lead + source, dialect=dialect).fixed == lead.replace("h4", "h2") + source


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (
            "<form>{% if user.is_staff %}a</form>{% endif %}",
            "When user.is_staff is false, this <form> is never closed.",
        ),
        ("{% if a %}<form>{% endif %}a</form>", "When a is false, this </form> has no start tag."),
        ("{% if a %}<b>{% endif %}t{% if b %}</b>{% endif %}", "When b is false, this <b> is never closed."),
        (
            "{% if a %}<b x>{% elif c %}<b>{% endif %}t</b>",
            "When a is false and c is false, this </b> has no start tag.",
        ),
        ("<p>{% if not a %}<b>t{% endif %}</p>", "When a is false, this <b> is never closed."),
        ("{% for a in b %}<div>a{% endfor %}</div>", "Each turn of the loop opens a <div> and does not close it."),
        ("<div>{% for a in b %}a</div>{% endfor %}", "Each turn of the loop closes a <div> that it did not open."),
        ("<b>a<% unless a > 1 %></b><% end %>", "When (a > 1) is true, this <b> is never closed."),
        ("<b>a{{#if a}}</b>{{/if}}", "When a is false, this <b> is never closed."),
        ("<b>a<?php if ($a): ?></b><?php endif ?>", "When $a is false, this <b> is never closed."),
        (
            "<p>{% for a in b %}{% if count %}<b>{% endif %}t</b>{% endfor %}</p>",
            "When count is false, this </b> has no start tag.",
        ),
        ("{% load a %}<p>{# a\n<b>\n#}</p>", "<b> has no end tag."),
        ("<p><i>Green<p>tea</i> only", "<i> begins inside <p> but ends outside it."),
        ("<div>{{ a }}", "<div> has no end tag."),
    ],
)
def test_the_broken_path_is_named(source, message):
    assert [each.message for each in jsoup.diagnose(source).errors] == [message]


@pytest.mark.parametrize(
    ("source", "fixed"),
    [
        (
            "<div>{% for a in b %}<div>{{ a }}{% endfor %}</div>",
            "<div>{% for a in b %}<div>{{ a }}</div>{% endfor %}</div>",
        ),
        ("<input {% if a %}checked{% endif %}\n<p>a</p>", "<input {% if a %}checked{% endif %}>\n<p>a</p>"),
        ('<a {% if a %}class="x{% endif %}>x</a>', '<a {% if a %}class="x"{% endif %}>x</a>'),
        ('<input type="a" {{ c }}\n<p>a</p>', '<input type="a" {{ c }}>\n<p>a</p>'),
        ('<a href"{{ a }}">a</a>', '<a href="{{ a }}">a</a>'),
        ("<p><b>{% if a %}x{% endif %}</p>", "<p><b>{% if a %}x{% endif %}</b></p>"),
        ('<a class="a {% if x %}b{% endif %}>t</a>', '<a class="a {% if x %}b{% endif %}">t</a>'),
        ('<a title={% if a %}b c{% endif %}">t</a>', '<a title="{% if a %}b c{% endif %}">t</a>'),
        (
            "<table><thead>{% for a in b %}<th>a</th>{% endfor %}</thead></table>",
            "<table><thead><tr>{% for a in b %}<th>a</th>{% endfor %}</tr></thead></table>",
        ),
        (
            "{% if a %}<h2>a</h2>{% else %}<h2>b</h3>{% endif %}",
            "{% if a %}<h2>a</h2>{% else %}<h2>b</h2>{% endif %}",
        ),
    ],
)
def test_a_fix_is_right_on_every_path(source, fixed):
    assert jsoup.diagnose(source).fixed == fixed
    for value in [], [1, 2]:
        assert jsoup.parse_fragment(jinja2.Template(fixed).render(a=value, b=value, x=value)).errors == []


def test_in_markdown_an_end_tag_goes_in_its_own_cell_or_paragraph():
    assert jsoup.diagnose("| <b>x y | z |\n| c | d |", dialect="markdown").fixed == "| <b>x y</b> | z |\n| c | d |"
    assert jsoup.diagnose("<b>a b\n\nc", dialect="markdown").fixed == "<b>a b</b>\n\nc"


def test_a_fix_that_would_move_code_is_not_offered():
    (finding,) = jsoup.diagnose("<select><input value='{{ a }}'><option>{{ b }}</option></select>").errors
    assert finding.fix is None


@pytest.mark.parametrize(
    ("name", "source", "dialect"),
    [
        ("a.html.twig", "<p>a</p>", "jinja"),
        ("a.HTML.ERB", "<p>{{ a }}</p>", "erb"),
        ("a.hbs", "<p>{{ a }}</p>", "handlebars"),
        ("a.md", "a", "markdown"),
        ("a.html", "<p>{{ a }}</p>", "jinja"),
        ("a.html", "{{#each a}}{{/each}}", "handlebars"),
        ("a.tmpl", "<p>{{ .Title }}</p>", "handlebars"),
        ("a.html", "<p><%= a %></p>", "erb"),
        ("a.html", "<p><?= $a ?></p>", "php"),
        ("a.html", '<script src="{{ a }}"></script>', "jinja"),
        ("a.html", "<pre>{% if a %}</pre><code>{{ a }}</code><script>a = '<%= b %>'</script>", "html"),
        ("a.html", """<p data-a='{"a":{"b":1}}'>100%</p>""", "html"),
    ],
)
def test_the_dialect_goes_by_the_name_and_then_by_the_delimiters(name, source, dialect, tmp_path):
    (tmp_path / name).write_text(source)
    diagnosis = jsoup.diagnose(tmp_path / name)
    with open(tmp_path / name, "rb") as file:
        assert (
            diagnosis.dialect
            == jsoup.diagnose(file).dialect
            == pickle.loads(pickle.dumps(diagnosis)).dialect
            == dialect
        )
    assert dialect in jsoup.parse(diagnosis._repr_html_()).select_first(".jnb-head").text.lower()


def test_a_fetched_page_is_html():
    response = jsoup.Response("https://shop.example/a.php", "<table>{{ a }}</table>")
    assert [each.code for each in jsoup.diagnose(response.parse()).errors] == ["misplaced-in-table"]


@pytest.mark.parametrize("name", ["header.twig", "card.html"])
@pytest.mark.parametrize(
    ("source", "count"),
    [
        ("<main><h1>{{ a }}</h1>", 1),
        ("<main>\n  <h1>a</h1>\n  <div>\n", 0),
        ("  </div>\n  <p>a</p>\n</main>\n", 0),
        ("<main><h1>a</h1>{% include 'any.html' %}", 0),
        ("<div>\n  <div>\n    <p>a</p>\n</div>\n{% include 'any.html' %}", 1),
    ],
)
def test_a_file_goes_on_in_another_by_its_edge_and_not_by_its_name(tmp_path, name, source, count):
    (tmp_path / name).write_text(source)
    assert len(jsoup.diagnose(tmp_path / name).errors) == count


def test_the_document_is_what_a_browser_makes_of_the_template():
    source = "<table>{% if a %}<tr><td>a</td></tr>{% endif %}</table>"
    assert jsoup.diagnose(source).document.dump() == jsoup.parse(source).dump()


def test_a_language_names_its_dialect_and_a_wrong_name_is_refused():
    assert jsoup.diagnose("a", dialect="Django").dialect == "jinja"
    with pytest.raises(jsoup.JsoupError, match="Did you mean 'jinja'"):
        jsoup.diagnose("a", dialect="ninja")
    with pytest.raises(jsoup.JsoupError, match="XML"):
        jsoup.diagnose("<a/>", parser=jsoup.Parser.xml(), dialect="jinja")


def test_mustache_may_choose_other_delimiters():
    source = "{{=<% %>=}}<p><%a%><%#b%><i><%/b%>x<%#b%></i><%/b%><%! <b> %></p><%={{ }}=%>{{c}}<b>x"
    assert jsoup.diagnose(source, dialect="mustache").fixed == f"{source}</b>"


def test_what_cannot_be_judged_excuses_no_other_tag_of_its_name():
    rows = "{% for a in b %}{% if loop.first %}<div>{% endif %}{% if loop.last %}</div>{% endif %}{% endfor %}"
    (error,) = jsoup.diagnose(f"<section>{rows}</section>\n<section><div>a</section>").errors
    assert (error.code, error.line) == ("missing-end-tag", 2)


@pytest.mark.parametrize("depth", [11, 40, 1500])
def test_a_mistake_under_many_conditions_is_found(depth):
    nested = "".join(f"{{% if a{number} %}}" for number in range(depth)) + "</b>" + "{% endif %}" * depth
    assert [each.code for each in jsoup.diagnose(f"<p><b>a{nested}</p>").errors] == ["missing-end-tag"]


def test_conditions_too_entwined_to_follow_are_refused():
    lead = "".join(f"{{% if a{number} %}}{{% endif %}}" for number in range(24))
    pairs = " or ".join(f"a{number} and b{number}" for number in range(24))
    with pytest.raises(jsoup.JsoupError, match="conditions"):
        jsoup.diagnose(f"{lead}{{% if {pairs} %}}<b>{{% endif %}}")


def test_an_effect_is_that_of_one_path_and_says_which():
    links = "{% if a %}<a href=/out>Out{% else %}<a href=/in>In</a>{% endif %}"
    (error,) = jsoup.diagnose(links + "{% if b %}<hr>{% endif %}").errors
    assert error.effect == (
        "It stays open until the end of the input, so <hr> at 1:76 ends up inside it."
        " That is on the path where a is true and b is true."
    )
    (error,) = jsoup.diagnose("{% if a %}<a href=/in>In</a>{% else %}<a href=/out>Out{% endif %}<hr>").errors
    assert error.effect == "It stays open until the end of the input, so <hr> at 1:66 ends up inside it."


def test_a_lone_start_tag_is_not_fixed_into_an_empty_element():
    (error,) = jsoup.diagnose("{% if u %}<strong>{% endif %} text").errors
    assert (error.fix, error.advice) == (None, "Add </strong> after its content, under the same condition.")


def test_two_repairs_that_are_as_good_are_both_named():
    (error,) = jsoup.diagnose("<main><div id=a>a<div id=b>b</div>c</main>").errors
    assert error.advice.endswith("It is as likely that <div> at 1:18 lacks its end tag.")
    assert not error.fix.is_safe


def test_an_end_tag_that_markdown_shows_as_code_is_pointed_out():
    (error,) = jsoup.diagnose("<div>\n\nTea\n\n    </div>\n", dialect="markdown").errors
    assert (error.fix, error.advice) == (None, "Take the indentation from the </div> at 5:5, which makes it code.")


def test_a_start_tag_is_not_taken_for_the_end_tag_of_one_that_code_prints():
    errors = jsoup.diagnose("<main><% f '<div>' %>a<div></main>").errors
    assert [each.code for each in errors] == ["missing-end-tag"]


def test_hundreds_of_mistakes_under_conditions_are_each_found():
    lines = (f"<p>{{% if a{n} %}}<b>{{% endif %}}t{{% if b{n} %}}</b>{{% endif %}}</p>" for n in range(300))
    assert len(jsoup.diagnose("".join(lines)).errors) == 300
