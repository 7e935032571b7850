"""Records five real sites, and plants mistakes in their templates. Run `make bench-recording`; `-v` lists misses.

Where a tag was written is judged without the recording: each start tag in the templates gets a numbered attribute,
and the site is rendered once more.
"""

import os
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest import mock

import jinja2
from django.template import Template

import jsoup_nb as jsoup
from benchmarks.measuring import best_seconds, report
from benchmarks.real_sites import sites

_PLANTED = int(os.environ.get("PLANTED", 40))
_START_TAG = re.compile(r"<(?!h\{)([a-z][-a-z0-9]*)(?=[\s>/]|\{[%{])")
_INCLUDE = re.compile(r"\{%-?\s*include\s[^%]*%\}|\{\{-?\s*\w+\.\w+\([^{}]*\)\s*-?\}\}")
_EXTENDS = re.compile(r"""extends\s+["']([^"']+)""")
_NEEDS_END = {"div", "span", "a", "ul", "form", "label", "button", "table", "section", "nav", "h1", "h2", "h3"}


class Tag(NamedTuple):
    path: Path
    offset: int
    name: str


def place_in(text, offset):
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


@contextmanager
def changed(site, texts):
    before = {path: path.read_bytes() for path in texts}
    for path, text in texts.items():
        path.write_text(text, "utf-8")
    site.reload()
    try:
        yield
    finally:
        for path, data in before.items():
            path.write_bytes(data)
        site.reload()


def true_tags(site, texts):
    """For each page, the Tag of each element; None for one that no template has."""
    tags = []

    def stamped(path):
        def stamp(found):
            tags.append(Tag(path, found.start(), found[1]))
            return f"{found[0]} written-{len(tags) - 1} "

        return _START_TAG.sub(stamp, texts[path])

    def tag_of(element):
        return next((tags[int(name[8:])] for name in element.attributes if name.startswith("written-")), None)

    with changed(site, {path: stamped(path) for path in texts}):
        return [list(map(tag_of, jsoup.parse(page).select("*"))) for page in site.render(site.pages)]


def seconds_in_engines(work):
    """The time inside the outermost calls to the engines, without that of views and builders around them."""
    total, depth = 0.0, 0

    def timed(render):
        def wrapper(*arguments, **options):
            nonlocal total, depth
            began, depth = time.process_time(), depth + 1
            try:
                return render(*arguments, **options)
            finally:
                depth -= 1
                total += 0 if depth else time.process_time() - began

        return wrapper

    with (
        mock.patch.object(Template, "render", timed(Template.render)),
        mock.patch.object(jinja2.Template, "render", timed(jinja2.Template.render)),
    ):
        work()
    return total


def judge_places(site, texts, truth):
    def plain():
        return site.render(site.pages)

    def recorded():
        with jsoup.record_templates() as recording:
            return recording, plain()

    before, (recording, pages), counts = plain(), recorded(), Counter()
    after = plain()  # django-oscar prints the minute, which may have turned meanwhile
    for name, page, tags, *expected in zip(site.pages, pages, truth, before, after, strict=True):
        counts["same"] += page in expected
        if page not in expected and "-v" in sys.argv:
            print("    differs:", name)
        for element, tag in zip(recording.parse(page).select("*"), tags, strict=True):
            place = element.written_at
            if tag is None:
                continue
            true = (tag.path, *place_in(texts[tag.path], tag.offset))
            is_claimed = place and not place.is_data
            verdict = (
                "unknown"
                if not is_claimed
                else "right"
                if (place.path, place.line, place.column) == true
                else "wrong"
            )
            counts.update([verdict, "tags"])
            if verdict != "right" and "-v" in sys.argv:
                print(f"    {verdict}: {true} as {place!r:.150}")
    print(f"  {counts['same']} of {len(pages)} pages are the same to the byte")
    share = f"{counts['right'] / counts['tags']:.2%} of {counts['tags']:,} start tags"
    print(f"  {share} are at written_at; {counts['wrong']} are elsewhere, {counts['unknown']} count as data")
    turns = [(seconds_in_engines(plain), seconds_in_engines(recorded)) for _ in range(3)]
    report("rendering, recorded / plain", min(each for _, each in turns) / min(each for each, _ in turns), 3)
    best = best_seconds(
        {"recorded": lambda: list(map(recording.parse, pages)), "plain": lambda: list(map(jsoup.parse, pages))}, 2
    )
    report("recording.parse / parse", best["recorded"] / best["plain"])


def end_tag_of(text, tag):
    depth = 0
    for found in re.compile(rf"<{tag.name}(?![-\w])|</{tag.name}>").finditer(text, tag.offset):
        depth += -1 if found[0][1] == "/" else 1
        if not depth:
            return found


def plantings(text, tag, chance):
    """Each is a kind, the new text, and the offsets at which the mistake may be reported."""
    if tag.name in _NEEDS_END and (end := end_tag_of(text, tag)):
        before, after = text[: end.start()], text[end.end() :]
        margin = before[before.rfind("\n") + 1 :]
        lead = "" if margin.strip() else f"\n{margin}"
        yield "end tag left out", before + after, [tag.offset]
        yield "end tag twice", before + end[0] + lead + end[0] + after, [end.start(), end.end() + len(lead)]
        yield (
            "end tag mistyped",
            before + f"</{'span' if tag.name != 'span' else 'em'}>" + after,
            [end.start(), tag.offset],
        )
    if value := re.compile(r'<[^<>{}]*?="[^"<>{}]*(")').match(text, tag.offset):
        yield "quote left out", text[: value.start(1)] + text[value.end() :], [value.start(1)]
    if calls := list(_INCLUDE.finditer(text)):
        call = chance.choice(calls)
        for name in "p", "form", "a":
            wrapped = f"{text[: call.start()]}<{name}>{call[0]}</{name}>{text[call.end() :]}"
            yield "include in a p, form or link", wrapped, [call.start()]


def leads_there(finding_place, kind, path, lines):
    """What an include brings in is found in the other file, and the chain leads to the include."""
    places = [finding_place, *(finding_place.through if kind.startswith("include") else ())]
    return any(each.path == path and each.line in lines for each in places)


def chain_of(place):
    return [place, *place.through] if place and place.path.is_file() else []


def surveyed(files, site):
    """The places of the errors. To save time, only the page's templates and their parents are checked."""
    for path in files:
        for name in _EXTENDS.findall(path.read_text("utf-8")):
            files += [each / name for each in site.folders if (each / name).is_file() and each / name not in files]
    for group in jsoup.survey(files, dialect="jinja", progress=False):
        for each in group.places if group.severity == "error" else ():
            yield each.written_at or jsoup.TemplatePlace(Path(each.name), each.line, each.column, each.name)


def judge_planted(site, texts, truth):
    chance, counts, pages_with = Random(int(os.environ.get("SEED", 1))), defaultdict(Counter), {}
    for name, tags in zip(site.pages, truth, strict=True):
        for tag in filter(None, tags):
            pages_with.setdefault(tag, name)
    tags = list(pages_with)
    clean = dict(zip(site.pages, map(jsoup.parse, site.render(site.pages)), strict=True))
    for _ in range(_PLANTED * 20):
        tag = chance.choice(tags)
        if not (choices := list(plantings(texts[tag.path], tag, chance))):
            continue
        (kind, text, offsets), name = chance.choice(choices), pages_with[tag]
        with changed(site, {tag.path: text}):
            with jsoup.record_templates() as recording:
                [page] = site.render([name])
            # A branch that is not taken, or an include with nothing wrong in such a place, is no mistake.
            if page is None or len((document := recording.parse(page)).errors) <= len(clean[name].errors):
                continue
            lines = [place_in(text, offset)[0] for offset in offsets]
            found = [each.written_at for each in jsoup.diagnose(document).errors if each.written_at]
            is_found = any(leads_there(place, kind, tag.path, lines) for place in found)
            files = sorted({each.path for node in document.select("*") for each in chain_of(node.written_at)})
            is_followed = any(
                leads_there(place, kind, tag.path, lines) for place in surveyed([*files, tag.path], site)
            )
            is_alone = any(each.line in lines for each in jsoup.diagnose(tag.path, dialect="jinja").errors)
        counts[kind].update(planted=1, recording=is_found, following=is_followed, alone=is_alone)
        if not is_found and "-v" in sys.argv:
            print(f"    missed: {kind} <{tag.name}> {tag.path}:{lines} as {list(map(str, found))}")
        if sum(each["planted"] for each in counts.values()) == _PLANTED:
            break
    return counts


def main():
    totals = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for name, site in sites(Path(folder)):
            print(name, flush=True)
            texts = {
                path: path.read_text("utf-8") for each in site.folders for path in sorted(each.rglob("*.html"))
            }
            truth = true_tags(site, texts)
            judge_places(site, texts, truth)
            for kind, counts in judge_planted(site, texts, truth).items():
                totals[kind].update(counts)
    print("Planted mistakes that lead to their file and line")
    for kind, counts in [*sorted(totals.items()), ("all", sum(totals.values(), Counter()))]:
        print(f"  {kind:<32}" + "  ".join(f"{key} {number:>3}" for key, number in counts.items()))


if __name__ == "__main__":
    main()
