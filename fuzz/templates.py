"""Has the real template engines judge `diagnose`: each renders every path of made-up templates."""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import django.template
import jinja2

import jsoup_nb as jsoup
from fuzz.template_writing import CONTEXTS, SYNTAXES, template

Renderings = list[str] | None  # None if the engine refuses the template

_HERE = Path(__file__).parent / "engines"
_PROGRAMS = {
    **dict.fromkeys(("handlebars", "ejs", "nunjucks"), ("node", f"{_HERE}/render.cjs")),
    **dict.fromkeys(("erb", "liquid"), ("ruby", "-W0", f"{_HERE}/render.rb")),
    **dict.fromkeys(("php", "twig"), ("php", f"{_HERE}/render.php")),
    "go": ("go", "run", f"{_HERE}/render.go"),
}


def rendered(language: str, sources: list[str]) -> list[Renderings]:
    if language not in _PROGRAMS:
        return [_in_python(language, source) for source in sources]
    job = json.dumps({"templates": sources, "contexts": CONTEXTS})
    output = subprocess.check_output([*_PROGRAMS[language], language], input=job, text=True)
    return list(json.loads(output))


def _in_python(language: str, source: str) -> Renderings:
    try:
        if language == "jinja":
            return list(map(jinja2.Template(source, extensions=["jinja2.ext.loopcontrols"]).render, CONTEXTS))
        compiled: Any = django.template.Engine().from_string(source)
        return [compiled.render(django.template.Context(each, use_l10n=False)) for each in CONTEXTS]
    except (jinja2.TemplateError, django.template.TemplateSyntaxError):
        return None


def is_well_formed(page: str) -> bool:
    stack: list[str] = []
    for slash, name in re.findall(r"<(/?)(\w+)", page):
        if not slash:
            stack.append(name)
        elif not stack or stack.pop() != name:
            return False
    return not stack


def judged(language: str, seed: int, count: int) -> tuple[Counter[str], list[tuple[str, str]]]:
    """How many templates were of each kind, and each fault of ours with its template."""
    sources = [template(language, seed, number) for number in range(count)]
    diagnoses = [jsoup.diagnose(source, dialect=language) for source in sources]
    before, after = (rendered(language, each) for each in (sources, [str(each.fixed) for each in diagnoses]))
    counts, faults = Counter[str](), []
    for source, diagnosis, pages, fixed in zip(sources, diagnoses, before, after, strict=True):
        if pages is None:
            counts["refused by the engine"] += 1
            continue
        are_right = list(map(is_well_formed, pages))
        counts["well formed" if all(are_right) else "broken, found" if diagnosis.errors else "broken, missed"] += 1
        if all(are_right) and diagnosis.errors:
            faults.append((f"false error: {diagnosis.errors[0]}", source))
        elif fixed is None or any(
            was and not is_well_formed(now) for was, now in zip(are_right, fixed, strict=True)
        ):
            faults.append((f"harmful fix: {diagnosis.fixed!r}", source))
    return counts, faults


def main() -> int:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("languages", nargs="*", default=list(SYNTAXES))
    arguments.add_argument("--templates", type=int, default=2000)
    arguments.add_argument("--seed", type=int, default=0)
    options, status = arguments.parse_args(), 0
    for language in options.languages:
        counts, faults = judged(language, options.seed, options.templates)
        print(f"{language}: {', '.join(f'{count:,} {kind}' for kind, count in sorted(counts.items()))}")
        print(f"{len(faults):7,} faults")
        for fault, source in sorted(faults, key=lambda each: len(each[1]))[:5]:
            print(f"{source!r}\n  {fault}")
        status |= bool(faults)
    return status


if __name__ == "__main__":
    sys.exit(main())
