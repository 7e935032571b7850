"""Outputs share one page, so a style sheet reaches the outputs of every other cell too."""

import re
from collections import defaultdict
from pathlib import Path

import jsoup_nb as jsoup

VIEWS = Path(jsoup.__file__).with_name("views")


def classes_styled_everywhere(sheet):
    selectors = re.findall(r"([^{},]+)[,{]", re.sub(r"/\*.*?\*/", "", sheet.read_text("utf-8"), flags=re.DOTALL))
    return {found[1] for each in selectors if (found := re.fullmatch(r"\s*\.(jnb-[\w-]+)\s*", each))}


def test_no_other_sheet_restyles_a_class_of_a_repr():
    code = "".join(path.read_text("utf-8") for path in (VIEWS / "reprs").glob("*.py"))
    of_reprs = {"cards.css", *re.findall(r"[\w-]+\.css", code)}
    owners = defaultdict(set)
    for sheet in (VIEWS / "web").rglob("*.css"):
        for name in classes_styled_everywhere(sheet):
            owners[name].add(sheet.name)
    assert owners["jnb-finding"] == {"findings.css"}
    assert {name: sheets for name, sheets in owners.items() if len(sheets) > 1 and sheets & of_reprs} == {}
