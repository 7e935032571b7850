"""Chromium shows the same words and links before and after the safe fixes. JSOUP_NB_ROUNDS asks for more pages."""

import os
from random import Random

from benchmarks.mistakes import clean_pages
from benchmarks.planting import KINDS, CleanPage
from jsoup_nb.cli import main

ROUNDS = int(os.environ.get("JSOUP_NB_ROUNDS", 60))
SHOWN = """() => {
  const words = (element) => element.innerText.split(/\\s+/).filter(Boolean);
  return [words(document.documentElement), [...document.links].map((a) => [a.getAttribute("href"), words(a)])];
}"""


def with_mistakes(random):
    page, left = random.choice(clean_pages(70_000, False)[0]), random.randint(1, 3)
    while left:
        try:
            text, _ = random.choice(list(KINDS.values()))(page, random)
        except (IndexError, AttributeError):  # the page has no place for that kind
            continue
        page, left = CleanPage(text), left - 1
    return page.text


def test_safe_fixes_change_no_word_or_link(chromium, tmp_path):
    broken = {tmp_path / f"{seed}.html": with_mistakes(Random(seed)) for seed in range(ROUNDS)}
    for path, text in broken.items():
        path.write_bytes(text.encode())
    assert main(["check", "--fix", "--terse", "--encoding", "utf-8", "--jobs", "1", str(tmp_path)]) < 2
    fixed = {path: text for path in broken if (text := path.read_bytes().decode()) != broken[path]}
    assert len(fixed) >= ROUNDS // 10
    with chromium.new_context(java_script_enabled=False, offline=True) as context:
        context.route("**", lambda route: route.abort())
        page = context.new_page()

        def shown(text):
            page.set_content(text, wait_until="domcontentloaded")
            return page.evaluate(SHOWN)

        assert [path.name for path, text in fixed.items() if shown(text) != shown(broken[path])] == []
