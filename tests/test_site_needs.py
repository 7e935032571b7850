"""Which cells the site's build takes to need more than a browser has."""

import pytest

from scripts.site.needs import Needs


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["import pandas as pd, re", "pd.DataFrame()", "1"], ["pandas", "pandas", None]),
        (["import jsoup_nb as jsoup\nd = jsoup.connect(u)", "jsoup.parse('')", "d"], ["sockets", None, "sockets"]),
        (["from jsoup_nb import connect", "d = connect(u)", "d = 1", "d"], ["sockets", "sockets", None, None]),
        (["from lxml import etree as e", "e = e.x", "[e for e in 'ab']"], ["lxml", "lxml", None]),
        (["import subprocess\ndef f(): pass", "f()", "!ls"], ["subprocesses"] * 3),
        (["import shop", "shop.start()"], ["sockets", "sockets"]),
        (["import socketio_like", "'import lxml'", "sqlite3.connect(f)", "not python ("], [None] * 4),
    ],
)
def test_a_cell_needs_what_it_imports_and_what_made_its_names(tmp_path, cells, expected):
    (tmp_path / "shop.py").write_text("from http.server import HTTPServer")
    needs = Needs(tmp_path)
    assert [need and need.what for need in (needs.of(cell, []) for cell in cells)] == expected


def test_a_tagged_cell_still_makes_its_imports(tmp_path):
    need = Needs(tmp_path).of("import re\nimport numpy\nwork()", ["not-in-browser"])
    assert need == ("an installed Python", "import re")
