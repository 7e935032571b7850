"""A fix is safe only on evidence, and a file that we cannot read is declined."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.checking.diagnosis.doubts.evidence import Doubt


def diagnosed(tmp_path, name, markup, **options):
    (tmp_path / name).write_text(markup)
    return jsoup.diagnose(tmp_path / name, **options)


@pytest.mark.parametrize(
    ("markup", "doubt"),
    [
        ("<h2>Tea</h3>", None),
        ("{% if a %}<h2>{{ tea }}</h3>{% endif %}", None),
        ("{% if a %}<h2>Tea</h3>", Doubt.NOT_UNDERSTOOD),
        ("{% if a %}{% endif %}<h2>Tea</h3> {{ price }", Doubt.NOT_UNDERSTOOD),
        ("{% filter upper %}<h2>Tea</h3>{% endfilter %}", Doubt.REWRITTEN),
        ("<h2>{{ tea|safe }}</h3>", Doubt.CODE),
        ("<p>{% include 'a.html' %}<b>Tea</b></b></p>", Doubt.CODE),
        ("<section>{% for a in b %}<div></div>{% endfor %}<div>{{ a }}</section>", Doubt.CODE),
        ("<p>Tea</p><b>Green</b></b>", Doubt.EDGE),
        ("<table><tr><td>a</td></tr>\n<td>b</td></tr></table>", None),
        ("<table><tbody></tr></tbody></table>", Doubt.OTHER_REPAIR),
        ("<ol>\n  <li>Tea</li>\n</ul>", Doubt.OTHER_REPAIR),
        ("<table><tr><td><<b>5</b></td></tr></table>", Doubt.OTHER_REPAIR),
        ("<main><div><b>x</div><div>y</div></div></main>", Doubt.OTHER_REPAIR),
        ("<p><i class=icon /> Tea</p>", None),
        ("<p><del class=old />$5</p>", Doubt.OTHER_REPAIR),
        ("<main><div class=a />{% include 'end.html' %}</main>", Doubt.CODE),
        ("<div class=a />", Doubt.EDGE),
        ("<h2>Tea</i></h3>", Doubt.OTHER_MISTAKE),
        ("<p><a href=/a>Tea</p><p>and cake</p>", Doubt.CHANGES_PAGE),
    ],
)
def test_a_guess_says_what_is_in_doubt(markup, doubt):
    fix = jsoup.diagnose(markup).errors[-1 if doubt is Doubt.OTHER_MISTAKE else 0].fix
    assert (fix.is_safe, fix.doubt) == (not doubt, doubt.value if doubt else "")


@pytest.mark.parametrize(
    ("name", "markup", "language"),
    [
        ("a.blade.php", "<p>Tea</p>", "Blade"),
        ("a.html", "@if ($a)\n<p>Tea</p>\n@endif", "Blade"),
        ("a.cshtml", "<p>Tea</p>", "Razor"),
        ("a.jsp", "<p>Tea</p>", "JSP"),
        ("a.html.heex", "<p>Tea</p>", "HEEx"),
        ("a.tsx", "<p>Tea</p>", "JSX"),
        ("a.svelte", "<p>Tea</p>", "Svelte"),
        ("a.vue", "<p>Tea</p>", "Vue"),
        ("a.html", '<li *ngFor="let a of b">Tea</li>', "Angular"),
        ("a.ts.hbs", "let a: Array<{{b}}>", "TypeScript"),
        ("Dockerfile.j2", "FROM {{ base }}\nRUN sort <input >output", "not HTML"),
        ("run.j2", "#!/bin/sh\nset -e\necho '<h2>{{ a }}</h3>' > a.html", "not HTML"),
        ("entry.j2", "<entry><title>{{ a }}</title><link>{{ b }}</link></entry>", "not HTML"),
        ("a.njk", "<?xml version='1.0'?>\n<a><link>{{ b }}</link></a>", "XML"),
        ("a.html", '<p [hidden]="a">Tea</p>', "Angular"),
        ("a.mjml.hbs", "<mj-all />", "MJML"),
        ("feed.njk", "<rss><link>{{ url }}</link></rss>", "RSS"),
        ("feed.xml", "<feed>{% if a < b %}<entry/>{% endif %}</feed>", "templated XML"),
    ],
)
def test_another_language_is_declined_unless_a_dialect_is_given(tmp_path, name, markup, language):
    with pytest.raises(jsoup.JsoupError, match=f"This is {language}.* rendered page instead, or pass dialect="):
        diagnosed(tmp_path, name, markup)
    assert diagnosed(tmp_path, name, markup, dialect="jinja").dialect == "jinja"
    result = jsoup.survey(tmp_path / name, progress=False)
    assert (result.file_count, result.skipped) == (0, {str(tmp_path / name): language})


@pytest.mark.parametrize(
    ("name", "markup"),
    [
        ("a.html", "<p>Write to a@endif.example</p><pre>@if ($a)\n@endif</pre>"),
        ("a.html", '<style>@media print { p { margin: 0 } }</style><p>Use (click)="go()".</p>'),
        ("a.html", "<p>Blade's blocks end with @endif. Pay #if ($5 is enough).</p>"),
        ("a.html", '<amp-state id=a></amp-state><p [hidden]="a">Tea</p>'),
        ("a.ejs", "<!-- Scripts -->\n<%- js('a') %>"),
        ("a.j2", "{% if a %}<p>Tea</p>{% endif %}"),
        ("a.md", "```\n@endif\n```"),
    ],
)
def test_a_page_that_only_mentions_another_language_is_read(tmp_path, name, markup):
    assert diagnosed(tmp_path, name, markup).errors == []
