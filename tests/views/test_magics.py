"""`%%jsoup`, typed into a real IPython shell."""

import re

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import jsoup_nb as jsoup
from tests.suites import ROOT

PROMPTS = "<pre>\n>>> 1 + 1\n  \n... 2\nIn [1]: x\n</pre>"
LIST = """<ul id=menu><li title="a  --xml b">it's $x<li class="{x}">{x} #1<!--note--></ul>"""


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell.instance(config=config, ipython_dir=str(tmp_path_factory.mktemp("ipython")))
    shell.run_cell("%load_ext jsoup_nb\nx = 'expanded'").raise_error()
    yield shell
    InteractiveShell.clear_instance()


@pytest.fixture
def value(shell):
    def value(line, cell=LIST):
        result = shell.run_cell(f"%%jsoup {line}\n{cell}")
        result.raise_error()
        return result.result

    return value


@pytest.mark.parametrize("line", ["", "tree"])
@pytest.mark.parametrize("cell", [LIST, "  <pre>\n\n  $$ \\n {{x}}\n</pre>;", "\n<p>😀?", PROMPTS, ">>> a\n>>> b"])
def test_the_cell_is_parsed_as_typed(value, line, cell):
    assert value(line, cell).source == cell


def test_a_terminal_waits_for_the_markup_and_blank_lines_may_come_first(shell):
    assert shell.check_complete("%%jsoup\n")[0] == "incomplete"
    assert shell.run_cell(f"\n%%jsoup\n{PROMPTS}").result.source == PROMPTS


def test_each_command_gives_what_its_function_does(value):
    cell = "<p>a</span>"
    assert value("step", cell).source == cell
    assert value("draw", cell).source == jsoup.draw_tree(jsoup.parse(cell)).source
    assert "surplus-end-tag" in [finding.code for finding in value("check", cell)]
    assert value("explore p", cell).matches.text == "a"
    assert value("explore", cell).query == ""


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("select #menu > li:last-child", "{x} #1"),
        ('select [class="{x}"]', "{x} #1"),
        ("select li:contains($x)", "it's $x"),
        (r"select li:contains(it\'s)", "it's $x"),
        ("select li[title='a  --xml b']", "it's $x"),
        ("select li:not(:contains(a --xml b)):eq(0)", "it's $x"),
        ("select 'ul > li + li'", "{x} #1"),
        ("--scripting select --context div ul  li:eq(1) --base-uri 'https://example.org/a b'", "{x} #1"),
    ],
)
def test_the_query_is_taken_as_typed(value, line, text):
    found = value(line)
    assert isinstance(found, jsoup.Elements)
    assert [element.text for element in found] == [text]


def test_other_nodes_can_be_selected_and_no_match_is_explained(value, capsys):
    assert [node.data for node in value("select ::comment")] == ["note"]
    assert value("select #menus") == []
    assert "Try `#menu`" in capsys.readouterr().out


def test_options(value, shell):
    assert value("--xml", "<A><b/>x</A>").outer_html == "<A><b />x</A>"
    assert value("--context tr", "<td>x").html == "<td>x</td>"
    assert value('tree --context "svg g"', "<path/>").children[0].tag.namespace.endswith("svg")
    assert value("step --context=tr", "<td>x").trace.document.html == "<td>x</td>"
    assert list(value("check --context tr", "<td>x</td>")) == []
    assert value("select b --scripting", "<p><noscript><b>") == []
    assert (
        value("select a --base-uri https://example.org/", "<a href=x>").attr("abs:href") == "https://example.org/x"
    )
    assert value("changes --context div", "<table><tr>")[0].right.tag_name == "tbody"
    assert [each.right.tag_name for each in value("changes", "<table><tr>")] == ["tbody"]
    assert value("changes", "<title>Tea</title><p>").right.head.text == "Tea"
    assert value("changes --context div --dialect erb", "<p><%= a<b %></p>").left.text == "<%= a<b %>"
    assert value("--shadow-roots", "<p><template shadowrootmode=open>x").select_first("p").shadow_root.text == "x"
    assert value("select li --to items") is shell.user_ns["items"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("stpe", "Did you mean 'step'?"),
        ("select", "needs a query"),
        ("select li >> a", "li >> a\n"),
        ("select a[href='x", "a[href='x\n"),
        ("select ul --xml li", "not in the middle"),
        ("tree <p>", "markup goes on the next line"),
        ("--html", "The options are --xml"),
        ("--context", "expected one argument"),
        ("--context 'td", "No closing quotation"),
        ("--context td/tr", "A context is"),
        ("--xml --scripting", "does not go with"),
        ("--to 1x", "name of a variable"),
    ],
)
def test_a_wrong_line_gets_a_short_message(shell, capsys, line, message):
    assert not shell.run_cell(f"%%jsoup {line}\n{LIST}").success
    out, err = capsys.readouterr()
    assert (out, err[:11]) == ("", "UsageError:")
    assert message in err
    assert len(err.splitlines()) <= 3


def test_the_manual_s_cells_run_as_written(shell):
    cells = re.findall(r"```i?python\n(.*?)```", (ROOT / "docs/exploring.md").read_text("utf-8"), re.DOTALL)
    assert len(cells) >= 4
    for cell in cells:
        shell.run_cell(cell).raise_error()


@pytest.mark.parametrize("cell", ["%%jsoup --help", "%%jsoup -h\n\n", "%%jsoup select --help\n<p>", "%jsoup help"])
def test_help_needs_no_markup(shell, capsys, cell):
    shell.run_cell(cell).raise_error()
    assert "--base-uri URL" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-xml", "write --xml"),
        ("select p -to found", "write --to"),
        ("--base-uri example.com/a", "'https://example.com/a'"),
        ("--base-uri=localhost:8000", "'https://localhost:8000'"),
    ],
)
def test_a_slip_in_an_option_is_named(shell, capsys, line, message):
    assert not shell.run_cell(f"%%jsoup {line}\n{LIST}").success
    assert message in capsys.readouterr().err
